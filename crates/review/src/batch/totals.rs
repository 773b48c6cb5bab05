//! What a batch came to.

use std::{cmp::Reverse, collections::HashMap};

use crate::{Figures, ReviewedGame, report::Sums};

/// So that memory does not grow with the input.
const MOST_PLAYERS: usize = 20_000;

/// The counts of a finished [`Batch`](crate::Batch).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Totals {
    /// The games that have a review, skipped ones included.
    pub reviewed: u64,
    /// Those of them that [had it already](crate::Batch::skip_reviewed).
    pub skipped: u64,
    /// The games that could be read, but not reviewed.
    pub failed: u64,
    /// The games that could not be read, and the inputs that failed.
    pub unreadable: u64,
    players: HashMap<String, Sums>,
    is_partial: bool,
}

impl Totals {
    /// The figures of each player, or of those that the [filter](crate::Batch::filter) names, those with the most games first.
    /// A side with no name is `White` or `Black`.
    pub fn players(&self) -> Vec<(&str, Figures)> {
        let mut players: Vec<_> =
            self.players.iter().map(|(name, sums)| (&**name, sums.figures())).collect();
        players.sort_by_key(|&(name, figures)| (Reverse(figures.games), name));
        players
    }

    /// Whether there were more than 20,000 players, so that only the first are listed.
    pub fn has_more_players(&self) -> bool {
        self.is_partial
    }

    pub(super) fn add(&mut self, game: &ReviewedGame) {
        self.reviewed += 1;
        for side in game.sides() {
            let name = game.game().tags().player(side).unwrap_or(side.fold_wb("White", "Black"));
            if self.players.len() == MOST_PLAYERS && !self.players.contains_key(name) {
                self.is_partial = true;
                continue;
            }
            let sums = Sums::of_game(game.game().result(), side, &game.review().summary(side));
            self.players.entry(name.into()).or_default().add(&sums);
        }
    }
}
