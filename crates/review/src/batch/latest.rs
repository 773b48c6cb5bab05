//! The games that a report's page can open. Of too many, a player wants to practise the latest.

use std::{
    cmp::Reverse,
    collections::BTreeMap,
    io::{self, Write},
};

use tabiya_pgn::Date;

use crate::{Page, ReviewedGame, UnscoredGame};

/// A browser opens this many in a few seconds.
pub(super) const MOST_ON_PAGE: u64 = 2000;

#[derive(Debug, Default)]
pub(super) struct LatestGames {
    /// By date, and then by their place in the report. Of one day's games, the first stay.
    games: BTreeMap<(Option<Date>, Reverse<u64>), Result<ReviewedGame, UnscoredGame>>,
}

impl LatestGames {
    pub(super) fn offer(&mut self, place: u64, game: Result<&ReviewedGame, &UnscoredGame>) {
        let date = game.map_or_else(UnscoredGame::game, ReviewedGame::game).tags().date();
        let key = (date, Reverse(place));
        if self.games.len() as u64 == MOST_ON_PAGE {
            let Some(oldest) = self.games.first_entry().filter(|it| *it.key() < key) else {
                return;
            };
            drop(oldest.remove());
        }
        self.games.insert(key, game.cloned().map_err(Clone::clone));
    }

    /// Writes them in the order in which they came.
    pub(super) fn write_to(self, page: &mut Page<impl Write>) -> io::Result<()> {
        let by_place: BTreeMap<_, _> =
            self.games.into_iter().map(|((_, Reverse(place)), game)| (place, game)).collect();
        for game in by_place.values() {
            match game {
                Ok(game) => page.add(game)?,
                Err(game) => page.add_unscored(game.game(), game.number(), game.sides())?,
            }
        }
        page.open_on_report(&by_place.into_keys().collect::<Vec<_>>())
    }
}
