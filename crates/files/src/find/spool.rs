//! Keeps what a pipe has given, so that it can be read again.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom, Write},
    sync::{Arc, Mutex, PoisonError},
};

/// A pipe and a file with the bytes that it has given so far.
struct Spool {
    pipe: Box<dyn Read + Send>,
    kept: File,
    kept_len: u64,
}

/// Reads the kept bytes, and then on from the pipe. Each clone has its own place.
#[derive(Clone)]
pub(super) struct SpoolReader {
    spool: Arc<Mutex<Spool>>,
    place: u64,
}

impl SpoolReader {
    pub(super) fn new(pipe: Box<dyn Read + Send>, kept: File) -> SpoolReader {
        SpoolReader { spool: Arc::new(Mutex::new(Spool { pipe, kept, kept_len: 0 })), place: 0 }
    }
}

impl Read for SpoolReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut spool = self.spool.lock().unwrap_or_else(PoisonError::into_inner);
        spool.kept.seek(SeekFrom::Start(self.place))?;
        let len = if self.place < spool.kept_len {
            spool.kept.read(buffer)?
        } else {
            let len = spool.pipe.read(buffer)?;
            spool.kept.write_all(&buffer[..len])?;
            spool.kept_len += len as u64;
            len
        };
        self.place += len as u64;
        Ok(len)
    }
}

impl std::fmt::Debug for SpoolReader {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("SpoolReader").finish_non_exhaustive()
    }
}
