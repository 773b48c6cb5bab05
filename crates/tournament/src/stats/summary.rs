//! All the figures of a match in one value.

use super::{Hypothesis, Model, Results, Sprt, Standing, Standings};

/// All the figures of some [`Standings`]. Under the feature `serde`, it serialises as the program's
/// `--json` does.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Summary {
    #[cfg_attr(feature = "serde", serde(flatten))]
    first: Figures,
    llr: Option<f64>,
    sprt: Option<Test>,
    ranking: Vec<Figures>,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
struct Figures {
    name: String,
    games: u64,
    points: f64,
    #[cfg_attr(feature = "serde", serde(flatten))]
    results: Results,
    forfeits: u64,
    elo: Option<f64>,
    elo_error: Option<f64>,
    nelo: Option<f64>,
    nelo_error: Option<f64>,
    los: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
struct Test {
    model: Model,
    elo0: f64,
    elo1: f64,
    lower: f64,
    upper: f64,
    accepted: Option<Hypothesis>,
}

impl Standings {
    /// The figures of the first player, with `sprt` if one is given, and the ranking of all. `None`
    /// if there is no player.
    pub fn summary(&self, sprt: Option<&Sprt>) -> Option<Summary> {
        let first = self.players().first()?;
        let test = |sprt: &Sprt| {
            let (elo0, elo1) = sprt.elo_bounds();
            let (lower, upper) = sprt.llr_bounds();
            let accepted = sprt.accepted(&first.results);
            Test { model: sprt.model(), elo0, elo1, lower, upper, accepted }
        };
        Some(Summary {
            first: Figures::of(first),
            llr: sprt.map(|sprt| sprt.llr(&first.results)),
            sprt: sprt.map(test),
            ranking: self.ranking().into_iter().map(Figures::of).collect(),
        })
    }
}

impl Figures {
    fn of(player: &Standing) -> Self {
        let (results, elo) = (player.results, player.results.elo());
        let finite = |figure: Option<f64>| figure.filter(|figure| figure.is_finite());
        Self {
            name: player.name.clone(),
            games: results.games(),
            points: results.points(),
            results,
            forfeits: player.forfeits,
            elo: finite(elo.map(|it| it.elo)),
            elo_error: finite(elo.map(|it| it.elo_error)),
            nelo: finite(elo.map(|it| it.nelo)),
            nelo_error: finite(elo.map(|it| it.nelo_error)),
            los: elo.map(|it| it.los),
        }
    }
}
