//! Compresses what is written, as the file's name says.

use std::{
    io::{self, Write},
    path::Path,
};

use crate::{name::ending, packing::Packing};

type Sink = Box<dyn Write + Send>;

/// A writer that may have an end of its own to write.
pub(super) trait Packer: Write + Send {
    fn finish(&mut self) -> io::Result<()>;
}

impl Packer for Sink {
    fn finish(&mut self) -> io::Result<()> {
        self.flush()
    }
}

#[cfg(feature = "zstd")]
impl Packer for zstd::Encoder<'static, Sink> {
    fn finish(&mut self) -> io::Result<()> {
        self.do_finish()
    }
}

#[cfg(feature = "gzip")]
impl Packer for flate2::write::GzEncoder<Sink> {
    fn finish(&mut self) -> io::Result<()> {
        self.try_finish()
    }
}

#[cfg(feature = "bzip2")]
impl Packer for bzip2::write::BzEncoder<Sink> {
    fn finish(&mut self) -> io::Result<()> {
        self.try_finish()
    }
}

pub(super) type Pack = fn(Sink) -> io::Result<Box<dyn Packer>>;

pub(super) fn by_name(path: &Path) -> io::Result<Pack> {
    let ending = ending(path);
    let why = match Packing::of_ending(&ending) {
        None => return Ok(|sink| Ok(Box::new(sink))),
        #[cfg(feature = "zstd")]
        Some(Packing::Zstd) => {
            return Ok(|sink| {
                let mut encoder = zstd::Encoder::new(sink, zstd::DEFAULT_COMPRESSION_LEVEL)?;
                encoder.include_checksum(true)?;
                Ok(Box::new(encoder))
            });
        }
        #[cfg(feature = "gzip")]
        Some(Packing::Gzip) => {
            return Ok(|sink| Ok(Box::new(flate2::write::GzEncoder::new(sink, <_>::default()))));
        }
        #[cfg(feature = "bzip2")]
        Some(Packing::Bzip2) => {
            return Ok(|sink| Ok(Box::new(bzip2::write::BzEncoder::new(sink, <_>::default()))));
        }
        Some(packing) if packing.is_stream() => format!("needs the feature `{packing}`"),
        Some(_) => "is not written; name it .zst, .gz or .bz2".to_owned(),
    };
    Err(io::Error::new(io::ErrorKind::Unsupported, format!("the format .{ending} {why}")))
}
