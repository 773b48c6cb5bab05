//! How text is stored in a file.

use std::{borrow::Cow, fmt, str::FromStr};

use encoding_rs::{UTF_16BE, UTF_16LE};

/// The byte order mark in UTF-8.
pub const BOM: &[u8] = "\u{feff}".as_bytes();

/// A text encoding. It parses from the labels that browsers know, such as `windows-1251`, `latin2`,
/// `gbk` or `shift_jis`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Encoding(pub(crate) &'static encoding_rs::Encoding);

/// A label that names no [`Encoding`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{}` is not an encoding such as windows-1251, iso-8859-2, gbk or shift_jis", .0.escape_debug())]
pub struct UnknownEncoding(String);

/// Text whose encoding nobody has named: UTF-8 if it is that, and else Windows-1252.
pub fn text(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| Encoding::WINDOWS_1252.decode(bytes), Cow::Borrowed)
}

impl Encoding {
    /// UTF-8.
    pub const UTF_8: Encoding = Encoding(encoding_rs::UTF_8);
    /// Latin-1, as Windows has it.
    pub const WINDOWS_1252: Encoding = Encoding(encoding_rs::WINDOWS_1252);

    /// The text of these bytes, with U+FFFD for any that are none. A byte order mark is kept.
    pub fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        self.0.decode_without_bom_handling(bytes).0
    }

    /// The bytes of a text. A character that the encoding lacks is not read back from them.
    pub fn encode(self, text: &str) -> Cow<'_, [u8]> {
        // encoding_rs reads UTF-16, but does not write it.
        if self.0 == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.0 == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            self.0.encode(text).0
        }
    }

    /// How many bytes a decoded text took.
    pub fn width(self, text: &str) -> usize {
        if self.0 == UTF_16LE || self.0 == UTF_16BE {
            2 * text.encode_utf16().count()
        } else if self.0.is_single_byte() {
            text.chars().count()
        } else if self == Encoding::UTF_8 || text.is_ascii() {
            text.len()
        } else {
            // What could not be decoded was most often one byte.
            self.encode(&text.replace(char::REPLACEMENT_CHARACTER, "?")).len()
        }
    }
}

impl FromStr for Encoding {
    type Err = UnknownEncoding;

    fn from_str(label: &str) -> Result<Encoding, UnknownEncoding> {
        let found = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        found.map(Encoding).ok_or_else(|| UnknownEncoding(label.to_owned()))
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0.name())
    }
}
