use std::str::FromStr;

use tabiya_pgn::shakmaty::{Color, KnownOutcome, Outcome};

use crate::FilterError;

/// How a game went for one player. An unfinished game is none of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PlayerOutcome {
    /// `win`
    Win,
    /// `draw`
    Draw,
    /// `loss`
    Loss,
}

impl PlayerOutcome {
    pub(crate) fn of(result: Outcome, side: Color) -> Option<PlayerOutcome> {
        Some(match result.known()? {
            KnownOutcome::Draw => PlayerOutcome::Draw,
            KnownOutcome::Decisive { winner } if winner == side => PlayerOutcome::Win,
            KnownOutcome::Decisive { .. } => PlayerOutcome::Loss,
        })
    }
}

impl FromStr for PlayerOutcome {
    type Err = FilterError;

    fn from_str(text: &str) -> Result<PlayerOutcome, FilterError> {
        match text.trim().to_ascii_lowercase().as_str() {
            "win" => Ok(PlayerOutcome::Win),
            "draw" => Ok(PlayerOutcome::Draw),
            "loss" => Ok(PlayerOutcome::Loss),
            _ => Err(FilterError::new("write win, draw or loss")),
        }
    }
}
