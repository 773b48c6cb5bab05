//! How text is stored in a file.

use std::{fmt, str::FromStr};

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use crate::ParseValueError;

/// A text encoding, for [`Reader::encoding`](crate::Reader::encoding). It parses from the labels
/// that browsers know, such as `windows-1251`, `latin2`, `gbk` or `shift_jis`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Encoding(pub(crate) &'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = ParseValueError;

    fn from_str(label: &str) -> Result<Encoding, ParseValueError> {
        let expected = "an encoding such as windows-1251, iso-8859-2, gbk or shift_jis";
        let found = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        found.map(Encoding).ok_or_else(|| ParseValueError::new(expected, label))
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0.name())
    }
}

/// How one game's text was stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Stored {
    #[default]
    Utf8,
    /// It was not UTF-8, and no encoding was named.
    Windows1252,
    /// The whole input is in this encoding, by its byte order mark or by the user's word.
    Decoded(&'static encoding_rs::Encoding),
}

impl Stored {
    /// How many bytes this text took.
    #[inline]
    pub(crate) fn width(self, text: &str) -> usize {
        match self {
            Stored::Utf8 => text.len(),
            Stored::Windows1252 if text.is_ascii() => text.len(),
            // The mark of UTF-8 is kept whole even before such a game.
            Stored::Windows1252 => {
                text.chars().count() + 2 * usize::from(text.starts_with('\u{feff}'))
            }
            Stored::Decoded(encoding) => decoded_width(encoding, text),
        }
    }
}

fn decoded_width(encoding: &'static encoding_rs::Encoding, text: &str) -> usize {
    if encoding == UTF_16LE || encoding == UTF_16BE {
        2 * text.encode_utf16().count()
    } else if encoding.is_single_byte() {
        text.chars().count()
    } else if encoding == UTF_8 || text.is_ascii() {
        text.len()
    } else {
        // What could not be decoded was most often one byte.
        encoding.encode(&text.replace(char::REPLACEMENT_CHARACTER, "?")).0.len()
    }
}
