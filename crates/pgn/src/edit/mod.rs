//! Saves an edited game back into its file.

mod error;
mod text;

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    ops::Range,
    path::{Path, PathBuf},
};

use tabiya_files::{Stamp, has_packed_content, is_packed};

pub use self::error::SaveError;
use crate::{
    Encoding, Error, ErrorKind, Format, Game, Location, Output, Reader, Record, encoding::Stored,
};

/// One game's place in a file of many, from which to read it and to which to save it.
///
/// Saving replaces the file in one step, so a crash leaves the old one or the new one. Every byte
/// outside the game stays as it was, and the game is written in the file's encoding and with its
/// line ends, in standard notation with English piece letters. That takes the time and the room of
/// a copy of the file, and little memory.
///
/// ```no_run
/// use tabiya_pgn::StoredGame;
///
/// let mut stored = StoredGame::open("club.pgn", 1200)?;
/// let mut game = stored.to_game()?;
/// game.node_mut(game.last_node().id())?.set_prose("Black lost on time.");
/// stored.save(&game)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct StoredGame {
    path: PathBuf,
    /// The game as the file has it.
    record: Record,
    stamp: Stamp,
}

fn stamp(path: &Path) -> io::Result<Stamp> {
    path.metadata().map_err(|error| named(path, error))?;
    Stamp::of(path).ok_or_else(|| named(path, io::Error::other("it is no regular file")))
}

fn named(path: &Path, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}

impl StoredGame {
    /// Finds a game by its number, from 1. Bad games count, as they do in messages.
    ///
    /// # Errors
    /// If the file cannot be read, is compressed, or has no such game, or the game's syntax is bad.
    pub fn open(path: impl AsRef<Path>, number: u64) -> Result<StoredGame, SaveError> {
        let path = path.as_ref();
        // Opening a pipe would wait for its writer.
        stamp(path)?;
        let mut reader = Reader::new(open_plain(path)?).named(path);
        match first_where(&mut reader, |at| at.game >= number)? {
            Some(record) if record.location().game == number => StoredGame::from_record(&record),
            _ => Err(SaveError::NoSuchGame { path: path.to_owned(), number }),
        }
    }

    /// The place of a game that a [`Reader`] has just read from a file. This is the way to use an
    /// index or to name an [encoding](Reader::encoding). A save moves the games after this one, so
    /// an index must then be made again.
    ///
    /// # Errors
    /// If the record knows no [path](Record::path), its syntax is bad, or its file is compressed or
    /// no longer has it there.
    pub fn from_record(record: &Record) -> Result<StoredGame, SaveError> {
        record.own_verdict()?;
        let path = std::path::absolute(record.path().ok_or(SaveError::NoFile)?)?;
        let stored = StoredGame { stamp: stamp(&path)?, path, record: record.clone() };
        stored.open_unchanged()?;
        Ok(stored)
    }

    /// The game as the file has it, or had it when it was last saved.
    ///
    /// # Errors
    /// If it has an illegal move. It can still be replaced, such as by its
    /// [legal part](Error::legal_part).
    pub fn to_game(&self) -> Result<Game, Error> {
        self.record.to_game()
    }

    /// Puts this game in the place of the stored one, and keeps its comments' paragraphs. It can be
    /// called again after more edits. Any other `StoredGame` of the file must then be opened anew.
    ///
    /// # Errors
    /// If the file has changed or cannot be written, its encoding cannot hold the text, or the game
    /// would not be read back as one of its own.
    pub fn save(&mut self, game: &Game) -> Result<(), SaveError> {
        self.save_with(game, Format::new().keep_paragraphs())
    }

    /// Like [`save`](StoredGame::save), in another format. The line ends are still the file's.
    ///
    /// # Errors
    /// As for [`save`](StoredGame::save).
    pub fn save_with(&mut self, game: &Game, format: Format) -> Result<(), SaveError> {
        // From here on, no other output of this crate can be opened on the file.
        let mut output = Output::create(&self.path)?;
        self.open_unchanged()?;
        let line_end = text::shown(&self.record, &self.path, text::own_line_end)?.unwrap_or("\n");
        let pgn = format.display(game).to_string().replace("\r\n", "\n");
        let pgn = pgn.trim_ascii_end().replace('\n', line_end);
        let bytes = self.encode(&pgn)?;

        let record = self.read_back(&pgn, &bytes)?;
        io::copy(&mut self.spliced(&bytes)?, &mut output)?;
        self.open_unchanged()?;
        output.finish()?;
        self.record = record;
        self.stamp = stamp(&self.path)?;
        Ok(())
    }

