//! The file of games, which is also all that a tournament needs to carry on.
//!
//! Each game is appended in one write as it ends. If that was cut short, the torn end is removed
//! and the game is played again. Nothing else in the file is ever changed.

use std::{
    fmt::Display,
    fs::{File, TryLockError},
    io::{self, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use tabiya_pgn::{Game, Reader, Record};

use super::{
    Error,
    record::{EVENT, ID_TAG},
};

/// The longest game that the rules allow takes less.
const LONGEST_GAME: u64 = 4 << 20;
pub(super) const PACKED: [&str; 4] = ["zst", "gz", "bz2", "zip"];

#[derive(Debug)]
pub(super) struct GameFile {
    file: File,
    path: PathBuf,
    /// What must stand between the games that were there and the next.
    separator: &'static str,
}

impl GameFile {
    /// Opens or creates the file, and shows `each` the games that it has. They must all be of the
    /// tournament `id`, and `each` must accept them.
    pub(super) fn open(
        path: &Path,
        id: &str,
        each: impl FnMut(&Record) -> bool,
    ) -> Result<Self, Error> {
        let extension = path.extension().unwrap_or_default();
        if PACKED.iter().any(|packed| extension.eq_ignore_ascii_case(packed)) {
            let why = "games are added as they end, so the file cannot be compressed";
            return Err(Error::Settings(format!("{}: {why}", path.display())));
        }
        Self::try_open(path, id, each).map_err(|error| Error::Output { path: path.into(), error })
    }

    fn try_open(path: &Path, id: &str, each: impl FnMut(&Record) -> bool) -> io::Result<Self> {
        let is_stream = path.exists() && !path.is_file() || is_standard_stream(path);
        let file = File::options().read(!is_stream).append(true).create(true).open(path)?;
        let mut this = Self { file, path: path.into(), separator: "" };
        if is_stream {
            return Ok(this);
        }
        // Some file systems have no locks, which is no reason to refuse.
        if let Err(TryLockError::WouldBlock) = this.file.try_lock() {
            return Err(io::Error::other("another match is writing to it"));
        }

        let length = this.file.metadata()?.len();
        let tail_start = length.saturating_sub(LONGEST_GAME);
        let mut tail = Vec::new();
        this.file.seek(SeekFrom::Start(tail_start))?;
        this.file.read_to_end(&mut tail)?;
        if tail.contains(&0) {
            return Err(refuse("games cannot be added to it, since it is not plain UTF-8 text"));
        }
        tail.truncate(whole_part(&tail));
        let whole = tail_start + tail.len() as u64;

        this.file.rewind()?;
        read_games((&this.file).take(whole), id, each)?;
        if whole < length {
            // On Windows, a file that is open for appending cannot be cut.
            drop(this);
            File::options().write(true).open(path)?.set_len(whole)?;
            return Self::try_open(path, id, (|_| true) as fn(&Record) -> bool);
        }
        if !tail.is_empty() && !tail.ends_with(b"\n\n") {
            this.separator = if tail.ends_with(b"\n") { "\n" } else { "\n\n" };
        }
        Ok(this)
    }

    pub(super) fn append(&mut self, game: &Game) -> Result<(), Error> {
        let text = format!("{}{game}", std::mem::take(&mut self.separator));
        let written = self.file.write_all(text.as_bytes());
        written.map_err(|error| Error::Output { path: self.path.clone(), error })
    }
}

/// These may lead to a regular file, which then holds more than our games.
fn is_standard_stream(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|stream| path.starts_with(stream))
}

fn refuse(why: impl Display) -> io::Error {
    io::Error::other(format!("{why}; it is left as it was"))
}

fn read_games(input: impl Read, id: &str, mut each: impl FnMut(&Record) -> bool) -> io::Result<()> {
    let (mut reader, mut record) = (Reader::new(input), Record::new());
    while reader.read_record(&mut record).map_err(refuse)? {
        let line = record.location().line;
        if record.tags().get(ID_TAG) != Some(id) {
            return Err(refuse(format!(
                "the game at line {line} is from another match (the programs, their settings, the \
                 openings or the rules differ), so choose another file or delete this one"
            )));
        }
        if !each(&record) {
            return Err(refuse(format!("the game at line {line} is changed or there twice")));
        }
    }
    Ok(())
}

/// How much of the end of a file comes before a game of ours that is torn.
fn whole_part(tail: &[u8]) -> usize {
    let first_line = format!("[Event \"{EVENT}\"]");
    let first_line = first_line.as_bytes();
    // A game may be cut even within that line.
    let last_line = tail.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
    let end = tail.len() - if first_line.starts_with(last_line) { last_line.len() } else { 0 };

    let begins_a_game =
        |&at: &usize| (at == 0 || tail[at - 1] == b'\n') && tail[at..].starts_with(b"[Event ");
    match (0..end).rev().find(begins_a_game) {
        Some(start) if tail[start..].starts_with(first_line) && !has_its_result(&tail[start..]) => {
            start
        }
        _ => end,
    }
}

/// Whether a result follows a comment. Our games end so, and a comment can hold no `}`.
fn has_its_result(game: &[u8]) -> bool {
    let after_comments = game.split(|&byte| byte == b'}').skip(1).map(<[u8]>::trim_ascii_start);
    let results = ["1-0", "0-1", "1/2-1/2"].map(str::as_bytes);
    after_comments.into_iter().any(|rest| results.iter().any(|result| rest.starts_with(result)))
}
