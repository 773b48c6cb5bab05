//! The streaming reader.

mod chunk;
mod cursor;
mod edges;
mod frame;
mod grammar;
mod parallel;
mod scan;
mod sequence;
mod source;
mod spelling;
mod split;
mod words;

use std::{
    fmt,
    fs::File,
    io::{self, Read, Seek},
    path::Path,
};

pub(crate) use self::grammar::{is_tag_name, parse_move};
use self::{
    frame::{Frame, Framer, Settings},
    sequence::Sequence,
    source::Source,
};
use crate::{Error, ErrorKind, Game, Location, Record, Tags};

/// Reads games one at a time, in memory that does not grow with the input.
///
/// A bad game is an [`Error`] that costs only itself: the next call reads the next game.
///
/// The reader has its own buffer, and tells from the first bytes whether the input is UTF-16 or,
/// with the features of those names, `zstd`, `gzip` or `bzip2`. It gives a game once it has seen
/// the start of the next, or the end of the input.
pub struct Reader<R> {
    source: Source<R>,
    framer: Framer,
    sequence: Sequence,
    /// How much to read next. It starts small, since many inputs are one game.
    appetite: usize,
    /// The last read gave all that was asked for.
    is_plentiful: bool,
}

impl Reader<File> {
    /// Opens a file, whose path then shows in errors and warnings.
    ///
    /// # Errors
    /// If the file cannot be opened. The error names it.
    pub fn open(path: impl AsRef<Path>) -> io::Result<Reader<File>> {
        let path = path.as_ref();
        match File::open(path) {
            Ok(file) => Ok(Reader::new(file).named(path)),
            Err(error) => Err(io::Error::new(error.kind(), format!("{}: {error}", path.display()))),
        }
    }
}

impl<R: Read + Seek> Reader<R> {
    /// Reads from a game's [`Record::location`], or from [`Location::at_offset`]. Compressed input
    /// is unpacked up to there, which takes time.
    ///
    /// # Errors
    /// If the input cannot be read or sought.
    pub fn starting_at(input: R, location: Location) -> io::Result<Reader<R>> {
        Ok(Reader::with_source(Source::at(input, location.offset)?, location))
    }
}

impl<R: Read> Reader<R> {
    /// Reads from any input, such as stdin or `text.as_bytes()`.
    pub fn new(input: R) -> Reader<R> {
        Reader::with_source(Source::new(input), Location::default())
    }

    fn with_source(source: Source<R>, next: Location) -> Reader<R> {
        let level = Some(fearless_simd::Level::new());
        let framer = Framer::new(Settings { max_game_bytes: 8 << 20, max_depth: 500, level });
        Reader {
            source,
            framer,
            sequence: Sequence { next, ..Sequence::default() },
            appetite: 4096,
            is_plentiful: false,
        }
    }

    /// Sets the path that errors and warnings show.
    #[must_use]
    pub fn named(mut self, path: impl AsRef<Path>) -> Reader<R> {
        self.sequence.path = Some(path.as_ref().into());
        self
    }

    /// Makes every warning an error, also in the replay of the records read.
    #[must_use]
    pub fn strict(mut self) -> Reader<R> {
        self.sequence.strict = true;
        self
    }

    /// Limits a game's length. The default is 8 MiB; the value is held between 1 KiB and 256 MiB.
    /// While an irregular game is parsed, it can take 90 times its length in memory.
    #[must_use]
    pub fn max_game_bytes(mut self, limit: usize) -> Reader<R> {
        self.framer.settings.max_game_bytes = limit.clamp(1 << 10, 256 << 20);
        self
    }

    /// Limits how deeply variations nest. The default is 500.
    #[must_use]
    pub fn max_depth(mut self, limit: usize) -> Reader<R> {
        self.framer.settings.max_depth = limit;
        self
    }

