//! The user's file, which only ever gains whole games at its end.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use tabiya_pgn::{
    ErrorKind, Reader, Record,
    files::{Lock, Source, has_packed_content, is_packed},
};

use crate::Error;

pub(crate) struct Store {
    path: PathBuf,
    /// Opened for the first game, so that a run that fails before it leaves nothing.
    file: Option<File>,
    /// What has to come before the next game, for a blank line to part it from the last.
    separator: &'static str,
    _lock: Lock,
}

impl Store {
    /// Locks the file, and shows `visit` each game that it has, the bad ones too.
    pub(crate) fn open(path: &Path, mut visit: impl FnMut(&Record)) -> Result<Store, Error> {
        let refuse = |why| Error::Invalid(format!("cannot add games to {}: {why}", path.display()));
        if is_packed(path) || has_packed_content(path) {
            return Err(refuse("it is compressed; name a plain PGN file"));
        }
        let mut store =
            Store { path: path.into(), file: None, separator: "", _lock: Lock::take(path)? };
        if !fs::exists(path)? {
            return Ok(store);
        }
        let mut source = Source::open(path)?;
        _ = source.read(&mut [0]).map_err(|error| about(path, error))?;
        if source
            .encoding()
            .is_some_and(|encoding| !encoding.to_string().eq_ignore_ascii_case("utf-8"))
        {
            return Err(refuse("it is in UTF-16; save it as UTF-8"));
        }
        let (mut reader, mut record) = (Reader::open(path)?, Record::new());
        let (mut has_games, mut has_junk) = (false, false);
        loop {
            let outcome = reader.read_record(&mut record);
            let game = match &outcome {
                Ok(false) => break,
                Ok(true) => &record,
                Err(error) => match (error.kind(), error.record()) {
                    (ErrorKind::Io(kind), _) => {
                        return Err(io::Error::new(kind, error.to_string()).into());
                    }
                    (_, Some(game)) => game,
                    (_, None) => continue,
                },
            };
            let is_game = outcome.is_ok() || game.tags().iter().len() > 0;
            (has_games, has_junk) = (has_games || is_game, has_junk || !is_game);
            store.separator = separator_after(game.as_bytes());
            visit(game);
        }
        if has_junk && !has_games {
            return Err(refuse("it is not PGN"));
        }
        Ok(store)
    }

    /// Adds a game in one write, so that an interrupt cannot tear it.
    pub(crate) fn append(&mut self, game: &str) -> io::Result<()> {
        let text = [self.separator, game].concat();
        let write = |mut file: &File| {
            let end = file.metadata()?.len();
            // A full disk can.
            file.write_all(text.as_bytes()).inspect_err(|_| _ = file.set_len(end))
        };
        self.file().and_then(write).map_err(|error| about(&self.path, error))?;
        self.separator = "";
        Ok(())
    }

    /// Makes the file even if there was no game, and waits for the disk.
    pub(crate) fn finish(&mut self) -> io::Result<()> {
        self.file().and_then(File::sync_data).map_err(|error| about(&self.path, error))
    }

    fn file(&mut self) -> io::Result<&File> {
        let file = match self.file.take() {
            Some(file) => file,
            None => File::options().append(true).create(true).open(&self.path)?,
        };
        Ok(self.file.insert(file))
    }
}

pub(crate) fn about(path: &Path, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot add games to {}: {error}", path.display()))
}

fn separator_after(text: &[u8]) -> &'static str {
    match text {
        [.., b'\n', b'\n'] | [.., b'\n', b'\r', b'\n'] => "",
        [.., b'\n'] => "\n",
        _ => "\n\n",
    }
}
