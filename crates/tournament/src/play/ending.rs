//! How a game ends.

use std::{fmt, time::Duration};

use tabiya_pgn::shakmaty::Color;
use tabiya_uci_client::{Fault, FaultKind, analysis::GameOver};

/// Why a game ended. It displays as the game's last comment has it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// By the rules of chess.
    Rules(GameOver),
    /// By the engines' scores.
    Adjudication,
    /// By the endgame tables.
    Tablebases,
    /// It reached the greatest number of moves.
    MaxMoves,
    /// A side ran out of time. That is a draw if the other has too little to mate with.
    #[non_exhaustive]
    Time {
        /// Who ran out.
        side: Color,
        /// By how much.
        late: Duration,
    },
    /// An engine crashed, stalled, played an illegal move or failed in another way.
    #[non_exhaustive]
    Fault {
        /// Whose engine it was.
        side: Color,
        /// What it did.
        fault: Fault,
    },
}

impl Ending {
    /// The side whose engine failed or ran out of time.
    pub fn forfeited_by(&self) -> Option<Color> {
        match *self {
            Self::Time { side, .. } | Self::Fault { side, .. } => Some(side),
            _ => None,
        }
    }

    /// The game's `Termination` tag, in the words that fastchess and Cute Chess use.
    pub(crate) fn termination(&self) -> &'static str {
        match self {
            Self::Rules(_) => "normal",
            Self::Adjudication | Self::Tablebases | Self::MaxMoves => "adjudication",
            Self::Time { .. } => "time forfeit",
            Self::Fault { fault, .. } => match fault.kind {
                FaultKind::IllegalMove => "illegal move",
                FaultKind::Stalled => "stalled connection",
                _ => "abandoned",
            },
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |side: &Color| side.fold_wb("White", "Black");
        match self {
            Self::Rules(GameOver::Checkmate) => f.write_str("Checkmate"),
            Self::Rules(rule) => write!(f, "Draw by {rule}"),
            Self::Adjudication => f.write_str("Adjudicated by the scores"),
            Self::Tablebases => f.write_str("Adjudicated by the tablebases"),
            Self::MaxMoves => f.write_str("Adjudicated at the move limit"),
            Self::Time { side, late } => {
                write!(f, "{} forfeits on time, {} ms late", name(side), late.as_millis())
            }
            Self::Fault { side, fault } => {
                let deed = match fault.kind {
                    FaultKind::Died => "crashed",
                    _ => "failed",
                };
                write!(f, "{}'s engine {deed}: {fault}", name(side))
            }
        }
    }
}
