//! Places in the source file.

use std::fmt;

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
    pub(crate) fn after(mut self, text: &str, encoding: Encoding) -> Location {
        let mut previous = '\0';
        for c in text.chars() {
            self.offset = self.offset.saturating_add(encoding.width(c));
            match c {
                '\n' if previous == '\r' => {}
                '\n' | '\r' => (self.line, self.column) = (self.line.saturating_add(1), 1),
                '\u{feff}' => {}
                _ => self.column = self.column.saturating_add(1),
            }
            previous = c;
        }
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

/// How a game's text was stored in the source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Encoding {
    #[default]
    Utf8,
    Windows1252,
    Utf16,
}

impl Encoding {
    fn width(self, c: char) -> u64 {
        match self {
            Encoding::Windows1252 if c != '\u{feff}' => 1,
            Encoding::Utf8 | Encoding::Windows1252 => c.len_utf8() as u64,
            Encoding::Utf16 => 2 * c.len_utf16() as u64,
        }
    }
}
