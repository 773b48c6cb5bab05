//! The errors of a group's ratings.
//!
//! Their variances are the diagonal of the inverse of the information matrix. That counts in the
//! doubt about each opponent, which adds up along a chain of players.

use super::{
    Meeting,
    fit::{UNIT, dot, expected, information},
};
use crate::stats::elo::DEVIATIONS_FOR_95;

/// The work grows with the cube of the players.
const MOST_PLAYERS: usize = 3000;

/// Half the width of each rating's 95% interval, around the group's mean.
pub(super) fn errors(elo: &[f64], meetings: &[Meeting]) -> Option<Vec<f64>> {
    let players = Some(elo.len()).filter(|&players| players <= MOST_PLAYERS)?;
    // Games say nothing of the mean, so the matrix has no inverse. Adding this to every entry gives
    // it one, which is too large by the same amount.
    let anchor = 1.0 / players as f64;
    let mut rows = Vec::from_iter((1..=players).map(|length| vec![anchor; length]));
    for meeting in meetings {
        let (weight, Meeting { first, second, .. }) = (information(meeting, elo), *meeting);
        rows[first][first] += weight;
        rows[second][second] += weight;
        rows[first.max(second)][first.min(second)] -= weight;
    }
    factor(&mut rows);
    let spread = spread(elo, meetings);
    let error = |player| {
        let variance = (inverse_diagonal(&rows, player) - anchor) * spread;
        DEVIATIONS_FOR_95 * UNIT * variance.sqrt()
    };
    Some((0..players).map(error).collect())
}

/// How much the results scatter, as a share of what they would with no draws. A few games show too
/// little scatter by chance, and because the ratings were fitted to them, so they count as more.
fn spread(elo: &[f64], meetings: &[Meeting]) -> f64 {
    let (mut seen, mut without_draws, mut games) = (1.0, 1.0, 0.0);
    for meeting in meetings {
        let score = expected(meeting, elo);
        let misses = [score, score - 0.5, score - 1.0].map(|miss| miss * miss);
        seen += dot(&meeting.results, &misses);
        without_draws += information(meeting, elo);
        games += meeting.games();
    }
    let spare_games = games - (elo.len() - 1) as f64;
    (seen / without_draws * games / spare_games).min(1.0)
}

/// Turns the lower half of a symmetric matrix into its Cholesky factor.
fn factor(rows: &mut [Vec<f64>]) {
    for index in 0..rows.len() {
        let (done, rest) = rows.split_at_mut(index);
        let row = &mut rest[0];
        for (column, earlier) in done.iter().enumerate() {
            row[column] = (row[column] - dot(&row[..column], &earlier[..column])) / earlier[column];
        }
        row[index] = (row[index] - dot(&row[..index], &row[..index])).sqrt();
    }
}

/// One entry on the diagonal of the inverse: the squared length of a column of the factor's inverse.
fn inverse_diagonal(factor: &[Vec<f64>], index: usize) -> f64 {
    let mut column = vec![1.0 / factor[index][index]];
    for (at, row) in factor.iter().enumerate().skip(index + 1) {
        column.push(-dot(&row[index..at], &column) / row[at]);
    }
    dot(&column, &column)
}
