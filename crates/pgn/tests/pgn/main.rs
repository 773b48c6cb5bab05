//! One test binary, because linking is slow.

mod comments;
mod edit;
mod fixtures;
mod habits;
mod input;
mod properties;
mod repairs;
mod scores;
#[cfg(feature = "serde")]
mod serde;
mod shared;
mod values;
#[cfg(feature = "variant")]
mod variants;

use std::{
    convert::Infallible,
    fs,
    io::{self, Read},
    path::{Path, PathBuf},
};

use tabiya_pgn::{Error, Game, Reader, Record, internals};

fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/pgn")
}

/// The name and bytes of each PGN file in a folder.
fn files(folder: &Path) -> Vec<(String, Vec<u8>)> {
    let mut paths: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "pgn"));
    paths.sort();
    let name = |path: &Path| path.file_stem().unwrap().to_str().unwrap().to_owned();
    paths.iter().map(|path| (name(path), fs::read(path).unwrap())).collect()
}

fn games(bytes: impl AsRef<[u8]>) -> Vec<Result<Game, Error>> {
    Reader::new(bytes.as_ref()).games().collect()
}

fn uci(game: &Game) -> String {
    use tabiya_pgn::shakmaty::Position;
    let mode = game.start().castles().mode();
    let moves = game
        .main_line()
        .map(|node| node.mv().map_or("0000".into(), |mv| mv.to_uci(mode).to_string()));
    moves.collect::<Vec<_>>().join(" ")
}

/// Gives at most so many bytes a read.
struct Trickle<R>(R, usize);

impl<R: Read> Read for Trickle<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = buffer.len().min(self.1);
        self.0.read(&mut buffer[..len])
    }
}

/// Each record, and the text of its error if it is bad.
type Records = Vec<(Option<Record>, Option<String>)>;

fn records(reader: Reader<impl Read + Send>, jobs: usize) -> Records {
    let mut all = Vec::new();
    let keep = |result: Result<&Record, Error>| match result {
        Ok(record) => (Some(record.clone()), None),
        Err(error) => (error.record().cloned(), Some(error.to_string())),
    };
    let push = |item| {
        all.push(item);
        Ok::<(), Infallible>(())
    };
    let Ok(()) = reader.for_each_parallel(jobs.try_into().unwrap(), keep, push);
    all
}

/// Reads by every route, and demands the same records from each.
fn assert_routes_agree(bytes: &[u8], step: usize, limit: usize) -> Records {
    let reader = |step| Reader::new(Trickle(bytes, step)).max_game_bytes(limit);
    let expected = records(internals::grammar_only(reader(usize::MAX)), 1);
    let shown = String::from_utf8_lossy(&bytes[..bytes.len().min(3000)]);
    for level in 0..internals::level_count() {
        let scanned = records(internals::at_level(reader(usize::MAX), level), 1);
        assert!(scanned == expected, "scanner at level {level} on {shown:?}");
    }
    // The scanner's count of move numbers is no part of a record's equality.
    let warnings = |all: &Records| -> Vec<_> {
        let replays = all.iter().flat_map(|(record, _)| record.as_ref()?.replay().ok());
        replays.map(|replay| replay.warnings().to_vec()).collect()
    };
    assert_eq!(warnings(&records(reader(usize::MAX), 1)), warnings(&expected), "{shown:?}");
    assert!(records(reader(step), 1) == expected, "reads of {step} on {shown:?}");
    assert!(records(reader(step), 3) == expected, "chunks of {step} on {shown:?}");
    expected
}
