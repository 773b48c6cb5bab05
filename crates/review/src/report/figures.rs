//! Results and accuracy, summed over games.

use shakmaty::{Color, KnownOutcome, Outcome};

use super::side::Side;
use crate::Summary;

/// How some of a player's games ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "json", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Results {
    /// The games, unfinished ones included.
    pub games: u64,
    /// Those that the player won.
    pub wins: u64,
    /// Those that were drawn.
    pub draws: u64,
    /// Those that the player lost.
    pub losses: u64,
}

impl Results {
    /// The share of the points in the finished games, from 0 to 100.
    pub fn score(&self) -> Option<f64> {
        mean(100.0 * (self.wins as f64 + self.draws as f64 / 2.0), self.finished())
    }

    pub(super) fn finished(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    fn of_game(result: Outcome, side: Color) -> Results {
        let won_by = |winner| u64::from(result == KnownOutcome::Decisive { winner }.into());
        let draws = u64::from(result == KnownOutcome::Draw.into());
        Results { games: 1, wins: won_by(side), draws, losses: won_by(!side) }
    }

    pub(super) fn add(&mut self, side: Side<'_>) {
        *self = self.with(&Results::of_game(side.game.result(), side.color));
    }

    pub(super) fn with(&self, other: &Results) -> Results {
        self.join(other, |ours, theirs| ours + theirs)
    }

    /// `part` must be some of these games.
    pub(super) fn without(&self, part: &Results) -> Results {
        self.join(part, |ours, theirs| ours - theirs)
    }

    fn join(&self, other: &Results, join: fn(u64, u64) -> u64) -> Results {
        Results {
            games: join(self.games, other.games),
            wins: join(self.wins, other.wins),
            draws: join(self.draws, other.draws),
            losses: join(self.losses, other.losses),
        }
    }
}

/// How many of each mark 100 judged moves have.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "json", derive(serde::Serialize))]
#[non_exhaustive]
pub struct MarkRates {
    /// `?!`.
    pub inaccuracies: f64,
    /// `?`.
    pub mistakes: f64,
    /// `??`.
    pub blunders: f64,
}

/// How a player did in some games, or in some part of them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "json", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Figures {
    /// The games, unfinished ones included.
    pub games: u64,
    /// Those that the player won.
    pub wins: u64,
    /// Those that were drawn.
    pub draws: u64,
    /// Those that the player lost.
    pub losses: u64,
    /// The mean of the games' accuracies. By the time left, it is the mean of the moves'.
    pub accuracy: Option<f64>,
    /// How many games, or moves, that is the mean of.
    pub accuracy_count: u64,
    /// The player's moves that were judged.
    pub moves: u64,
    /// Their average centipawn loss.
    pub acpl: Option<f64>,
    /// How many have `?!`.
    pub inaccuracies: u64,
    /// How many have `?`.
    pub mistakes: u64,
    /// How many have `??`.
    pub blunders: u64,
    /// Those three for each 100 moves. `None` if no move was judged.
    pub per_100_moves: Option<MarkRates>,
}

impl Figures {
    /// The share of the points in the finished games, from 0 to 100.
    pub fn score(&self) -> Option<f64> {
        self.results().score()
    }

    pub(super) fn results(&self) -> Results {
        let Figures { games, wins, draws, losses, .. } = *self;
        Results { games, wins, draws, losses }
    }

    fn rates(&self) -> Option<MarkRates> {
        let rate = |marks: u64| mean(100.0 * marks as f64, self.moves);
        Some(MarkRates {
            inaccuracies: rate(self.inaccuracies)?,
            mistakes: rate(self.mistakes)?,
            blunders: rate(self.blunders)?,
        })
    }
}

/// [`Figures`] in the making.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sums {
    counts: Figures,
    accuracy: f64,
    loss: f64,
}

impl Sums {
    /// One side of one game.
    pub(crate) fn of_game(result: Outcome, side: Color, summary: &Summary) -> Sums {
        let Results { games, wins, draws, losses } = Results::of_game(result, side);
        let counts = Figures {
            games,
            wins,
            draws,
            losses,
            accuracy: None,
            accuracy_count: summary.accuracy.is_some().into(),
            moves: summary.moves as u64,
            acpl: None,
            inaccuracies: summary.inaccuracies as u64,
            mistakes: summary.mistakes as u64,
            blunders: summary.blunders as u64,
            per_100_moves: None,
        };
        let loss = summary.acpl.unwrap_or_default() * summary.moves as f64;
        Sums { counts, accuracy: summary.accuracy.unwrap_or_default(), loss }
    }

    /// The same with the accuracy of each move in place of the game's.
    pub(crate) fn with_accuracies(mut self, of_moves: impl Iterator<Item = f64>) -> Sums {
        self.accuracy = of_moves.sum();
        self.counts.accuracy_count = self.counts.moves;
        self
    }

    pub(crate) fn add(&mut self, other: &Sums) {
        let (ours, theirs) = (&mut self.counts, &other.counts);
        ours.games += theirs.games;
        ours.wins += theirs.wins;
        ours.draws += theirs.draws;
        ours.losses += theirs.losses;
        ours.accuracy_count += theirs.accuracy_count;
        ours.moves += theirs.moves;
        ours.inaccuracies += theirs.inaccuracies;
        ours.mistakes += theirs.mistakes;
        ours.blunders += theirs.blunders;
        self.accuracy += other.accuracy;
        self.loss += other.loss;
    }

    pub(crate) fn figures(&self) -> Figures {
        Figures {
            accuracy: mean(self.accuracy, self.counts.accuracy_count),
            acpl: mean(self.loss, self.counts.moves),
            per_100_moves: self.counts.rates(),
            ..self.counts
        }
    }
}

pub(super) fn mean(sum: f64, count: u64) -> Option<f64> {
    (count > 0).then(|| rounded(sum / count as f64))
}

/// To four decimals. The last digits would differ between machines.
pub(crate) fn rounded(value: f64) -> f64 {
    (value * 1e4).round() / 1e4
}
