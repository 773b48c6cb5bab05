//! The PGN files in a zip archive. Each is a stream of its own, so no two games can fuse.

use std::{
    fs::File,
    io::{self, BufReader, Read, Seek, SeekFrom},
    path::{Path, PathBuf},
    sync::Arc,
};

use flate2::{CrcReader, read::DeflateDecoder};
use zip::{CompressionMethod, ZipArchive};

use super::search::{Found, Search, is_pgn};
use crate::read::damaged;

const MOST_FILES: usize = 100_000;

#[derive(Clone, Debug)]
pub(super) struct Member {
    pub(super) archive: Arc<Path>,
    /// The archive's path and the member's name, for messages. Nothing is opened by it.
    pub(super) shown: PathBuf,
    start: u64,
    pub(super) packed_len: u64,
    crc: u32,
    method: CompressionMethod,
    is_encrypted: bool,
}

/// Adds the PGN files of an archive, by name.
pub(super) fn list(path: &Path, search: &mut Search) -> io::Result<()> {
    let mut archive = ZipArchive::new(BufReader::new(File::open(path)?)).map_err(|error| {
        let why = format!("the archive is damaged or cut off ({error})");
        io::Error::new(io::ErrorKind::InvalidData, why)
    })?;
    if archive.len() > MOST_FILES {
        return Err(io::Error::other(format!("it holds over {MOST_FILES} files; unpack it first")));
    }
    let shared: Arc<Path> = path.into();
    let mut members = Vec::new();
    for index in 0..archive.len() {
        let file = archive.by_index_raw(index)?;
        let name = String::from_utf8_lossy(file.name_raw());
        if !is_pgn(Path::new(&*name)) {
            search.passed_over += usize::from(!file.is_dir());
            continue;
        }
        let mut shown = path.as_os_str().to_owned();
        shown.push(format!("/{name}"));
        members.push(Member {
            archive: Arc::clone(&shared),
            shown: shown.into(),
            start: file.data_start().ok_or_else(|| io::Error::other("a file in it has no data"))?,
            packed_len: file.compressed_size(),
            crc: file.crc32(),
            method: file.compression(),
            is_encrypted: file.encrypted(),
        });
    }
    // Files that share their data can unpack to a million times the archive's size.
    members.sort_by_key(|member| member.start);
    if members.windows(2).any(|two| two[1].start - two[0].start < two[0].packed_len) {
        return Err(io::Error::other("the files in it overlap"));
    }
    members.sort_by(|a, b| a.shown.cmp(&b.shown));
    search.found.extend(members.into_iter().map(Found::Member));
    Ok(())
}

impl Member {
    pub(super) fn open_packed(&self) -> io::Result<impl Read + Send + use<>> {
        let mut file = File::open(&self.archive)?;
        file.seek(SeekFrom::Start(self.start))?;
        Ok(file.take(self.packed_len))
    }

    pub(super) fn unpack(&self, packed: Box<dyn Read + Send>) -> io::Result<Box<dyn Read + Send>> {
        let refuse = |why| Err(io::Error::new(io::ErrorKind::Unsupported, why));
        let unpacked = match self.method {
            _ if self.is_encrypted => return refuse("the file needs a password; unpack it first"),
            CompressionMethod::STORE => packed,
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(packed)),
            _ => return refuse("the file is not packed with deflate; unpack it first"),
        };
        Ok(Box::new(Checked { input: CrcReader::new(unpacked), crc: self.crc }))
    }
}

struct Checked {
    input: CrcReader<Box<dyn Read + Send>>,
    crc: u32,
}

impl Read for Checked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.input.read(buffer).map_err(damaged)?;
        if len == 0 && !buffer.is_empty() && self.input.crc().sum() != self.crc {
            return Err(damaged(io::Error::new(io::ErrorKind::InvalidData, "wrong checksum")));
        }
        Ok(len)
    }
}