    /// Where a part of the record's text is in the file.
    fn in_file(&self, part: Range<usize>) -> Range<u64> {
        let width = |len| self.record.encoding.width(&self.record.text()[..len]) as u64;
        let start = self.record.location().offset;
        start + width(part.start)..start + width(part.end)
    }

    /// The file, if it is as it was. The game's own bytes are compared too, since a file's time can
    /// miss a change.
    fn open_unchanged(&self) -> Result<File, SaveError> {
        let mut file = open_plain(&self.path)?;
        let span = self.in_file(0..self.record.text().len());
        let mut bytes = Vec::new();
        file.seek(SeekFrom::Start(span.start))?;
        (&file).take(span.end - span.start).read_to_end(&mut bytes)?;
        let is_same = match self.record.encoding {
            Stored::Decoded(it) => it.decode(&bytes) == self.record.text(),
            Stored::Utf8 | Stored::Windows1252 => bytes == self.record.as_bytes(),
        };
        if !is_same || stamp(&self.path)? != self.stamp {
            return Err(SaveError::Changed { path: self.path.clone() });
        }
        Ok(file)
    }

    /// A game of plain ASCII takes the encoding of the others, so that the file does not get two.
    fn encode(&self, pgn: &str) -> Result<Vec<u8>, SaveError> {
        let encoding = match pgn.is_ascii() {
            true => text::own_encoding(&self.record),
            false => text::shown(&self.record, &self.path, text::own_encoding)?,
        };
        let encoding = encoding.unwrap_or(Encoding::UTF_8);
        let unencodable =
            |character| SaveError::Unencodable { path: self.path.clone(), encoding, character };
        let bytes = text::encode(pgn, encoding).map_err(unencodable)?;
        // Windows-1252 that happens to be valid UTF-8, as `Ã©` is, would be read as that.
        let misread =
            str::from_utf8(&bytes).ok().and_then(|read| text::first_difference(pgn, read));
        match misread.filter(|_| text::named_encoding(&self.record).is_none()) {
            Some(character) => Err(unencodable(character)),
            None => Ok(bytes),
        }
    }

    /// The file with these bytes in place of the game.
    fn spliced<'a>(&self, bytes: &'a [u8]) -> Result<impl Read + use<'a>, SaveError> {
        let span = self.in_file(text::core(self.record.text()));
        let mut before = self.open_unchanged()?;
        before.rewind()?;
        let mut after = self.open_unchanged()?;
        after.seek(SeekFrom::Start(span.end))?;
        Ok(before.take(span.start).chain(bytes).chain(after))
    }

    /// The new game as a reader will find it. Where games start and end depends on what is in them,
    /// and only the reader knows all the rules.
    fn read_back(&self, pgn: &str, bytes: &[u8]) -> Result<Record, SaveError> {
        let mut reader = Reader::new(self.spliced(bytes)?).named(&self.path);
        if let Some(encoding) = text::named_encoding(&self.record) {
            reader = reader.encoding(encoding);
        }
        let start = self.record.location().offset;
        match first_where(&mut reader, |at| at.offset >= start)? {
            Some(record)
                if record.location().offset == start
                    && record.text()[text::core(record.text())] == *pgn =>
            {
                Ok(record)
            }
            _ => Err(SaveError::RunsTogether { path: self.path.clone() }),
        }
    }
}

/// Opens a file that is not compressed, and would not be when it is written.
fn open_plain(path: &Path) -> Result<File, SaveError> {
    let file = File::open(path).map_err(|error| named(path, error))?;
    if has_packed_content(path) || is_packed(path) {
        return Err(SaveError::Compressed { path: path.to_owned() });
    }
    Ok(file)
}

/// The first game whose place passes `test`. The faults of the games before it do not matter.
fn first_where(
    reader: &mut Reader<impl Read>,
    test: impl Fn(Location) -> bool,
) -> Result<Option<Record>, Error> {
    let mut record = Record::new();
    loop {
        match reader.read_record_where(&mut record, |_, at| test(at)) {
            Ok(found) => return Ok(found.then_some(record)),
            Err(error) if matches!(error.kind(), ErrorKind::Io(_)) => return Err(error),
            Err(error) if test(record.location()) => return Err(error),
            Err(_) => {}
        }
    }
}
