//! The file of games, which is also all that a tournament needs to carry on.
//!
//! Each game is appended in one write as it ends. If that was cut short, the torn end is removed
//! and the game is played again. Nothing else in the file is ever changed.

use std::{
    fmt::Display,
    fs::File,
    io::{self, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use tabiya_pgn::{
    Reader, Record,
    files::{self, Lock},
};

use super::{Error, torn::whole_part};
use crate::stats::ID_TAG;

/// The longest game that the rules allow takes less.
const LONGEST_GAME: u64 = 4 << 20;

#[derive(Debug)]
pub(super) struct GameFile {
    path: PathBuf,
    /// A pipe or a device, which stays open. A file is opened for each game, since an editor may
    /// have put another in its place.
    stream: Option<File>,
    _lock: Lock,
}

impl GameFile {
    /// Opens or creates the file, and shows `each` the games that it has. They must all be of the
    /// tournament `id`, and `each` must accept them.
    pub(super) fn open(
        path: &Path,
        id: &str,
        each: impl FnMut(&Record) -> bool,
    ) -> Result<Self, Error> {
        if files::is_packed(path) {
            let why = "games are added as they end, so the file cannot be compressed";
            return Err(Error::Settings(format!("{}: {why}", path.display())));
        }
        Self::try_open(path, id, each).map_err(|error| Error::Output { path: path.into(), error })
    }

    fn try_open(path: &Path, id: &str, each: impl FnMut(&Record) -> bool) -> io::Result<Self> {
        let mut this = Self { _lock: Lock::take(path)?, path: path.into(), stream: None };
        if files::is_stream(path) {
            this.stream = Some(File::options().append(true).open(path)?);
            return Ok(this);
        }

        let mut file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        let (tail_start, tail) = tail(&mut file, LONGEST_GAME)?;
        if tail.contains(&0) {
            return Err(refuse("games cannot be added to it, since it is not plain UTF-8 text"));
        }
        let whole = whole_part(&tail);
        file.rewind()?;
        read_games((&file).take(tail_start + whole as u64), id, each)?;
        if whole < tail.len() {
            file.set_len(tail_start + whole as u64)?;
        }
        Ok(this)
    }

    pub(super) fn append(&mut self, game: &str) -> Result<(), Error> {
        self.try_append(game).map_err(|error| Error::Output { path: self.path.clone(), error })
    }

    fn try_append(&mut self, game: &str) -> io::Result<()> {
        if let Some(stream) = &mut self.stream {
            return stream.write_all(game.as_bytes());
        }
        let mut file = File::options().read(true).append(true).create(true).open(&self.path)?;
        let separator = match tail(&mut file, 2)?.1[..] {
            [] | [b'\n', b'\n'] => "",
            [.., b'\n'] => "\n",
            _ => "\n\n",
        };
        file.write_all([separator, game].concat().as_bytes())
    }
}

/// At most `length` bytes from the end of a file, and where they start.
fn tail(file: &mut File, length: u64) -> io::Result<(u64, Vec<u8>)> {
    let start = file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(length)))?;
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    Ok((start, bytes))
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
