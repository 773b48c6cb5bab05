//! The ratings of one group, by maximum likelihood.
//!
//! At the best fit, every player has exactly the points that its rating expects. Newton's method
//! gets there in a few steps. Each step is a linear system with one term for each meeting, which
//! conjugate gradients solve with no matrix, so that the work grows only with the games.

use std::f64::consts::LN_10;

use super::Meeting;
use crate::stats::elo::score_of_elo;

/// The logistic curve's own unit, in Elo.
pub(super) const UNIT: f64 = 400.0 / LN_10;
/// Newton's method can overshoot, so no step changes a difference by more Elo than this.
const LONGEST_STEP: f64 = UNIT;
const CLOSE_ENOUGH: f64 = 1e-5;
const MOST_STEPS: usize = 200;
/// The share of its first error, squared, that a step's solution may leave.
const LEFT_OVER: f64 = 1e-10;

/// The ratings have the mean 0.
pub(super) fn elo(players: usize, meetings: &[Meeting]) -> Vec<f64> {
    let mut elo = vec![0.0; players];
    for _ in 0..MOST_STEPS {
        let mut surplus = vec![0.0; players];
        for meeting in meetings {
            let points = meeting.points() - meeting.games() * expected(meeting, &elo);
            surplus[meeting.first] += points * UNIT;
            surplus[meeting.second] -= points * UNIT;
        }
        // Only rounding keeps the sum from zero, but the system has no solution unless it is.
        center(&mut surplus);
        let weights = Vec::from_iter(meetings.iter().map(|meeting| information(meeting, &elo)));
        let step = solve(meetings, &weights, surplus);
        let changes = meetings.iter().map(|it| (step[it.first] - step[it.second]).abs());
        let longest = changes.fold(0.0, f64::max);
        add_scaled(&mut elo, (LONGEST_STEP / longest).min(1.0), &step);
        if longest < CLOSE_ENOUGH {
            break;
        }
    }
    center(&mut elo);
    elo
}

/// The first player's expected score in one game.
pub(super) fn expected(meeting: &Meeting, elo: &[f64]) -> f64 {
    score_of_elo(elo[meeting.first] - elo[meeting.second])
}

/// How fast the first player's expected points grow with its lead, in the curve's own unit.
pub(super) fn information(meeting: &Meeting, elo: &[f64]) -> f64 {
    let score = expected(meeting, elo);
    (meeting.games() * score * (1.0 - score)).max(f64::EPSILON)
}

/// The change of ratings that would raise each player's expected points by what is `missing`.
fn solve(meetings: &[Meeting], weights: &[f64], mut missing: Vec<f64>) -> Vec<f64> {
    let players = missing.len();
    let mut totals = vec![0.0; players];
    for (meeting, weight) in meetings.iter().zip(weights) {
        totals[meeting.first] += weight;
        totals[meeting.second] += weight;
    }
    // What each player would change by if it were the only one to change.
    let alone = |missing: &[f64]| Vec::from_iter(missing.iter().zip(&totals).map(|(m, t)| m / t));

    let (mut change, mut direction) = (vec![0.0; players], alone(&missing));
    let mut error = dot(&missing, &direction);
    let goal = (error * LEFT_OVER).max(f64::EPSILON.powi(2));
    for _ in 0..players {
        if error <= goal {
            break;
        }
        let mut effect = vec![0.0; players];
        for (meeting, weight) in meetings.iter().zip(weights) {
            let gain = weight * (direction[meeting.first] - direction[meeting.second]);
            effect[meeting.first] += gain;
            effect[meeting.second] -= gain;
        }
        let length = error / dot(&direction, &effect);
        add_scaled(&mut change, length, &direction);
        add_scaled(&mut missing, -length, &effect);
        let mut next = alone(&missing);
        let next_error = dot(&missing, &next);
        add_scaled(&mut next, next_error / error, &direction);
        (direction, error) = (next, next_error);
    }
    change
}

fn center(values: &mut [f64]) {
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    values.iter_mut().for_each(|value| *value -= mean);
}

fn add_scaled(values: &mut [f64], factor: f64, added: &[f64]) {
    values.iter_mut().zip(added).for_each(|(value, added)| *value += factor * added);
}

/// Of two slices of one length. It keeps several sums, so that they can share a vector register.
pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    const LANES: usize = 8;
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
    let mut sums = [0.0; LANES];
    for (a, b) in a.iter().zip(b) {
        for lane in 0..LANES {
            sums[lane] += a[lane] * b[lane];
        }
    }
    sums.iter().sum::<f64>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f64>()
}
