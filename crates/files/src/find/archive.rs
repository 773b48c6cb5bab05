//! The files in a zip archive. Each is a stream of its own, so that the text of two cannot fuse.

use std::{
    collections::HashSet,
    fs::File,
    io::{self, BufReader, Read, Seek, SeekFrom},
    path::{Path, PathBuf},
    sync::Arc,
};

use flate2::{CrcReader, read::DeflateDecoder};
use zip::{CompressionMethod, ZipArchive};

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

/// The files of an archive that are wanted, by name, and how many others it has.
pub(super) fn list(
    path: &Path,
    is_wanted: impl Fn(&Path) -> bool,
) -> io::Result<(Vec<Member>, usize)> {
    let mut archive = ZipArchive::new(BufReader::new(File::open(path)?)).map_err(|error| {
        let why = format!("the archive is damaged or cut off ({error})");
        io::Error::new(io::ErrorKind::InvalidData, why)
    })?;
    if archive.len() > MOST_FILES {
        return Err(io::Error::other(format!("it holds over {MOST_FILES} files; unpack it first")));
    }
    refuse_repeated_names(path, archive.central_directory_start(), &is_wanted)?;
    let shared: Arc<Path> = path.into();
    let (mut members, mut others) = (Vec::new(), 0);
    for index in 0..archive.len() {
        let file = archive.by_index_raw(index)?;
        let name = String::from_utf8_lossy(file.name_raw());
        if !is_wanted(Path::new(&*name)) {
            others += usize::from(!file.is_dir());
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
    Ok((members, others))
}

/// The zip crate shows only the last of the files that have one name, so the list is read here too.
fn refuse_repeated_names(
    path: &Path,
    list_start: u64,
    is_wanted: impl Fn(&Path) -> bool,
) -> io::Result<()> {
    /// Where an entry has the lengths of its name, its extra field and its comment.
    const LENGTHS_AT: [usize; 3] = [28, 30, 32];
    let mut list = BufReader::new(File::open(path)?);
    list.seek(SeekFrom::Start(list_start))?;
    let (mut entry, mut names) = ([0; 46], HashSet::new());
    while list.read_exact(&mut entry).is_ok() && entry.starts_with(b"PK\x01\x02") {
        let [name, extra, comment] =
            LENGTHS_AT.map(|at| u16::from_le_bytes([entry[at], entry[at + 1]]));
        let mut name = vec![0; name.into()];
        list.read_exact(&mut name)?;
        list.seek_relative(i64::from(extra) + i64::from(comment))?;
        let shown = String::from_utf8_lossy(&name).into_owned();
        if is_wanted(Path::new(&shown)) && !names.insert(name) {
            let why = format!("it holds two files named {shown:?}; unpack it first, keeping both");
            return Err(io::Error::other(why));
        }
    }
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
