//! The engine's best moves in a position, and how they compare.

use shakmaty::{Color, san::SanPlus};
use tabiya_uci_analysis::WhiteScore;

/// A move this close to the best, in points of winning chances, is as good. It is well above 2 and
/// well below 10, so that the error of a search moves few across either.
const AS_GOOD: f64 = 4.0;
const PLAYABLE: f64 = 10.0;

/// One of the engine's best moves in a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Choice {
    /// The move.
    pub san: SanPlus,
    /// Its score, from the search that compared these moves. A mate counts this move too.
    pub score: WhiteScore,
}

/// How a [`Choice`] compares with the best move. Worse is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Grade {
    /// As good as the best: within 4 points of winning chances.
    Best,
    /// Less than 10 points below it.
    Playable,
    /// 10 points or more below it.
    Worse,
}

impl Choice {
    /// The points of winning chances by which it falls short of `best`.
    pub(crate) fn gap(&self, best: &Choice, mover: Color) -> f64 {
        best.score.win_percent(mover) - self.score.win_percent(mover)
    }

    pub(crate) fn grade(&self, best: &Choice, mover: Color) -> Grade {
        match self.gap(best, mover) {
            ..=AS_GOOD => Grade::Best,
            ..PLAYABLE => Grade::Playable,
            _ => Grade::Worse,
        }
    }
}
