//! A game's text in the encoding and with the line ends of its file.

use std::{ops::Range, path::Path};

use super::SaveError;
use crate::{Encoding, Reader, Record, encoding::Stored};

/// The part of a record's text that is the game. What is around it stays in the file: a byte order
/// mark, blank lines, and the filler with which some programs end a file.
pub(super) fn core(text: &str) -> Range<usize> {
    let is_padding = |c: char| c.is_ascii_whitespace() || matches!(c, '\u{feff}' | '\0' | '\u{1a}');
    let start = text.len() - text.trim_start_matches(is_padding).len();
    start..start + text[start..].trim_end_matches(is_padding).len()
}

/// The encoding that was named or marked for the whole file.
pub(super) fn named_encoding(record: &Record) -> Option<Encoding> {
    match record.encoding {
        Stored::Decoded(encoding) => Some(encoding),
        Stored::Utf8 | Stored::Windows1252 => None,
    }
}

/// The encoding that a record's own bytes show, which those of ASCII do not.
pub(super) fn own_encoding(record: &Record) -> Option<Encoding> {
    match record.encoding {
        Stored::Decoded(encoding) => Some(encoding),
        Stored::Windows1252 => Some(Encoding::WINDOWS_1252),
        Stored::Utf8 => (!record.text().is_ascii()).then_some(Encoding::UTF_8),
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
pub(super) fn encode(text: &str, encoding: Encoding) -> Result<Vec<u8>, char> {
    let bytes = encoding.encode(text);
    match first_difference(text, &encoding.decode(&bytes)) {
        Some(character) => Err(character),
        None => Ok(bytes.into_owned()),
    }
}

pub(super) fn first_difference(written: &str, read: &str) -> Option<char> {
    written.chars().zip(read.chars()).find(|(a, b)| a != b).map(|(written, _)| written)
}
