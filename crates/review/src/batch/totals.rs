//! What a batch came to.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap},
};

use tabiya_select::Person;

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
    players: HashMap<Person, Sums>,
    is_partial: bool,
}

impl Totals {
    /// The figures of each player, or of those that the [filter](crate::Batch::filter) names, those with
    /// the most games first. The spellings of one name are one row. A side with no name is `White` or
    /// `Black`.
    pub fn players(&self) -> Vec<(&str, Figures)> {
        let mut spellings: Vec<_> = self.players.iter().collect();
        spellings.sort_by_key(|&(person, _)| person);
        let people: Vec<_> = spellings.iter().map(|&(person, _)| person.clone()).collect();
        let mut rows = BTreeMap::<usize, Sums>::new();
        for (fullest, (_, sums)) in Person::group(&people).into_iter().zip(&spellings) {
            rows.entry(fullest).or_default().add(sums);
        }
        let mut players: Vec<_> =
            rows.iter().map(|(&at, sums)| (spellings[at].0.name(), sums.figures())).collect();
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
            let nameless = || Person::new(side.fold_wb("White", "Black"));
            let person = Person::of(game.game().tags(), side).unwrap_or_else(nameless);
            if self.players.len() == MOST_PLAYERS && !self.players.contains_key(&person) {
                self.is_partial = true;
                continue;
            }
            let sums = Sums::of_game(game.game().result(), side, &game.review().summary(side));
            self.players.entry(person).or_default().add(&sums);
        }
    }
}
