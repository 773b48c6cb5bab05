use std::str::FromStr;

use tabiya_pgn::{GameOver, Ply};

use crate::FilterError;

/// What the last position of the main line is, whatever the result or the tags say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// `checkmate`
    Checkmate,
    /// `stalemate`
    Stalemate,
    /// `repetition`: it stands for the third time or more.
    Repetition,
    /// `fifty-moves`: each side has made fifty moves with no capture or pawn move, and it is
    /// neither checkmate nor stalemate.
    FiftyMoves,
    /// `insufficient`: neither side has the material to mate.
    Insufficient,
}

impl Ending {
    /// `last` is the ply at which the main line ends.
    pub(crate) fn fits(self, last: &Ply<'_>) -> bool {
        last.ends_by(match self {
            Ending::Checkmate => GameOver::Checkmate,
            Ending::Stalemate => GameOver::Stalemate,
            Ending::Repetition => GameOver::Repetition,
            Ending::FiftyMoves => GameOver::FiftyMoves,
            Ending::Insufficient => GameOver::InsufficientMaterial,
        })
    }
}

impl FromStr for Ending {
    type Err = FilterError;

    fn from_str(text: &str) -> Result<Ending, FilterError> {
        match text.trim().to_ascii_lowercase().replace('_', "-").as_str() {
            "checkmate" => Ok(Ending::Checkmate),
            "stalemate" => Ok(Ending::Stalemate),
            "repetition" => Ok(Ending::Repetition),
            "fifty-moves" => Ok(Ending::FiftyMoves),
            "insufficient" => Ok(Ending::Insufficient),
            _ => Err(FilterError::new(
                "write checkmate, stalemate, repetition, fifty-moves or insufficient",
            )),
        }
    }
}
