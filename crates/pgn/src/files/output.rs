//! Where results go.

use std::{
    fmt,
    fs::File,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use super::{
    about,
    draft::{self, Destination, Draft},
    pack::{self, Packer},
    seam::{Original, Seam},
};

const BUFFER: usize = 64 * 1024;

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
    writer: BufWriter<Box<dyn Packer>>,
    name: PathBuf,
    draft: Option<Draft>,
    seam: Seam,
    syncs: bool,
    outlives_reader: bool,
    is_reader_gone: bool,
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
        let path = path.as_ref();
        let open = || {
            let pack = pack::by_name(path)?;
            let (file, draft) = match draft::open(path)? {
                Destination::Stream(file) => (file, None),
                Destination::Draft(draft) => (draft.file.try_clone()?, Some(draft)),
            };
            Ok(Output::with(pack(Box::new(file))?, path, draft))
        };
        open().map_err(|error| about("write", path, error))
    }

    /// Writes to stdout, memory or anything else.
    pub fn new(writer: impl Write + Send + 'static) -> Output {
        let writer: Box<dyn Write + Send> = Box::new(writer);
        Output::with(Box::new(writer), Path::new("the output"), None)
    }

    fn with(packer: Box<dyn Packer>, name: &Path, draft: Option<Draft>) -> Output {
        Output {
            writer: BufWriter::with_capacity(BUFFER, packer),
            name: name.to_owned(),
            draft,
            seam: Seam::default(),
            syncs: true,
            outlives_reader: false,
            is_reader_gone: false,
        }
    }

    /// Makes a pipe whose reader has left no error: what follows is thrown away. This is for a run
    /// that has other files to finish.
    #[must_use]
    pub fn ignore_closed_pipe(mut self) -> Output {
        self.outlives_reader = true;
        self
    }

    /// Does not wait for the disk when it finishes. That is much faster for thousands of files,
    /// but a power cut just then can leave the file empty.
    #[must_use]
    pub fn without_sync(mut self) -> Output {
        self.syncs = false;
        self
    }

    /// The file that [`finish`](Output::finish) will make or replace. `None` for a stream.
    pub fn target(&self) -> Option<&Path> {
        self.draft.as_ref().map(|draft| &*draft.target)
    }

    /// Opens or makes the file that has the [`target`](Output::target)'s name and one more ending,
    /// to read and write. It gets the target's owner and permissions. `None` for a stream.
    ///
    /// # Errors
    /// If it cannot be opened.
    pub fn open_beside(&self, ending: &str) -> io::Result<Option<(File, PathBuf)>> {
        let Some(draft) = &self.draft else { return Ok(None) };
        let path = draft.target.with_added_extension(ending);
        let file = draft.open_beside(&path).map_err(|error| about("write", &path, error))?;
        Ok(Some((file, path)))
    }

    /// Writes a game, good or bad, as its file had it.
    ///
    /// Games that were not neighbours there get a blank line between them. Where they would
    /// still be read as one, the first also gets its result.
    ///
    /// # Errors
    /// If writing fails.
    pub fn copy(&mut self, game: &Original) -> io::Result<()> {
        if game.bytes.is_empty() {
            return Ok(());
        }
        let text = self.seam.copy(game);
        self.write_all(&text)
    }

    /// Writes the text of one game in standard PGN, kept apart from a game [copied](Output::copy)
    /// before it.
    ///
    /// # Errors
    /// If writing fails.
    pub fn write_game(&mut self, pgn: impl AsRef<[u8]>) -> io::Result<()> {
        let text = self.seam.write(pgn.as_ref());
        self.write_all(&text)
    }

    /// Writes what is left, and puts the file in place.
    ///
    /// # Errors
    /// If that fails. The old file is then as it was.
    pub fn finish(mut self) -> io::Result<()> {
        self.attempt(|writer| writer.flush().and_then(|()| writer.get_mut().finish()))?;
        let Output { writer, name, draft, syncs, .. } = self;
        drop(writer);
        let replaced = draft.map_or(Ok(()), |draft| draft.replace_target(syncs));
        replaced.map_err(|error| about("write", &name, error))
    }

    #[inline]
    fn attempt(
        &mut self,
        write: impl FnOnce(&mut BufWriter<Box<dyn Packer>>) -> io::Result<()>,
    ) -> io::Result<()> {
        if self.is_reader_gone {
            return Ok(());
        }
        write(&mut self.writer).or_else(|error| {
            self.is_reader_gone = self.outlives_reader && error.kind() == io::ErrorKind::BrokenPipe;
            if self.is_reader_gone { Ok(()) } else { Err(about("write", &self.name, error)) }
        })
    }
}

impl Write for Output {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|writer| writer.write_all(bytes)).map(|()| bytes.len())
    }

    /// Nobody reads a draft, and a flush would only spoil its compression.
    fn flush(&mut self) -> io::Result<()> {
        if self.draft.is_some() { Ok(()) } else { self.attempt(Write::flush) }
    }
}

impl fmt::Debug for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Output").field("name", &self.name).finish_non_exhaustive()
    }
}
