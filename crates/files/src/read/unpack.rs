//! Unpacks compressed input, going by its first bytes.

use std::{
    io::{self, Read},
    sync::Arc,
};

#[cfg(feature = "zstd")]
use super::frames::{self, Frames};
#[cfg(any(feature = "gzip", feature = "bzip2"))]
use super::streams::Streams;
use super::{
    block::Block,
    peek::{Peeked, head, peek},
    pool::UnpackPool,
};
use crate::packing::Packing;

pub(super) enum Unpacked<R> {
    Plain(Peeked<R>),
    #[cfg(feature = "zstd")]
    Zstd(frames::OrdinaryDecoder<R>),
    #[cfg(feature = "zstd")]
    Pzstd(Box<Frames<Peeked<R>>>),
    #[cfg(feature = "gzip")]
    Gzip(Box<Streams<flate2::bufread::GzDecoder<io::BufReader<Peeked<R>>>>>),
    #[cfg(feature = "bzip2")]
    Bzip2(Streams<bzip2::bufread::BzDecoder<io::BufReader<Peeked<R>>>>),
}

impl<R: Read> Unpacked<R> {
    /// `pool` is that of a parallel run.
    pub(super) fn new(input: R, pool: Option<&Arc<UnpackPool>>) -> io::Result<Unpacked<R>> {
        let input = peek(input, Packing::HEAD_LEN)?;
        let Some(packing) = Packing::of_head(head(&input)) else {
            return Ok(Unpacked::Plain(input));
        };
        let advice = match (packing, pool) {
            #[cfg(feature = "zstd")]
            (Packing::Zstd, Some(pool)) if head(&input) == frames::HEADER => {
                return Ok(Unpacked::Pzstd(Box::new(Frames::new(input, Arc::clone(pool)))));
            }
            #[cfg(feature = "zstd")]
            (Packing::Zstd, _) => return frames::ordinary_decoder(input).map(Unpacked::Zstd),
            #[cfg(feature = "gzip")]
            (Packing::Gzip, _) => {
                return Ok(Unpacked::Gzip(Box::new(Streams::new(io::BufReader::new(input)))));
            }
            #[cfg(feature = "bzip2")]
            (Packing::Bzip2, _) => {
                return Ok(Unpacked::Bzip2(Streams::new(io::BufReader::new(input))));
            }
            // Its list of files is at its end, which a stream cannot go to.
            (Packing::Zip, _) if cfg!(feature = "zip") => "give the archive by its path".to_owned(),
            (Packing::Unsupported(_), _) => "unpack it first".to_owned(),
            _ => format!("that needs the feature `{packing}`"),
        };
        let message = format!("the input is packed with {packing}; {advice}");
        Err(io::Error::new(io::ErrorKind::Unsupported, message))
    }

    /// Only a pzstd file in a parallel run comes in blocks.
    pub(super) fn next_block(&mut self) -> Option<io::Result<Block>> {
        #[cfg(feature = "zstd")]
        if let Unpacked::Pzstd(frames) = self {
            return Some(frames.next_block()?.map_err(damaged));
        }
        None
    }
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
