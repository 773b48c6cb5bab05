//! Whether the order of some games tells which player was named first.
//!
//! Match runners give their first engine White in the first game. But fastchess writes games as
//! they end, so the first game of a file may be another. Only two kinds of file can be trusted:
//! ours, which always begin so, and those that are plainly in the order of their schedule.

use std::collections::HashMap;

use super::Encounter;

/// Games that end in a chance order alternate for this long less than once in 200 files.
const LEAST_ALTERNATING_GAMES: u64 = 16;

#[derive(Debug, Default)]
pub(super) struct Order {
    games: u64,
    /// White of the first game of each of our matches. `None` stands for all other games.
    first_whites: HashMap<Option<u64>, String>,
    last: Option<Encounter>,
    is_shuffled: bool,
}

impl Order {
    pub(super) fn see(&mut self, game: Encounter) {
        self.games += 1;
        self.first_whites.entry(game.match_id).or_insert_with(|| game.names.white.clone());
        if let Some(last) = &self.last {
            let alternates =
                last.names.white == game.names.black && last.names.black == game.names.white;
            self.is_shuffled |= !alternates || game.began < last.began;
        }
        self.last = Some(game);
    }

    /// Whether White of the first game is surely the first player.
    pub(super) fn is_settled(&self) -> bool {
        let mut names = self.first_whites.values();
        let agree = names.next().is_some_and(|first| names.all(|name| name == first));
        let are_ours = !self.first_whites.contains_key(&None);
        agree && (are_ours || !self.is_shuffled && self.games >= LEAST_ALTERNATING_GAMES)
    }
}
