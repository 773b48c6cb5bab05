//! Compresses what is written, as the file's name says.

use std::{
    io::{self, Write},
    path::Path,
};

use super::ending;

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
    let why = match ending.as_str() {
        #[cfg(feature = "zstd")]
        "zst" => {
            return Ok(|sink| {
                let mut encoder = zstd::Encoder::new(sink, zstd::DEFAULT_COMPRESSION_LEVEL)?;
                encoder.include_checksum(true)?;
                Ok(Box::new(encoder))
            });
        }
        #[cfg(feature = "gzip")]
        "gz" => {
            return Ok(|sink| Ok(Box::new(flate2::write::GzEncoder::new(sink, <_>::default()))));
        }
        #[cfg(feature = "bzip2")]
        "bz2" => {
            return Ok(|sink| Ok(Box::new(bzip2::write::BzEncoder::new(sink, <_>::default()))));
        }
        "zip" | "xz" | "7z" | "rar" => "is not written; name it .zst, .gz or .bz2",
        other if ["zst", "gz", "bz2"].contains(&other) => "needs its feature of tabiya-pgn",
        _ => return Ok(|sink| Ok(Box::new(sink))),
    };
    Err(io::Error::new(io::ErrorKind::Unsupported, format!("the format .{ending} {why}")))
}
