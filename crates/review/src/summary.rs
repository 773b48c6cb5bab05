//! One player's game in figures.

use std::ops::Range;

use shakmaty::Color;
use tabiya_uci_analysis::WhiteScore;

use crate::{Judgement, Mark, Review, ReviewedMove, win_percent};

/// How one side played, from [`Review::summary`]. Lichess shows both averages rounded.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Summary {
    /// How many of its moves were judged.
    pub moves: usize,
    /// From 0 to 100. `None` unless both sides have a judged move.
    pub accuracy: Option<f64>,
    /// The average centipawn loss. `None` if this side has no judged move.
    pub acpl: Option<f64>,
    /// How many moves have `?!`.
    pub inaccuracies: usize,
    /// How many have `?`.
    pub mistakes: usize,
    /// How many have `??`.
    pub blunders: usize,
}

impl Review {
    /// One side's accuracy, average loss and marks.
    pub fn summary(&self, side: Color) -> Summary {
        self.summary_of(side, 0..self.moves.len())
    }

    /// The same for some of the [`moves`](Review::moves), such as those of
    /// [a phase](crate::GameContext::plies). They start from the score of the move before them.
    pub fn summary_of(&self, side: Color, plies: Range<usize>) -> Summary {
        let start = self.score_before(plies.start);
        let moves =
            self.moves.get(plies.start..plies.end.min(self.moves.len())).unwrap_or_default();
        let own = moves.iter().filter(|mv| mv.mover == side);
        let judged: Vec<Judgement> = own.filter_map(|mv| mv.judgement).collect();
        Summary::of(&judged, accuracy(start, moves, !side).and(accuracy(start, moves, side)))
    }
}

impl Summary {
    pub(crate) fn of(judged: &[Judgement], accuracy: Option<f64>) -> Summary {
        let count = |mark| judged.iter().filter(|judgement| judgement.mark == Some(mark)).count();
        let loss: f64 = judged.iter().map(|judgement| f64::from(judgement.loss)).sum();
        Summary {
            moves: judged.len(),
            accuracy,
            acpl: (!judged.is_empty()).then(|| loss / judged.len() as f64),
            inaccuracies: count(Mark::Inaccuracy),
            mistakes: count(Mark::Mistake),
            blunders: count(Mark::Blunder),
        }
    }
}

/// The mean of two means: one that weighs sharp stretches more, and the harmonic one, in which a
/// single bad move counts for much.
fn accuracy(start: Option<WhiteScore>, moves: &[ReviewedMove], side: Color) -> Option<f64> {
    let moves = &moves[..=moves.iter().rposition(|mv| mv.score.is_some())?];
    let scores = [start].into_iter().chain(moves.iter().map(|mv| mv.score));
    let wins: Vec<Option<f64>> = scores.map(|score| score.map(win_percent)).collect();
    let window_len = (moves.len() / 10).clamp(2, 8);
    let (mut weighted, mut weights, mut inverses, mut count) = (0.0, 0.0, 0.0, 0.0);
    for (index, mv) in moves.iter().enumerate().filter(|(_, mv)| mv.mover == side) {
        // The window ends with the score after this move, unless the game is still too young.
        let first = (index + 2).saturating_sub(window_len);
        let window: Option<Vec<_>> = wins[first..first + window_len].iter().copied().collect();
        let Some((judgement, window)) = mv.judgement.zip(window) else { continue };
        let weight = deviation(&window).clamp(0.5, 12.0);
        weighted += weight * judgement.accuracy;
        weights += weight;
        inverses += judgement.accuracy.max(1.0).recip();
        count += 1.0;
    }
    (count > 0.0).then(|| f64::midpoint(weighted / weights, count / inverses).min(100.0))
}

/// The population standard deviation.
fn deviation(values: &[f64]) -> f64 {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / count).sqrt()
}
