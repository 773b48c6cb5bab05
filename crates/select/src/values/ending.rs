use std::str::FromStr;

use tabiya_pgn::{GamePosition, Ply, Record, shakmaty::Position};

use crate::FilterError;

const FIFTY_MOVES_IN_PLIES: u32 = 100;
/// A position comes back after four plies at the soonest, and has to do so twice.
const SHORTEST_REPETITION: u32 = 8;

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
        match self {
            Ending::Checkmate => last.position().is_checkmate(),
            Ending::Stalemate => last.position().is_stalemate(),
            Ending::Repetition => stands_three_times(&last.position(), last.record()),
            Ending::FiftyMoves => {
                last.halfmoves() >= FIFTY_MOVES_IN_PLIES
                    && !last.position().legal_moves().is_empty()
            }
            Ending::Insufficient => last.position().is_insufficient_material(),
        }
    }
}

/// Few games get past the first test, so a second replay is cheaper than keeping the positions of
/// all. Keys would not do: a Polyglot key counts an en passant capture that is illegal.
fn stands_three_times(last: &GamePosition, record: &Record) -> bool {
    // In Crazyhouse a position can come back after a capture, which resets the count.
    if last.halfmoves() < SHORTEST_REPETITION && last.pockets().is_none() {
        return false;
    }
    record.replay().is_ok_and(|replay| replay.positions().filter(|it| it == last).count() >= 3)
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
