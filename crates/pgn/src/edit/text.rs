//! A game's text in the encoding and with the line ends of its file.

use std::{ops::Range, path::Path};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::SaveError;
use crate::{Reader, Record, encoding::Stored};

/// The part of a record's text that is the game. What is around it stays in the file: a byte order
/// mark, blank lines, and the filler with which some programs end a file.
pub(super) fn core(text: &str) -> Range<usize> {
    let is_padding = |c: char| c.is_ascii_whitespace() || matches!(c, '\u{feff}' | '\0' | '\u{1a}');
    let start = text.len() - text.trim_start_matches(is_padding).len();
    start..start + text[start..].trim_end_matches(is_padding).len()
}

/// The encoding that was named or marked for the whole file.
pub(super) fn named_encoding(record: &Record) -> Option<crate::Encoding> {
    match record.encoding {
        Stored::Decoded(encoding) => Some(crate::Encoding(encoding)),
        Stored::Utf8 | Stored::Windows1252 => None,
    }
}

/// The encoding that a record's own bytes show, which those of ASCII do not.
pub(super) fn own_encoding(record: &Record) -> Option<&'static Encoding> {
    match record.encoding {
        Stored::Decoded(encoding) => Some(encoding),
        Stored::Windows1252 => Some(WINDOWS_1252),
        Stored::Utf8 => (!record.text().is_ascii()).then_some(UTF_8),
    }
}

pub(super) fn own_line_end(record: &Record) -> Option<&'static str> {
    let text = record.text();
    let rest = &text[text.find(['\r', '\n'])?..];
    ["\r\n", "\r", "\n"].into_iter().find(|end| rest.starts_with(end))
}

/// What a record shows, or else the first game of its file that shows anything.
pub(super) fn shown<T>(
    record: &Record,
    path: &Path,
    show: impl Fn(&Record) -> Option<T>,
) -> Result<Option<T>, SaveError> {
    if let Some(found) = show(record) {
        return Ok(Some(found));
    }
    let mut reader = Reader::open(path)?;
    if let Some(encoding) = named_encoding(record) {
        reader = reader.encoding(encoding);
    }
    let mut other = Record::new();
    // A bad game is still in the record, and shows as much as a good one.
    while !matches!(reader.read_record(&mut other), Ok(false)) {
        if let Some(found) = show(&other) {
            return Ok(Some(found));
        }
    }
    Ok(None)
}

/// The bytes of a text, or the first character that would not be read back from them.
pub(super) fn encode(text: &str, encoding: &'static Encoding) -> Result<Vec<u8>, char> {
    // encoding_rs reads UTF-16, but does not write it.
    if encoding == UTF_16LE {
        return Ok(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
    }
    if encoding == UTF_16BE {
        return Ok(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
    }
    let bytes = encoding.encode(text).0;
    match first_difference(text, &encoding.decode_without_bom_handling(&bytes).0) {
        Some(character) => Err(character),
        None => Ok(bytes.into_owned()),
    }
}

pub(super) fn first_difference(written: &str, read: &str) -> Option<char> {
    written.chars().zip(read.chars()).find(|(a, b)| a != b).map(|(written, _)| written)
}
