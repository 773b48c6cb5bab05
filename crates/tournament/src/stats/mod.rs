//! Elo and the sequential test, from counts of results. Nothing here knows of engines.

mod elo;
mod encounter;
mod likelihood;
mod order;
mod pairing;
mod rating;
mod results;
mod sprt;
mod standings;
mod summary;

use std::f64::consts::LN_10;

#[cfg(feature = "play")]
pub(crate) use self::encounter::ID_TAG;
pub use self::{
    elo::Elo,
    encounter::Encounter,
    rating::Rating,
    results::Results,
    sprt::{Hypothesis, Model, Sprt, SprtError},
    standings::{Standing, Standings, UnknownPlayer},
    summary::Summary,
};

/// Normalised Elo is a game's lead over an even score, in standard deviations, times this. The
/// factor makes it agree with ordinary Elo in a close match without draws.
const NELO_PER_DEVIATION: f64 = 800.0 / LN_10;

/// One possible score of a game or a pair, from 0 to 1, with its share of all of them.
#[derive(Clone, Copy, Debug)]
struct Bin {
    score: f64,
    share: f64,
}

/// Counts of evenly spaced scores, from the worst to the best, as shares of their total.
fn bins(counts: &[f64]) -> Vec<Bin> {
    let total: f64 = counts.iter().sum();
    let best = (counts.len() - 1) as f64;
    let bin = |(index, count)| Bin { score: index as f64 / best, share: count / total };
    counts.iter().enumerate().map(bin).collect()
}

fn mean_and_deviation(bins: &[Bin]) -> (f64, f64) {
    let mean: f64 = bins.iter().map(|bin| bin.share * bin.score).sum();
    let variance: f64 = bins.iter().map(|bin| bin.share * (bin.score - mean).powi(2)).sum();
    (mean, variance.sqrt())
}
