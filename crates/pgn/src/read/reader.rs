//! Reads games one after another.

use std::{
    fmt,
    fs::File,
    io::{self, Read, Seek},
    path::Path,
    sync::Arc,
};

use tabiya_files::Source;

use super::{
    frame::{Frame, Framer},
    sequence::Sequence,
    settings::Options,
};
use crate::{Encoding, Error, ErrorKind, Game, Location, PieceLetters, Record, Tags};

/// The first read is small, since many inputs are one game. Each next one is twice as large.
const FIRST_READ: usize = 4096;
const LARGEST_READ: usize = 128 * 1024;

/// A further file of a run.
pub(crate) struct NextFile<R> {
    pub(super) source: Source<R>,
    pub(super) path: Arc<Path>,
}

impl<R> NextFile<R> {
    pub(crate) fn new(
        input: io::Result<R>,
        path: &Path,
        encoding: Option<Encoding>,
    ) -> NextFile<R> {
        let mut source = input.map_or_else(Source::failed, Source::new);
        source.set_encoding(encoding);
        NextFile { source, path: path.into() }
    }
}

/// Reads games one at a time, in memory that does not grow with the input.
///
/// A bad game is an [`Error`] that costs only itself: the next call reads the next game.
///
/// The reader has its own buffer, and with the features of those names it unpacks `zstd`, `gzip`
/// and `bzip2`. It gives a game once it has seen the start of the next, or the end of the input.
/// For several files, folders and zip archives there is [`Inputs`](crate::Inputs).
pub struct Reader<R> {
    pub(super) source: Source<R>,
    pub(super) framer: Framer,
    pub(super) sequence: Sequence,
    next_read: usize,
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
        Ok(Reader::with_source(
            Source::starting_at(input, location.offset)?,
            location,
            Options::default(),
        ))
    }
}

impl<R: Read> Reader<R> {
    /// Reads from any input, such as stdin or `text.as_bytes()`.
    pub fn new(input: R) -> Reader<R> {
        Reader::with_options(input, Options::default())
    }

    pub(crate) fn with_options(input: R, options: Options) -> Reader<R> {
        Reader::with_source(Source::new(input), Location::default(), options)
    }

    fn with_source(source: Source<R>, next: Location, options: Options) -> Reader<R> {
        let Options { settings, strict, folds_warnings, .. } = options;
        let index = next.game.saturating_sub(1);
        Reader {
            source,
            framer: Framer::new(settings),
            sequence: Sequence { next, index, strict, folds_warnings, ..Sequence::default() },
            next_read: FIRST_READ,
            is_plentiful: false,
        }
    }

    pub(super) fn go_on_with(&mut self, file: NextFile<R>) {
        self.source = file.source;
        self.framer.reset();
        self.sequence.start_file(file.path);
        self.is_plentiful = false;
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

    /// Lists only a game's first warning of each kind, which [counts](crate::Warning::count) the
    /// others. That is faster for a file with a habit, such as long algebraic notation.
    #[must_use]
    pub fn fold_warnings(mut self) -> Reader<R> {
        self.sequence.folds_warnings = true;
        self
    }

    /// Names the encoding of an input that has no byte order mark. Set it before the first read.
    ///
    /// Without it, each game is UTF-8 if it can be, and else Windows-1252 with a warning.
    #[must_use]
    pub fn encoding(mut self, encoding: Encoding) -> Reader<R> {
        self.source.set_encoding(Some(encoding));
        self
    }

    /// Reads moves whose pieces have the letters of another language. An English letter that is
    /// not among them keeps its meaning.
    #[must_use]
    pub fn piece_letters(mut self, letters: PieceLetters) -> Reader<R> {
        self.framer.settings.letters = Some(letters);
        self
    }

    /// Limits a game's length. The default is 8 MiB; the value is held between 1 KiB and 256 MiB.
    /// While an irregular game is parsed, it can take 90 times its length in memory.
    #[must_use]
    pub fn max_game_bytes(mut self, limit: usize) -> Reader<R> {
        self.framer.settings.set_max_game_bytes(limit);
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
                && self.framer.pending().len() < (2 * record.len).min(self.next_read / 2)
            {
                self.refill();
            }
            match self.framer.next(record) {
                Some(frame) => {
                    self.sequence.place(record, frame);
                    if frame == Frame::Game && self.framer.pending().is_empty() {
                        self.sequence.fail_if_cut(record);
                    }
                    if frame != Frame::Blank {
                        return record.own_verdict().map(|()| true);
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
        self.sequence.failure = self.framer.fill(&mut self.source, self.next_read).err();
        self.sequence.encoding = self.source.encoding();
        self.is_plentiful = self.framer.pending().len() - before == self.next_read;
        self.next_read = (2 * self.next_read).min(LARGEST_READ);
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
        self.read_record_where(record, |tags, _| keep(tags))
    }

    /// Like [`read_record_if`](Reader::read_record_if), and tells `keep` where each game starts. A
    /// test that notes both and keeps nothing makes an index of a file from its tags alone.
    ///
    /// ```
    /// use tabiya_pgn::{Reader, Record};
    ///
    /// let mut index = Vec::new();
    /// let mut reader = Reader::new("[White \"Ada\"]\n\n*\n\n[White \"Bo\"]\n\n*\n".as_bytes());
    /// reader.read_record_where(&mut Record::new(), |tags, location| {
    ///     index.push((tags.get("White").map(str::to_owned), location));
    ///     false
    /// })?;
    /// assert_eq!((index[1].0.as_deref(), index[1].1.line), (Some("Bo"), 5));
    /// # Ok::<(), tabiya_pgn::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`read_record_if`](Reader::read_record_if).
    pub fn read_record_where(
        &mut self,
        record: &mut Record,
        mut keep: impl FnMut(Tags<'_>, Location) -> bool,
    ) -> Result<bool, Error> {
        loop {
            if let Some(len) = self.framer.peek_tags(record) {
                if keep(record.tags(), self.sequence.next) {
                    return self.read_record(record);
                }
                self.framer.skip(len);
                self.sequence.place(record, Frame::Game);
                continue;
            }
            let result = self.read_record(record);
            let has_all_tags = result.as_ref().map_or_else(Error::has_all_tags, |&found| found);
            if !has_all_tags || keep(record.tags(), record.start) {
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