    /// Reads the next game into `record`. Gives `false` at the end of the input.
    ///
    /// # Errors
    /// If the game's syntax is bad, or the input fails. Either way it is safe to call again: a
    /// failed input gives its whole games, one error, and then `false`.
    pub fn read_record(&mut self, record: &mut Record) -> Result<bool, Error> {
        loop {
            // Scanning a game that the buffer cuts in two would be wasted. A slow input, which may
            // have nothing more to give yet, is not asked before it has to be.
            if self.is_plentiful
                && self.framer.pending().len() < (2 * record.len).min(self.appetite / 2)
            {
                self.refill();
            }
            match self.framer.next(record) {
                Some(frame) => {
                    self.sequence.place(record, frame);
                    if frame == Frame::Game && self.framer.pending().is_empty() {
                        self.sequence.blame(record);
                    }
                    if frame != Frame::Blank {
                        return record.verdict(&record.repairs).map(|()| true);
                    }
                }
                None if self.framer.is_last => {
                    record.clear();
                    return self.sequence.finish().map(|()| false);
                }
                None => self.refill(),
            }
        }
    }

    fn refill(&mut self) {
        let before = self.framer.pending().len();
        self.sequence.failure = self.framer.fill(&mut self.source, self.appetite).err();
        self.sequence.is_utf16 = self.source.is_utf16();
        self.is_plentiful = self.framer.pending().len() - before == self.appetite;
        self.appetite = (2 * self.appetite).min(128 * 1024);
    }

    /// Reads the next game whose tags pass `keep`. The moves of the others are skipped unchecked,
    /// which is faster than reading them.
    ///
    /// # Errors
    /// As [`read_record`](Reader::read_record). A game that fails `keep` is still reported if its
    /// fault could hide a tag or another game.
    pub fn read_record_if(
        &mut self,
        record: &mut Record,
        mut keep: impl FnMut(Tags<'_>) -> bool,
    ) -> Result<bool, Error> {
        use ErrorKind::{BadNag, EarlyVariation, Strict, TooDeep, UnknownWord, UnopenedVariation};
        loop {
            if let Some(len) = self.framer.peek_tags(record) {
                if keep(record.tags()) {
                    return self.read_record(record);
                }
                self.framer.skip(len);
                self.sequence.place(record, Frame::Game);
                continue;
            }
            let result = self.read_record(record);
            let has_all_tags = match result.as_ref().map_err(Error::kind) {
                Ok(&found) => found,
                Err(BadNag | EarlyVariation | Strict(_) | TooDeep | UnopenedVariation) => true,
                Err(UnknownWord) => !record.tokens.is_empty(),
                Err(_) => false,
            };
            if !has_all_tags || keep(record.tags()) {
                return result;
            }
        }
    }

    /// An iterator over the games as trees.
    pub fn games(self) -> Games<R> {
        Games { reader: self, record: Record::new() }
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Sequence { path, next, .. } = &self.sequence;
        f.debug_struct("Reader").field("path", path).field("next", next).finish_non_exhaustive()
    }
}

/// The iterator of [`Reader::games`]. It gives one item per game, and goes on after a bad one.
#[derive(Debug)]
pub struct Games<R> {
    reader: Reader<R>,
    record: Record,
}

impl<R: Read> Iterator for Games<R> {
    type Item = Result<Game, Error>;

    fn next(&mut self) -> Option<Result<Game, Error>> {
        loop {
            match self.reader.read_record(&mut self.record) {
                Ok(found) => return found.then(|| self.record.to_game()),
                Err(error) if error.kind() == ErrorKind::RestOfLongGame => {}
                Err(error) => return Some(Err(error)),
            }
        }
    }
}

impl<R: Read> std::iter::FusedIterator for Games<R> {}

/// For this workspace's tests and benchmarks, which compare the parsers. Not part of the API.
pub mod internals {
    use fearless_simd::Level;

    use crate::{Reader, Record};

    /// Sends every game to the grammar.
    pub fn grammar_only<R>(mut reader: Reader<R>) -> Reader<R> {
        reader.framer.settings.level = None;
        reader
    }

    /// Scans with only the instructions that every processor of this target has.
    pub fn portable<R>(mut reader: Reader<R>) -> Reader<R> {
        reader.framer.settings.level = Some(Level::baseline());
        reader
    }

    /// Whether the scanner took this game.
    pub fn was_scanned(record: &Record) -> bool {
        record.scanned
    }
}
