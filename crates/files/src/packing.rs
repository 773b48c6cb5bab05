//! The ways in which a file can be packed, by its name and by its first bytes.

use std::{
    fmt,
    fs::File,
    io::{self, Read},
    path::Path,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Packing {
    Zstd,
    Gzip,
    Bzip2,
    Zip,
    /// Known only so that the message can name it.
    Unsupported(&'static str),
}

impl Packing {
    /// Enough bytes for [`of_head`](Packing::of_head).
    pub(crate) const HEAD_LEN: u64 = 8;

    pub(crate) fn of_ending(ending: &str) -> Option<Packing> {
        Some(match ending {
            "zst" => Packing::Zstd,
            "gz" => Packing::Gzip,
            "bz2" => Packing::Bzip2,
            "zip" => Packing::Zip,
            "xz" => Packing::Unsupported("xz"),
            "7z" => Packing::Unsupported("7z"),
            "rar" => Packing::Unsupported("rar"),
            _ => return None,
        })
    }

    pub(crate) fn of_head(head: &[u8]) -> Option<Packing> {
        Some(match head {
            // The second is a skippable frame, with which Lichess's dumps start.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Packing::Zstd,
            [0x1f, 0x8b, ..] => Packing::Gzip,
            [b'B', b'Z', b'h', b'1'..=b'9', 0x31 | 0x17, ..] => Packing::Bzip2,
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Packing::Zip,
            [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => Packing::Unsupported("xz"),
            [b'7', b'z', 0xbc, 0xaf, ..] => Packing::Unsupported("7z"),
            [b'R', b'a', b'r', b'!', 0x1a, ..] => Packing::Unsupported("rar"),
            _ => return None,
        })
    }

    pub(crate) fn of_content(input: impl Read) -> io::Result<Option<Packing>> {
        let mut head = Vec::new();
        input.take(Packing::HEAD_LEN).read_to_end(&mut head)?;
        Ok(Packing::of_head(&head))
    }

    /// A pipe is not looked into, since what is read of it is gone.
    pub(crate) fn of_file(path: &Path) -> Option<Packing> {
        path.is_file().then(|| File::open(path).and_then(Packing::of_content).ok())??
    }

    /// Whether it holds one file, which can be read and written from front to back.
    pub(crate) fn is_stream(self) -> bool {
        matches!(self, Packing::Zstd | Packing::Gzip | Packing::Bzip2)
    }
}

/// The format's name, which is also that of its feature.
impl fmt::Display for Packing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Packing::Zstd => "zstd",
            Packing::Gzip => "gzip",
            Packing::Bzip2 => "bzip2",
            Packing::Zip => "zip",
            Packing::Unsupported(name) => name,
        })
    }
}

/// Whether a file's first bytes are those of a compressed file or an archive, whatever its name.
pub fn has_packed_content(path: &Path) -> bool {
    Packing::of_file(path).is_some()
}
