//! Values that wait outside memory.

use std::{
    io::{self, Read, Seek, SeekFrom, Write},
    sync::{Mutex, PoisonError},
};

use serde::{Serialize, de::DeserializeOwned};
use tempfile::SpooledTempFile;

/// With fewer bytes than this, no file is made.
const MOST_IN_MEMORY: usize = 4 << 20;
const WRITTEN_AT_ONCE: usize = 1 << 16;

/// Where a value starts. Its length stands first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place(u64);

/// A temporary file without a name, so nothing is left behind when the process is killed.
#[derive(Debug)]
pub(super) struct Scratch {
    file: Mutex<SpooledTempFile>,
    written: u64,
    /// The values that follow those in the file.
    waiting: Vec<u8>,
}

impl Default for Scratch {
    fn default() -> Scratch {
        let file = Mutex::new(tempfile::spooled_tempfile(MOST_IN_MEMORY));
        Scratch { file, written: 0, waiting: Vec::new() }
    }
}

impl Scratch {
    pub(super) fn put(&mut self, value: &impl Serialize) -> io::Result<Place> {
        let place = Place(self.written + self.waiting.len() as u64);
        let bytes = postcard::to_allocvec(value).map_err(io::Error::other)?;
        self.waiting.extend(bytes.len().to_ne_bytes());
        self.waiting.extend(bytes);
        if self.waiting.len() >= WRITTEN_AT_ONCE {
            let file = self.file.get_mut().unwrap_or_else(PoisonError::into_inner);
            file.seek(SeekFrom::End(0))?;
            file.write_all(&self.waiting)?;
            self.written += self.waiting.len() as u64;
            self.waiting.clear();
        }
        Ok(place)
    }

    pub(super) fn get<T: DeserializeOwned>(&self, Place(start): Place) -> io::Result<T> {
        if let Some(start) = start.checked_sub(self.written) {
            return read(&self.waiting[start as usize..]);
        }
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(start))?;
        read(&mut *file)
    }
}

fn read<T: DeserializeOwned>(mut source: impl Read) -> io::Result<T> {
    let mut length = [0; size_of::<usize>()];
    source.read_exact(&mut length)?;
    let mut bytes = vec![0; usize::from_ne_bytes(length)];
    source.read_exact(&mut bytes)?;
    postcard::from_bytes(&bytes).map_err(io::Error::other)
}
