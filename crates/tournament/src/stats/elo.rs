//! A lead in Elo, with its error.

use std::f64::consts::SQRT_2;

use super::{NELO_PER_DEVIATION, bins, mean_and_deviation, results::Sample};

/// 95% of a normal distribution lie within this many standard deviations of its mean.
pub(super) const DEVIATIONS_FOR_95: f64 = 1.959_963_984_540_054;
/// Fewer pairs or games than this say nothing of how much results scatter.
const LEAST_SAMPLE: f64 = 4.0;

/// How much stronger a player is than its opponents.
///
/// A figure that the results put no bound on is infinite, as after nothing but wins. So are the
/// errors of fewer than four results, and of results that are all alike. None is NaN.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Elo {
    /// The lead in ordinary, logistic Elo.
    pub elo: f64,
    /// Half the width of its 95% interval.
    pub elo_error: f64,
    /// The lead in normalised Elo, which compares across books and time controls: the same lead
    /// always takes the same number of games to show.
    pub nelo: f64,
    /// Half the width of its 95% interval.
    pub nelo_error: f64,
    /// The likelihood of superiority, from 0 to 1.
    pub los: f64,
}

impl Elo {
    pub(super) fn of(sample: &Sample) -> Self {
        let size: f64 = sample.counts.iter().sum();
        let (mean, deviation) = mean_and_deviation(&bins(&sample.counts));
        // Nothing but draws would give zero over zero.
        let lead_in_deviations = if mean == 0.5 { 0.0 } else { (mean - 0.5) / deviation };

        let margin = DEVIATIONS_FOR_95 * deviation / size.sqrt();
        let (low, high) = (elo_of_score(mean - margin), elo_of_score(mean + margin));
        let shows_scatter = size >= LEAST_SAMPLE && deviation > 0.0;
        let is_bounded = shows_scatter && low.is_finite() && high.is_finite();
        let nelo_scale = NELO_PER_DEVIATION / sample.games_each.sqrt();
        let nelo_error = DEVIATIONS_FOR_95 / size.sqrt() * nelo_scale;
        let los = (1.0 + libm::erf(lead_in_deviations * size.sqrt() / SQRT_2)) / 2.0;
        let doubt = least_doubt(sample);
        Self {
            elo: elo_of_score(mean),
            elo_error: if is_bounded { (high - low) / 2.0 } else { f64::INFINITY },
            nelo: lead_in_deviations * nelo_scale,
            nelo_error: if shows_scatter { nelo_error } else { f64::INFINITY },
            los: los.clamp(doubt, 1.0 - doubt),
        }
    }
}

/// The normal curve is too sure of a few results. Even if all that are not level went one way, this
/// chance remains that the other player is the better: a quarter after one, an eighth after two.
fn least_doubt(sample: &Sample) -> f64 {
    let level = sample.counts[sample.counts.len() / 2];
    let uneven = sample.counts.iter().sum::<f64>() - level;
    0.5_f64.powf(uneven + 1.0)
}

fn elo_of_score(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    400.0 * (score / (1.0 - score)).log10()
}

/// The score that a lead of `elo` is expected to bring.
pub(super) fn score_of_elo(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}
