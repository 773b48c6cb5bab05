//! Where results go.

use std::{
    fmt,
    io::{self, Write},
    path::Path,
    sync::{Arc, atomic::Ordering::Relaxed},
};

use tabiya_files::{Finished, Writer};

use super::{
    doubt::Doubts,
    inputs::Inputs,
    seam::{Original, Seam},
};

/// A file that is replaced only when all of it has been written, or else any writer.
///
/// Until [`finish`](Output::finish), the bytes go to a draft beside the file. Dropping the output
/// leaves the file as it was. It is buffered, and its errors name the file.
///
/// ```no_run
/// use tabiya_pgn::{Output, Reader, Record};
///
/// let mut reader = Reader::open("club.pgn")?;
/// let mut output = Output::create("ada.pgn")?;
/// let mut record = Record::new();
/// while reader.read_record_if(&mut record, |tags| tags.get("White") == Some("Ada"))? {
///     output.copy(&(&record).into())?;
/// }
/// output.finish()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Output {
    writer: Writer,
    seam: Seam,
    guards: Vec<Guard>,
    /// All games so far are byte for byte as their files had them.
    only_copies: bool,
}

struct Guard {
    doubts: Arc<Doubts>,
    is_input: bool,
}

impl From<Writer> for Output {
    fn from(writer: Writer) -> Output {
        Output { writer, seam: Seam::default(), guards: Vec::new(), only_copies: true }
    }
}

impl Output {
    /// Prepares to write a file, compressed if its name ends in `.zst`, `.gz` or `.bz2`.
    ///
    /// A file that is replaced keeps its owner and permissions, and a link keeps leading to it. A
    /// device, a pipe or `/dev/stdout` is appended to.
    ///
    /// # Errors
    /// If the file is write-protected, its folder cannot be written, or its name asks for a
    /// compression that is not built in. [`WouldBlock`](io::ErrorKind::WouldBlock) if another output
    /// is open on it.
    pub fn create(path: impl AsRef<Path>) -> io::Result<Output> {
        Writer::create(path).map(Output::from)
    }

    /// Writes to stdout, memory or anything else.
    pub fn new(writer: impl Write + Send + 'static) -> Output {
        Writer::new(writer).into()
    }

    /// Names the inputs that it is made from, before they are read. It then replaces no file after one
    /// of them was cut off, and no input whose text or piece letters may have been misread.
    #[must_use]
    pub fn guard(mut self, inputs: &Inputs) -> Output {
        let is_input = self.target().is_some_and(|target| inputs.contains(target));
        inputs.doubts.is_in_place.fetch_or(is_input, Relaxed);
        self.guards.push(Guard { doubts: Arc::clone(&inputs.doubts), is_input });
        self
    }

    /// Fails as [`finish`](Output::finish) would for its [`guard`](Output::guard), if games are
    /// written anew. After a first pass over the inputs, this spares hours of work.
    ///
    /// # Errors
    /// If what was read so far forbids replacing the file.
    pub fn check(&self) -> io::Result<()> {
        self.check_guards(false)
    }

    fn check_guards(&self, only_copies: bool) -> io::Result<()> {
        let mut guards = self.guards.iter();
        let doubt = guards.find_map(|guard| guard.doubts.against(guard.is_input, only_copies));
        let Some((doubt, old)) = doubt.zip(self.would_replace()) else { return Ok(()) };
        Err(io::Error::other(format!("{} is left as it was: {}", old.display(), doubt.why)))
    }

    /// The file that [`finish`](Output::finish) will make or replace. `None` for a stream.
    pub fn target(&self) -> Option<&Path> {
        self.writer.target()
    }

    /// The [`target`](Output::target), if it is there and holds anything.
    pub fn would_replace(&self) -> Option<&Path> {
        self.target().filter(|path| path.metadata().is_ok_and(|old| old.len() > 0))
    }

    /// Throws the rest away, with no error, once a pipe's reader has left. This is for a run that has
    /// other outputs to finish.
    #[must_use]
    pub fn ignore_closed_pipe(mut self) -> Output {
        self.writer.ignore_closed_pipe(true);
        self
    }

    /// The writer underneath, which can [open a file beside](Writer::open_beside) the target.
    pub fn writer(&self) -> &Writer {
        &self.writer
    }

    /// Writes a game, good or bad, as its file had it.
    ///
    /// Games that were not neighbours there get a blank line between them. Where they would
    /// still be read as one, the first also gets its result.
    ///
    /// # Errors
    /// If writing fails, or nothing keeps the game apart from the one before.
    pub fn copy(&mut self, game: &Original) -> io::Result<()> {
        if game.bytes.is_empty() {
            return Ok(());
        }
        self.writer.write_all(&self.seam.copy(game)?)
    }

    /// Writes the text of one game in standard PGN, kept apart from a game [copied](Output::copy)
    /// before it.
    ///
    /// # Errors
    /// If writing fails.
    pub fn write_game(&mut self, pgn: impl AsRef<[u8]>) -> io::Result<()> {
        let text = self.seam.write(pgn.as_ref())?;
        self.write_all(&text)
    }

    /// Writes what is left, and puts the file in place.
    ///
    /// # Errors
    /// If that fails, its [`guard`](Output::guard) forbids it, or another program has changed the
    /// file since [`create`](Output::create). The file then stays as it is.
    pub fn finish(self) -> io::Result<()> {
        self.check_guards(self.only_copies)?;
        self.writer.finish()
    }

    /// Writes what is left, so that many files can be finished before any is put in place.
    ///
    /// # Errors
    /// If that fails, or its [`guard`](Output::guard) forbids replacing the file.
    pub fn close(self) -> io::Result<Finished> {
        self.check_guards(self.only_copies)?;
        self.writer.close()
    }
}

impl Write for Output {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.only_copies = false;
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

impl fmt::Debug for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Output").field(&self.writer).finish()
    }
}
