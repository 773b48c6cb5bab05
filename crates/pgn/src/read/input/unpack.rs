//! Unpacks compressed input, going by its first bytes.

use std::{
    io::{self, Chain, Cursor, Read},
    sync::Arc,
};

use super::Pool;
#[cfg(feature = "zstd")]
use super::frames::{self, Frames};
#[cfg(any(feature = "gzip", feature = "bzip2"))]
use super::streams::Streams;

/// An input with the bytes that were read to recognise it put back in front.
pub(super) type Peeked<R> = Chain<Cursor<Vec<u8>>, R>;

pub(super) fn peek<R: Read>(mut input: R, len: u64) -> io::Result<Peeked<R>> {
    let mut head = Vec::new();
    input.by_ref().take(len).read_to_end(&mut head)?;
    Ok(Cursor::new(head).chain(input))
}

pub(super) fn head<R>(input: &Peeked<R>) -> &[u8] {
    input.get_ref().0.get_ref()
}

pub(super) enum Unpacked<R> {
    Plain(Peeked<R>),
    #[cfg(feature = "zstd")]
    Zstd(zstd::Decoder<'static, io::BufReader<Peeked<R>>>),
    #[cfg(feature = "zstd")]
    Pzstd(Box<Frames<Peeked<R>>>),
    #[cfg(feature = "gzip")]
    Gzip(Box<Streams<flate2::bufread::GzDecoder<io::BufReader<Peeked<R>>>>>),
    #[cfg(feature = "bzip2")]
    Bzip2(Streams<bzip2::bufread::BzDecoder<io::BufReader<Peeked<R>>>>),
}

/// The name of the format that starts with these bytes, if it is a packed one.
pub(crate) fn packing(head: &[u8]) -> Option<&'static str> {
    Some(match head {
        // The second is a skippable frame, with which Lichess's dumps start.
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => "zstd",
        [0x1f, 0x8b, ..] => "gzip",
        [b'B', b'Z', b'h', b'1'..=b'9', 0x31 | 0x17, ..] => "bzip2",
        [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => "xz",
        [b'7', b'z', 0xbc, 0xaf, ..] => "7z",
        [b'R', b'a', b'r', b'!', 0x1a, ..] => "rar",
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => "zip",
        _ => return None,
    })
}

/// Enough bytes for [`packing`].
pub(crate) const MAGIC_LEN: u64 = 8;

impl<R: Read> Unpacked<R> {
    /// `pool` is that of a parallel run.
    pub(super) fn new(input: R, pool: Option<&Arc<Pool>>) -> io::Result<Unpacked<R>> {
        let input = peek(input, MAGIC_LEN)?;
        match pool {
            #[cfg(feature = "zstd")]
            Some(pool) if head(&input) == frames::HEADER => {
                return Ok(Unpacked::Pzstd(Box::new(Frames::new(input, Arc::clone(pool)))));
            }
            Some(_) | None => {}
        }
        let Some(format) = packing(head(&input)) else { return Ok(Unpacked::Plain(input)) };
        let advice = match format {
            #[cfg(feature = "zstd")]
            "zstd" => return Ok(Unpacked::Zstd(zstd_decoder(input)?)),
            #[cfg(feature = "gzip")]
            "gzip" => return Ok(Unpacked::Gzip(Box::new(Streams::new(io::BufReader::new(input))))),
            #[cfg(feature = "bzip2")]
            "bzip2" => return Ok(Unpacked::Bzip2(Streams::new(io::BufReader::new(input)))),
            // Its list of files is at its end, which a stream cannot go to.
            "zip" if cfg!(feature = "zip") => "give the archive by its path".to_owned(),
            "xz" | "7z" | "rar" => "unpack it first".to_owned(),
            _ => format!("that needs the feature `{format}` of tabiya-pgn"),
        };
        let message = format!("the input is packed with {format}; {advice}");
        Err(io::Error::new(io::ErrorKind::Unsupported, message))
    }
}

/// The largest that zstd writes, with `--long=31`.
#[cfg(feature = "zstd")]
pub(super) const WINDOW_LOG: u32 = if usize::BITS < 64 { 30 } else { 31 };

#[cfg(feature = "zstd")]
pub(super) fn zstd_decoder<R: Read>(
    input: R,
) -> io::Result<zstd::Decoder<'static, io::BufReader<R>>> {
    let mut decoder = zstd::Decoder::new(input)?;
    decoder.window_log_max(WINDOW_LOG)?;
    Ok(decoder)
}

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Unpacked::Plain(input) => input.read(buffer),
            #[cfg(feature = "zstd")]
            Unpacked::Zstd(input) => input.read(buffer).map_err(damaged),
            #[cfg(feature = "zstd")]
            Unpacked::Pzstd(input) => input.read(buffer).map_err(damaged),
            #[cfg(feature = "gzip")]
            Unpacked::Gzip(input) => input.read(buffer).map_err(damaged),
            #[cfg(feature = "bzip2")]
            Unpacked::Bzip2(input) => input.read(buffer).map_err(damaged),
        }
    }
}

/// A checksum comes after the data that it covers, so damage can show long after it was read.
#[cfg(any(feature = "zstd", feature = "gzip", feature = "bzip2", feature = "zip"))]
pub(crate) fn damaged(error: io::Error) -> io::Error {
    let message = match error.kind() {
        io::ErrorKind::UnexpectedEof => format!("the archive is cut off ({error})"),
        _ => format!("the archive is damaged ({error}), so its earlier games are suspect too"),
    };
    if error.raw_os_error().is_some() { error } else { io::Error::new(error.kind(), message) }
}
