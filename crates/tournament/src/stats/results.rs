//! One player's results.

use super::Elo;

/// One player's results, game by game and pair by pair.
///
/// A pair is two games from one opening, with the colours swapped. Much of the opening's bias
/// cancels within it, so pairs give a truer error than single games do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Results {
    /// The games won, in pairs or not.
    pub wins: u64,
    /// The games drawn.
    pub draws: u64,
    /// The games lost.
    pub losses: u64,
    /// How many pairs brought 0, ½, 1, 1½ and 2 points: the pentanomial counts.
    #[doc(alias = "pentanomial")]
    pub pairs: [u64; 5],
}

/// The counts that the figures rest on.
pub(super) struct Sample {
    /// From the worst score to the best.
    pub(super) counts: Vec<f64>,
    /// 1, or 2 for pairs.
    pub(super) games_each: f64,
}

impl Results {
    /// Results of which only the pairs are known, from two losses to two wins.
    pub const fn from_pairs(pairs: [u64; 5]) -> Self {
        Self { wins: 0, draws: 0, losses: 0, pairs }
    }

    /// The wins, draws and losses together.
    pub fn games(&self) -> u64 {
        self.wins.saturating_add(self.draws).saturating_add(self.losses)
    }

    /// One for each win, and a half for each draw.
    pub fn points(&self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// How many games are in pairs.
    pub fn paired_games(&self) -> u64 {
        self.pairs.iter().fold(0, |sum, pairs| pairs.saturating_mul(2).saturating_add(sum))
    }

    /// Whether Elo and the SPRT rest on the pairs, and so leave out the other games. They do when
    /// at least half of the games are in pairs.
    pub fn uses_pairs(&self) -> bool {
        self.paired_games() > 0 && self.paired_games() >= self.games().div_ceil(2)
    }

    /// The player's lead over its opponents, once there is a result.
    pub fn elo(&self) -> Option<Elo> {
        self.sample().map(|sample| Elo::of(&sample))
    }

    pub(super) fn sample(&self) -> Option<Sample> {
        let sample = |counts: &[u64], games_each| Sample {
            counts: counts.iter().map(|&count| count as f64).collect(),
            games_each,
        };
        if self.uses_pairs() {
            return Some(sample(&self.pairs, 2.0));
        }
        (self.games() > 0).then(|| sample(&[self.losses, self.draws, self.wins], 1.0))
    }
}
