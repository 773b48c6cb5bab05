//! Moves as people type them, outside a file.

use std::str::FromStr;

use super::parse_move;
use crate::{MoveToken, ParseValueError};

impl FromStr for MoveToken {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<MoveToken, ParseValueError> {
        parse_move(text).ok_or_else(|| ParseValueError::new("a move", text))
    }
}

impl MoveToken {
    /// The moves of a line as someone would type or paste it, in any spelling that a file may have.
    /// Move numbers, commas and marks such as `!?` are passed over.
    ///
    /// ```
    /// let line = tabiya_pgn::MoveToken::parse_line("1.e4 c7-c5, 2. g1f3!")?;
    /// assert_eq!(line.len(), 3);
    /// # Ok::<(), tabiya_pgn::ParseValueError>(())
    /// ```
    ///
    /// # Errors
    /// If a word is no move.
    pub fn parse_line(text: &str) -> Result<Vec<MoveToken>, ParseValueError> {
        let words = text.split(|c: char| c.is_whitespace() || c == ',');
        let words = words.map(|word| without_number(word).trim_end_matches(['!', '?']));
        words.filter(|word| !word.is_empty()).map(str::parse).collect()
    }
}

fn without_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.starts_with(['.', '…']) { rest.trim_start_matches(['.', '…']) } else { word }
}
