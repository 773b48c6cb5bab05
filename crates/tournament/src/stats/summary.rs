//! All the figures of a match in one value.

use super::{Hypothesis, Model, Rating, Results, Sprt, Standing, Standings};

/// All the figures of some [`Standings`]. Under the feature `serde`, it serialises as the program's
/// `--json` does.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Summary {
    #[cfg_attr(feature = "serde", serde(flatten))]
    first: Figures,
    llr: Option<f64>,
    sprt: Option<Test>,
    ranking: Vec<Ranked>,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
struct Ranked {
    #[cfg_attr(feature = "serde", serde(flatten))]
    figures: Figures,
    group: usize,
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
    repeats: u64,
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
    /// The figures of the [`player`](Self::player), and the ranking of all. `None` if there is no
    /// player. `sprt` gets no verdict unless the player [is known](Self::is_player_known).
    pub fn summary(&self, sprt: Option<&Sprt>) -> Option<Summary> {
        let player = self.player()?;
        let tested = self.is_player_known().then_some(&player.results);
        let test = |sprt: &Sprt| {
            let (elo0, elo1) = sprt.elo_bounds();
            let (lower, upper) = sprt.llr_bounds();
            let accepted = tested.and_then(|results| sprt.accepted(results));
            Test { model: sprt.model(), elo0, elo1, lower, upper, accepted }
        };
        let ranked = |rating: Rating<'_>| {
            let mut figures = Figures::of(rating.player);
            // Each of two players has its lead over the other.
            if self.players().len() > 2 {
                (figures.elo, figures.elo_error) = (rating.elo, rating.elo_error);
            }
            Ranked { figures, group: rating.group }
        };
        let ranking: Vec<_> = self.ratings().into_iter().map(ranked).collect();
        Some(Summary {
            first: ranking.iter().find(|it| it.figures.name == player.name)?.figures.clone(),
            llr: sprt.zip(tested).map(|(sprt, results)| sprt.llr(results)),
            sprt: sprt.map(test),
            ranking,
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
            repeats: player.repeats,
            elo: finite(elo.map(|it| it.elo)),
            elo_error: finite(elo.map(|it| it.elo_error)),
            nelo: finite(elo.map(|it| it.nelo)),
            nelo_error: finite(elo.map(|it| it.nelo_error)),
            los: elo.map(|it| it.los),
        }
    }
}
