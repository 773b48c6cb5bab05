//! The sequential probability ratio test.

use std::{fmt, str::FromStr};

use super::{NELO_PER_DEVIATION, Results, bins, elo::score_of_elo, likelihood};

const DEFAULT_ERROR: f64 = 0.05;
const LARGEST_BOUND: f64 = 1000.0;
/// Stands in for a count of zero, since any result must stay possible.
const EMPTY_COUNT: f64 = 0.001;

/// A test that decides, in as few games as it can, whether a player leads by `elo0` or by `elo1`.
///
/// It is the generalised test, with the draw rate found by maximum likelihood, as Fishtest and
/// fastchess run it. It parses from `0,5`.
///
/// ```
/// use tabiya_tournament::{Hypothesis, Results, Sprt};
///
/// let (sprt, results) = (Sprt::new(0.0, 5.0)?, Results::from_pairs([50, 287, 610, 387, 73]));
/// assert_eq!(format!("{:.2}", sprt.llr(&results)), "2.97");
/// assert_eq!(sprt.accepted(&results), Some(Hypothesis::H1));
/// # Ok::<(), tabiya_tournament::SprtError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    elo0: f64,
    elo1: f64,
    alpha: f64,
    beta: f64,
    model: Model,
}

/// The kind of Elo in which an [`Sprt`] has its bounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Model {
    /// Normalised Elo. The length of a test then does not depend on the book or the draw rate.
    #[default]
    Normalized,
    /// Ordinary Elo.
    Logistic,
}

/// What an [`Sprt`] ends by accepting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Hypothesis {
    /// The lead is `elo0` rather than `elo1`: the change has failed.
    H0,
    /// The lead is `elo1` rather than `elo0`: the change has passed.
    H1,
}

/// Settings that make no [`Sprt`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SprtError(&'static str);

impl Sprt {
    /// A test between two leads in normalised Elo, which errs 5% of the time at either.
    ///
    /// # Errors
    /// Unless `elo0` is below `elo1`, and both are within ±1000.
    pub fn new(elo0: f64, elo1: f64) -> Result<Self, SprtError> {
        if !(-LARGEST_BOUND <= elo0 && elo0 < elo1 && elo1 <= LARGEST_BOUND) {
            return Err(SprtError("the first bound must be below the second, both within ±1000"));
        }
        Ok(Self { elo0, elo1, alpha: DEFAULT_ERROR, beta: DEFAULT_ERROR, model: Model::default() })
    }

    /// Sets how often a lead of `elo0` may pass (`alpha`), and one of `elo1` may fail (`beta`).
    ///
    /// # Errors
    /// Unless both are above 0, and together below 1.
    pub fn with_errors(self, alpha: f64, beta: f64) -> Result<Self, SprtError> {
        if !(alpha > 0.0 && beta > 0.0 && alpha + beta < 1.0) {
            return Err(SprtError("alpha and beta must be above 0, and together below 1"));
        }
        Ok(Self { alpha, beta, ..self })
    }

    /// Sets the kind of Elo that the bounds are in.
    #[must_use]
    pub fn with_model(self, model: Model) -> Self {
        Self { model, ..self }
    }

    /// `elo0` and `elo1`.
    pub fn elo_bounds(&self) -> (f64, f64) {
        (self.elo0, self.elo1)
    }

    /// The kind of Elo that those are in.
    pub fn model(&self) -> Model {
        self.model
    }

    /// The test ends when the [`llr`](Self::llr) falls to the first or rises to the second.
    pub fn llr_bounds(&self) -> (f64, f64) {
        ((self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln())
    }

    /// The log-likelihood ratio: how much better `elo1` explains the results than `elo0` does.
    pub fn llr(&self, results: &Results) -> f64 {
        let Some(sample) = results.sample() else { return 0.0 };
        let counts: Vec<f64> = sample.counts.iter().map(|count| count.max(EMPTY_COUNT)).collect();
        let observed = bins(&counts);
        let [under_h0, under_h1] = [self.elo0, self.elo1].map(|elo| match self.model {
            Model::Logistic => likelihood::with_mean(&observed, score_of_elo(elo)),
            Model::Normalized => {
                let deviations = elo / NELO_PER_DEVIATION * sample.games_each.sqrt();
                likelihood::with_lead(&observed, deviations)
            }
        });
        let ratios = under_h1.iter().zip(&under_h0).map(|(h1, h0)| (h1.share / h0.share).ln());
        ratios.zip(&counts).map(|(ratio, count)| ratio * count).sum()
    }

    /// The outcome of the test, or `None` while it must go on.
    pub fn accepted(&self, results: &Results) -> Option<Hypothesis> {
        let (lower, upper) = self.llr_bounds();
        match self.llr(results) {
            llr if llr <= lower => Some(Hypothesis::H0),
            llr if llr >= upper => Some(Hypothesis::H1),
            _ => None,
        }
    }
}

impl FromStr for Sprt {
    type Err = SprtError;

    fn from_str(text: &str) -> Result<Self, SprtError> {
        let number = |text: &str| text.trim_matches([' ', '[', ']']).parse().ok();
        let bounds = text.split_once(',').and_then(|(elo0, elo1)| number(elo0).zip(number(elo1)));
        let (elo0, elo1) = bounds.ok_or(SprtError("write two bounds in Elo, such as 0,5"))?;
        Self::new(elo0, elo1)
    }
}

impl FromStr for Model {
    type Err = SprtError;

    fn from_str(text: &str) -> Result<Self, SprtError> {
        match text {
            "normalized" | "normalised" => Ok(Self::Normalized),
            "logistic" => Ok(Self::Logistic),
            _ => Err(SprtError("write normalized or logistic")),
        }
    }
}

impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Normalized => "normalized",
            Self::Logistic => "logistic",
        })
    }
}
