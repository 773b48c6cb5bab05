//! Scores a test suite.

use std::time::Duration;

use tabiya_uci_analysis::{EngineAnalysis, Epd, UciInfo};

use super::Answer;

/// The point of a search from which the engine's first choice always solved the test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Found {
    /// The time up to then: by the engine's clock if it says, and otherwise by ours.
    pub time: Duration,
    /// The depth then.
    pub depth: Option<u32>,
    /// The nodes searched up to then.
    pub nodes: Option<u64>,
}

/// The totals of a test suite.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SuiteScore {
    /// The tests that the engine passed.
    pub solved: u64,
    /// The tests that it did not pass.
    pub missed: u64,
    /// The lines that are no test, or no position, or one that the engine cannot play.
    pub left_out: u64,
    /// What its moves earned, in tests that give points.
    pub points: u64,
    /// What the best moves would have earned.
    pub most_points: u64,
    /// The time that it took to find the solutions, all together.
    pub time: Duration,
}

impl SuiteScore {
    /// Counts an answer.
    pub fn add(&mut self, answer: &Answer) {
        match answer.solved() {
            Some(true) => self.solved += 1,
            Some(false) => self.missed += 1,
            None => self.left_out += 1,
        }
        self.time = self.time.saturating_add(answer.found.map_or(Duration::ZERO, |it| it.time));
        self.points += u64::from(answer.points().unwrap_or(0));
        self.most_points += u64::from(answer.test().and_then(Epd::most_points).unwrap_or(0));
    }
}

/// Follows an engine's first choice through one search.
pub(super) struct Finder {
    epd: Epd,
    found: Option<Found>,
}

impl Finder {
    pub(super) fn new(epd: Epd) -> Self {
        Self { epd, found: None }
    }

    /// Bounds count too: a move that fails high is the engine's choice from then on.
    pub(super) fn see(&mut self, info: &UciInfo, elapsed: Duration) {
        let first = info.best_move().filter(|_| info.rank() == 1);
        let Some(Ok(first)) = first.map(|m| m.to_move(self.epd.history().position())) else {
            return;
        };
        if self.epd.is_solved_with(first, info.score) == Some(true) {
            let time = info.time.unwrap_or(elapsed);
            self.found.get_or_insert(Found { time, depth: info.depth, nodes: info.nodes });
        } else {
            self.found = None;
        }
    }

    pub(super) fn finish(&self, analysis: &EngineAnalysis, elapsed: Duration) -> Option<Found> {
        let time = analysis.time.unwrap_or(elapsed);
        let at_the_end = Found { time, depth: analysis.depth, nodes: analysis.nodes };
        let is_solved = self.epd.is_solved_with(analysis.best_move, analysis.score)?;
        is_solved.then(|| self.found.unwrap_or(at_the_end))
    }
}
