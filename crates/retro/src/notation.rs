//! Retro-UCI, read and written.

use std::{
    fmt::{self, Write},
    str::FromStr,
};

use shakmaty::{File, Rank, Role, Square};

use crate::{MoveKind, Officer, UnMove, Victim};

/// Text that is not retro-UCI. The message says where it goes wrong and what belongs there.
#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
#[error("invalid retro-UCI at character {}: expected {expected}, found {found}", .offset + 1)]
pub struct ParseRetroUciError {
    offset: usize,
    expected: &'static str,
    found: Found,
}

#[derive(Clone, Debug, Eq, PartialEq)]
struct Found(Option<char>);

impl fmt::Display for Found {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(c) => write!(f, "{c:?}"),
            None => f.write_str("the end"),
        }
    }
}

/// Moves over ASCII only, so `offset` counts both bytes and characters.
struct Cursor<'a> {
    text: &'a str,
    offset: usize,
}

impl Cursor<'_> {
    fn peek(&self) -> Option<char> {
        self.text[self.offset..].chars().next()
    }

    fn take<T>(&mut self, read: impl FnOnce(char) -> Option<T>) -> Option<T> {
        let value = self.peek().filter(char::is_ascii).and_then(read)?;
        self.offset += 1;
        Some(value)
    }

    fn error(&self, expected: &'static str) -> ParseRetroUciError {
        ParseRetroUciError { offset: self.offset, expected, found: Found(self.peek()) }
    }

    fn kind(&mut self) -> MoveKind {
        let role = |c: char| Role::from_char(c).filter(|_| c.is_ascii_uppercase());
        let first = self.take(|c| match c {
            'E' => Some(MoveKind::EnPassant),
            'U' => Some(MoveKind::Unpromotion(None)),
            _ => Victim::from_role(role(c)?).map(MoveKind::Uncapture),
        });
        match first {
            Some(MoveKind::Unpromotion(_)) => {
                MoveKind::Unpromotion(self.take(|c| Officer::from_role(role(c)?)))
            }
            _ => first.unwrap_or(MoveKind::Normal),
        }
    }

    fn square(&mut self, expected: &'static str) -> Result<Square, ParseRetroUciError> {
        let file = self.take(File::from_char).ok_or_else(|| self.error(expected))?;
        let rank = self.take(Rank::from_char).ok_or_else(|| self.error("a rank (1-8)"))?;
        Ok(Square::from_coords(file, rank))
    }
}

impl UnMove {
    /// Reads retro-UCI: an optional prefix, the square where the piece stands, and the square that
    /// it goes back to.
    ///
    /// | Prefix | Example | Meaning |
    /// |---|---|---|
    /// | none | `f3g1` | The piece on f3 goes back to g1. |
    /// | `P` `N` `B` `R` `Q` | `Rf3g1` | It leaves an enemy rook on f3. |
    /// | `U` | `Uc8c7` | The piece on c8 goes back to c7 as a pawn. |
    /// | `UN` `UB` `UR` `UQ` | `UBc8b7` | It does so and leaves an enemy bishop on c8. |
    /// | `E` | `Eg6h5` | The pawn on g6 goes back to h5, and an enemy pawn comes back on g5. |
    ///
    /// Only the syntax is checked, so `Ua1h8` is read although no position allows it.
    ///
    /// # Errors
    ///
    /// Unless the whole text has this form, with no blanks around it.
    pub fn from_retro_uci(retro_uci: &str) -> Result<UnMove, ParseRetroUciError> {
        const FILE: &str = "a file (a-h)";
        let mut cursor = Cursor { text: retro_uci, offset: 0 };
        let kind = cursor.kind();
        let from = cursor.square(match kind {
            MoveKind::Normal => "a file (a-h) or one of E, U, P, N, B, R, Q",
            MoveKind::Unpromotion(None) => "a file (a-h) or one of N, B, R, Q",
            _ => FILE,
        })?;
        let to = cursor.square(FILE)?;
        match cursor.peek() {
            None => Ok(UnMove::new(from, to, kind)),
            Some(_) => Err(cursor.error("the end")),
        }
    }

    /// The text that [`UnMove::from_retro_uci`] reads. `Display` writes the same.
    pub fn to_retro_uci(&self) -> String {
        let mut text = String::with_capacity(6);
        if self.is_unpromotion() {
            text.push('U');
        }
        text.extend(match self.kind() {
            MoveKind::EnPassant => Some('E'),
            _ => self.uncapture().map(Role::upper_char),
        });
        let _ = write!(text, "{}{}", self.from, self.to);
        text
    }
}

impl FromStr for UnMove {
    type Err = ParseRetroUciError;

    fn from_str(text: &str) -> Result<UnMove, ParseRetroUciError> {
        UnMove::from_retro_uci(text)
    }
}

impl fmt::Display for UnMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.to_retro_uci())
    }
}
