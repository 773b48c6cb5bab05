//! Tells a weakness from bad luck. Everything is counted by game, since the moves of one game go
//! wrong together.

use crate::Results;

/// A habit shows in at least so many games, and in at least one of so many.
const HABIT_GAMES: u64 = 5;
const HABIT_SHARE: u64 = 20;

/// A comparison needs so many games.
const COMPARED_GAMES: u64 = 10;

/// A mean must be so many of its standard errors above nothing.
const STANDARD_ERRORS: f64 = 3.0;

/// How often chance may pass for a difference in results, over all that are compared.
const FALSE_ALARMS: f64 = 0.05;

pub(super) fn is_habit(games: u64, of_games: u64) -> bool {
    games >= HABIT_GAMES && games * HABIT_SHARE >= of_games
}

/// One figure for each game.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sample {
    pub(super) games: u64,
    pub(super) sum: f64,
    squares: f64,
}

impl Sample {
    pub(super) fn add(&mut self, value: f64) {
        self.games += 1;
        self.sum += value;
        self.squares += value * value;
    }

    pub(super) fn mean(&self) -> f64 {
        self.sum / self.games as f64
    }

    pub(super) fn is_surely_positive(&self) -> bool {
        let games = self.games as f64;
        let variance = (self.squares - self.sum * self.mean()).max(0.0) / (games - 1.0);
        self.games >= COMPARED_GAMES && self.mean() > STANDARD_ERRORS * (variance / games).sqrt()
    }
}

/// Whether some games have a result each often enough to be compared.
pub(super) fn can_compare(results: &Results) -> bool {
    results.finished() >= COMPARED_GAMES
}

/// The points by which some games fall short of others, if that is more than chance would give one
/// of so many `candidates`. The bound is Hoeffding's, which holds however many games are drawn.
pub(super) fn shortfall(these: &Results, others: &Results, candidates: usize) -> Option<f64> {
    let gap = (others.score()? - these.score()?) / 100.0;
    let (games, other_games) = (these.finished() as f64, others.finished() as f64);
    let surprise = (candidates as f64 / FALSE_ALARMS).ln();
    let by_chance = (surprise * (games.recip() + other_games.recip()) / 2.0).sqrt();
    (can_compare(these) && can_compare(others) && gap > by_chance).then_some(gap * games)
}
