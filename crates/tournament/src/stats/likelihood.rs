//! Of all the distributions that fit a hypothesis, the one that makes the results most likely.
//!
//! A hypothesis fixes one number, such as the mean score, and leaves the draw rate open. Say that it
//! asks for some function `f` of the score to have the mean 0. By Lagrange's method, the most likely
//! distribution then divides each observed share by `1 + x f(score)`, for the one `x` that meets
//! the condition.

use super::{Bin, mean_and_deviation};

const MOST_STEPS: usize = 100;
const CLOSE_ENOUGH: f64 = 1e-12;

/// The most likely distribution with this mean score.
pub(super) fn with_mean(observed: &[Bin], mean: f64) -> Vec<Bin> {
    with_zero_mean(observed, |score| score - mean)
}

/// The most likely distribution whose mean is this many of its own standard deviations above ½.
///
/// That condition is not linear in the shares. So it is replaced by its tangent at a guess, and the
/// answer to that is the next guess.
pub(super) fn with_lead(observed: &[Bin], deviations: f64) -> Vec<Bin> {
    let mut guess = first_guess(observed, deviations);
    for _ in 0..MOST_STEPS {
        let (mean, deviation) = mean_and_deviation(&guess);
        let next = with_zero_mean(observed, |score| {
            let distance = (score - mean) / deviation;
            score - 0.5 - deviations * deviation * (1.0 + distance.powi(2)) / 2.0
        });
        let change: f64 = next.iter().zip(&guess).map(|(a, b)| (a.share - b.share).abs()).sum();
        if !change.is_finite() {
            break;
        }
        guess = next;
        if change < CLOSE_ENOUGH.sqrt() {
            break;
        }
    }
    guess
}

/// Only wins and losses, in the proportion that gives the lead. Its tangent takes both signs.
fn first_guess(observed: &[Bin], deviations: f64) -> Vec<Bin> {
    let wins = (1.0 + deviations / deviations.hypot(1.0)) / 2.0;
    let share = |score| match score {
        0.0 => 1.0 - wins,
        1.0 => wins,
        _ => 0.0,
    };
    observed.iter().map(|bin| Bin { score: bin.score, share: share(bin.score) }).collect()
}

fn with_zero_mean(observed: &[Bin], f: impl Fn(f64) -> f64) -> Vec<Bin> {
    let values: Vec<f64> = observed.iter().map(|bin| f(bin.score)).collect();
    // Between these two every share stays positive, and the mean of `f` falls from +∞ to −∞.
    let mut low = -1.0 / values.iter().copied().fold(f64::MIN, f64::max);
    let mut high = -1.0 / values.iter().copied().fold(f64::MAX, f64::min);
    let mut x = 0.0;
    for _ in 0..MOST_STEPS {
        let (mut mean, mut steepness) = (0.0, 0.0);
        for (bin, value) in observed.iter().zip(&values) {
            let term = value / (1.0 + x * value);
            mean += bin.share * term;
            steepness += bin.share * term * term;
        }
        if mean.abs() < CLOSE_ENOUGH {
            break;
        }
        *(if mean > 0.0 { &mut low } else { &mut high }) = x;
        // Newton's step, or else bisection if that would leave the interval.
        let newton = x + mean / steepness;
        x = if low < newton && newton < high { newton } else { low.midpoint(high) };
    }
    let adjust = |(bin, value): (&Bin, &f64)| Bin { share: bin.share / (1.0 + x * value), ..*bin };
    observed.iter().zip(&values).map(adjust).collect()
}
