//! Moves as people type them, outside a file.

use std::str::FromStr;

use super::{rules::parse_move, spelling};
use crate::{MoveToken, ParseValueError};

impl FromStr for MoveToken {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<MoveToken, ParseValueError> {
        let token = parse_move(text).map(|(token, _)| token);
        token.ok_or_else(|| ParseValueError::new("a move", text))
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
        let words = words.filter(|word| !word.is_empty());
        let line: Vec<_> = words.map(|word| Ok((word, word.parse()?))).collect::<Result<_, _>>()?;
        let has_small_pieces = line.iter().any(|&(word, it)| spelling::has_small_piece(word, it));
        let meant = |(word, token): (&str, MoveToken)| match has_small_pieces {
            true => spelling::with_small_pieces(word, token),
            false => token,
        };
        Ok(line.into_iter().map(meant).collect())
    }
}

fn without_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.starts_with(['.', '…']) { rest.trim_start_matches(['.', '…']) } else { word }
}
