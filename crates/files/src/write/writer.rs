//! Where results go.

use std::{
    fmt,
    fs::File,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use super::{
    draft::{Draft, Finished},
    pack::{self, Packer},
};
use crate::name::{about, replaceable};

const BUFFER: usize = 64 * 1024;

/// A file that is replaced only when all of it has been written, or else any writer.
///
/// Until [`finish`](Writer::finish), the bytes go to a draft beside the file, which is
/// [locked](crate::Lock). Dropping the writer leaves the file as it was. It is buffered, and its
/// errors name the file.
pub struct Writer {
    writer: BufWriter<Box<dyn Packer>>,
    name: PathBuf,
    draft: Option<Draft>,
    outlives_reader: bool,
    is_reader_gone: bool,
}

impl Writer {
    /// Prepares to write a file, compressed if its name says so.
    ///
    /// A file that is replaced keeps its owner and permissions, and a link keeps leading to it. A
    /// device, a pipe or `/dev/stdout` is appended to.
    ///
    /// # Errors
    /// If the file is write-protected, its folder cannot be written, or its name asks for a
    /// compression that is not built in. [`WouldBlock`](io::ErrorKind::WouldBlock) if it is locked.
    pub fn create(path: impl AsRef<Path>) -> io::Result<Writer> {
        let path = path.as_ref();
        let open = || {
            let pack = pack::by_name(path)?;
            let (draft, file) = match replaceable(path)? {
                Some(target) => Draft::begin(target).map(|(draft, file)| (Some(draft), file))?,
                None => (None, File::options().append(true).open(path)?),
            };
            Ok(Writer::with(pack(Box::new(file))?, path, draft))
        };
        open().map_err(|error| about("write", path, error))
    }

    /// Writes to stdout, memory or anything else.
    pub fn new(writer: impl Write + Send + 'static) -> Writer {
        let writer: Box<dyn Write + Send> = Box::new(writer);
        Writer::with(Box::new(writer), Path::new("the output"), None)
    }

    fn with(packer: Box<dyn Packer>, name: &Path, draft: Option<Draft>) -> Writer {
        Writer {
            writer: BufWriter::with_capacity(BUFFER, packer),
            name: name.to_owned(),
            draft,
            outlives_reader: false,
            is_reader_gone: false,
        }
    }

    /// Whether what follows is thrown away, with no error, once a pipe's reader has left. This is for
    /// a run that has other files to finish.
    pub fn ignore_closed_pipe(&mut self, ignores: bool) {
        self.outlives_reader = ignores;
    }

    /// The file that [`finish`](Writer::finish) will make or replace. `None` for a stream.
    pub fn target(&self) -> Option<&Path> {
        self.draft.as_ref().map(|draft| &*draft.target)
    }

    /// Opens or makes the file that has the [`target`](Writer::target)'s name and one more ending,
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

    /// Writes what is left, and puts the file in place.
    ///
    /// # Errors
    /// If writing fails, and as [`Finished::publish`]. The old file then stays as it is.
    pub fn finish(self) -> io::Result<()> {
        self.complete(true)?.publish()
    }

    /// Writes what is left, so that thousands of files can be finished before any is put in place.
    /// This ends the lock, and waits for the disk only if a file is to be replaced.
    ///
    /// # Errors
    /// If writing fails.
    pub fn close(self) -> io::Result<Finished> {
        let mut finished = self.complete(false)?;
        finished.0.iter_mut().for_each(Draft::close);
        Ok(finished)
    }

    fn complete(mut self, syncs_new_file: bool) -> io::Result<Finished> {
        self.attempt(|writer| writer.flush().and_then(|()| writer.get_mut().finish()))?;
        let Writer { writer, name, mut draft, .. } = self;
        drop(writer);
        if let Some(draft) = &mut draft {
            draft.complete(syncs_new_file).map_err(|error| about("write", &name, error))?;
        }
        Ok(Finished(draft))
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

impl Write for Writer {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|writer| writer.write_all(bytes)).map(|()| bytes.len())
    }

    /// Nobody reads a draft, and a flush would only spoil its compression.
    fn flush(&mut self) -> io::Result<()> {
        if self.draft.is_some() { Ok(()) } else { self.attempt(Write::flush) }
    }
}

impl fmt::Debug for Writer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Writer").field("name", &self.name).finish_non_exhaustive()
    }
}
