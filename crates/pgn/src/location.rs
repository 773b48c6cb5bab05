//! Places in the source file.

use std::fmt;

use crate::encoding::Stored;

/// A place in the input: where a game starts, or where something is wrong.
///
/// It displays as `line:column`. In compressed input it refers to the unpacked data.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Location {
    /// Bytes from the start of the input.
    pub offset: u64,
    /// The line, from 1. CR, LF and CRLF each end one.
    pub line: u64,
    /// The character in the line, from 1.
    pub column: u64,
    /// The game's number in the input, from 1. Bad games count too.
    pub game: u64,
}

impl Location {
    /// A place known only by its byte offset. Lines and games count from 1 there.
    pub const fn at_offset(offset: u64) -> Location {
        Location { offset, line: 1, column: 1, game: 1 }
    }

    /// The place after `text`, which starts here.
    pub(crate) fn after(mut self, text: &str, encoding: Stored) -> Location {
        let bytes = text.as_bytes();
        let line_start = memchr::memrchr2(b'\n', b'\r', bytes).map_or(0, |end| end + 1);
        let (lines, last) = text.split_at(line_start);
        let columns = match last.is_ascii() {
            true => last.len(),
            false => last.chars().filter(|&c| c != '\u{feff}').count(),
        };
        self.advance(Location {
            offset: encoding.width(text) as u64,
            line: 1 + count_line_ends(lines.as_bytes()),
            column: 1 + columns as u64,
            game: 1,
        });
        self
    }

    /// Moves on by `extent`, which was measured from [`Location::default`].
    pub(crate) fn advance(&mut self, extent: Location) {
        self.offset = self.offset.saturating_add(extent.offset);
        self.line = self.line.saturating_add(extent.line - 1);
        self.column = match extent.line {
            1 => self.column.saturating_add(extent.column - 1),
            _ => extent.column,
        };
    }
}

/// The start of the input.
impl Default for Location {
    fn default() -> Location {
        Location::at_offset(0)
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.line, self.column)
    }
}

/// CR, LF and CRLF each end a line.
fn count_line_ends(bytes: &[u8]) -> u64 {
    let count = |byte| memchr::memchr_iter(byte, bytes).count();
    let (lfs, crs) = (count(b'\n'), count(b'\r'));
    let is_pair = |(&first, &second): (&u8, &u8)| usize::from((first == b'\r') & (second == b'\n'));
    let pairs =
        if lfs > 0 && crs > 0 { bytes.iter().zip(&bytes[1..]).map(is_pair).sum() } else { 0 };
    (lfs + crs - pairs) as u64
}
