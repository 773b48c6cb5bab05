//! Reads a book of openings.

use std::{fmt::Display, fs::File, num::NonZeroUsize, path::Path, sync::Arc};

use tabiya_openings::Book;
use tabiya_pgn::{Inputs, Record, shakmaty::Chess};
use tabiya_uci_client::{History, batch::Positions};

use super::{Error, Line, Openings, Source};
use crate::play::file::PACKED;

/// The largest books in use have under three million.
const MOST_OPENINGS: usize = 10_000_000;

impl Openings {
    /// Reads a book. Its name tells its kind: `.epd`, `.fen` and `.txt` have a position on each
    /// line, `.bin` is Polyglot, and anything else is PGN, of which the main lines count.
    ///
    /// # Errors
    /// [`Error::Openings`] if it cannot be read, has no opening or more than ten million, or if any
    /// one of them is bad.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        let endings: Vec<&str> = name.split('.').skip(1).collect();
        let source = match endings[..] {
            [.., "epd" | "fen" | "txt"] => collect(path, positions(path)?),
            [.., "bin"] => polyglot(path),
            [.., "epd" | "fen" | "txt" | "bin", last] if PACKED.contains(&last) => {
                Err(failed(path.display(), "unpack it first: only a PGN book may be compressed"))
            }
            _ => collect(path, games(path)?),
        };
        source.map(Self::new)
    }
}

fn failed(place: impl Display, why: impl Display) -> Error {
    Error::Openings(format!("{place}: {why}"))
}

fn collect(path: &Path, lines: impl Iterator<Item = Result<Line, Error>>) -> Result<Source, Error> {
    let lines = lines.take(MOST_OPENINGS + 1).collect::<Result<Vec<_>, _>>()?;
    match lines.len() {
        0 => Err(failed(path.display(), "it has no opening")),
        1..=MOST_OPENINGS => Ok(Source::Lines(lines)),
        _ => Err(failed(path.display(), "it has more than ten million openings")),
    }
}

fn positions(path: &Path) -> Result<impl Iterator<Item = Result<Line, Error>>, Error> {
    let file = File::open(path).map_err(|error| failed(path.display(), error))?;
    Ok(Positions::new(file).map(move |entry| {
        let epd = entry.position.map_err(|error| error.to_string());
        epd.and_then(|epd| playable(epd.history()))
            .map_err(|why| failed(format_args!("{}:{}", path.display(), entry.line), why))
    }))
}

fn games(path: &Path) -> Result<impl Iterator<Item = Result<Line, Error>> + use<>, Error> {
    let inputs = Inputs::find([path]).map_err(|error| Error::Openings(error.to_string()))?;
    Ok(inputs.map_parallel(NonZeroUsize::MIN, |record| {
        let unreadable = |error: tabiya_pgn::Error| Error::Openings(error.to_string());
        let record: &Record = record.map_err(unreadable)?;
        let replay = record.replay().map_err(unreadable)?;
        let line = replay.start().as_chess().ok_or("only chess and Chess960 can be played".into());
        line.and_then(|start: &Chess| {
            let mut game = History::from(start);
            replay.moves().iter().try_for_each(|&m| game.play(m)).map_err(|e| e.to_string())?;
            playable(&game)
        })
        .map_err(|why| {
            let path = record.path().unwrap_or(Path::new("")).display();
            failed(format_args!("{path}:{}", record.location().line), why)
        })
    }))
}

fn playable(game: &History) -> Result<Line, String> {
    match History::from(game.start()).game_over() {
        Some(rule) => Err(format!("the game is already over, by {rule}")),
        None => Ok(Line::of(game)),
    }
}

fn polyglot(path: &Path) -> Result<Source, Error> {
    let book = Book::open(path).map_err(|error| failed(path.display(), error))?;
    let first = book.moves(&Chess::default()).map_err(|error| failed(path.display(), error))?;
    if first.is_empty() {
        return Err(failed(path.display(), "it has no move for the start position"));
    }
    Ok(Source::Polyglot(Arc::new(book)))
}
