//! What came of the positions that were as good as won or lost.

use super::{Results, figures::mean, side::Side};
use crate::Review;

/// The expected points from which a position is won, which is about 3.8 pawns.
pub(super) const WON: f64 = 0.8;

/// The finished games in which a player had a won position, or those with a lost one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "json", derive(serde::Serialize))]
#[non_exhaustive]
pub struct DecidedGames {
    /// How they ended.
    #[cfg_attr(feature = "json", serde(flatten))]
    pub results: Results,
    /// How many of 100 were converted into a win, or else saved by a draw or a win.
    pub percent: Option<f64>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Decided {
    won: Results,
    lost: Results,
}

impl Decided {
    pub(super) fn add(&mut self, side: Side<'_>, review: &Review) {
        if side.points().is_none() {
            return;
        }
        if first_won(side, review).is_some() {
            self.won.add(side);
        }
        if first_won(Side { color: !side.color, ..side }, review).is_some() {
            self.lost.add(side);
        }
    }

    pub(super) fn won(&self) -> DecidedGames {
        let results = self.won;
        DecidedGames { results, percent: mean(100.0 * results.wins as f64, results.games) }
    }

    pub(super) fn lost(&self) -> DecidedGames {
        let (results, saved) = (self.lost, self.lost.wins + self.lost.draws);
        DecidedGames { results, percent: mean(100.0 * saved as f64, results.games) }
    }
}

/// The index of the first move after which a side's position is won.
pub(super) fn first_won(side: Side<'_>, review: &Review) -> Option<usize> {
    review.moves.iter().position(|mv| mv.score.is_some_and(|score| side.expects(score) >= WON))
}
