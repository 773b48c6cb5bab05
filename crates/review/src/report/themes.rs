//! The tactics that a player allowed and missed.

use std::{cmp::Reverse, collections::BTreeMap};

use shakmaty::Color;
use tabiya_tactics::Theme;

use crate::ReviewedGame;

/// How often one theme was behind a player's marked moves. A move can have several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "json", derive(serde::Serialize))]
#[non_exhaustive]
pub struct ThemeCounts {
    /// The theme. In JSON it is its `name`.
    #[cfg_attr(feature = "json", serde(rename = "name", serialize_with = "super::names::one"))]
    pub theme: Theme,
    /// Its name for a sentence.
    pub words: &'static str,
    /// The moves whose refutation has it.
    pub allowed: u64,
    /// The moves whose better line has it.
    pub missed: u64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Themes(BTreeMap<Theme, ThemeCounts>);

impl Themes {
    pub(super) fn add(&mut self, game: &ReviewedGame, side: Color) {
        let own = game.marked_moves().filter(|&index| game.review().moves[index].mover == side);
        for explanation in own.filter_map(|index| game.explanation(index)) {
            explanation.allowed.iter().for_each(|tactic| self.of(tactic.theme).allowed += 1);
            explanation.missed.iter().for_each(|tactic| self.of(tactic.theme).missed += 1);
        }
    }

    fn of(&mut self, theme: Theme) -> &mut ThemeCounts {
        let none = ThemeCounts { theme, words: theme.words(), allowed: 0, missed: 0 };
        self.0.entry(theme).or_insert(none)
    }

    pub(super) fn rows(&self) -> Vec<ThemeCounts> {
        let mut rows: Vec<_> = self.0.values().copied().collect();
        rows.sort_by_key(|row| Reverse(row.allowed + row.missed));
        rows
    }
}
