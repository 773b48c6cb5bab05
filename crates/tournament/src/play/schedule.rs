//! Who plays whom, and in which order.

use tabiya_pgn::shakmaty::ByColor;
use tabiya_uci_client::History;

use super::Error;

/// The games of a tournament, numbered from 0.
///
/// A round is one pair of games. Every two opponents play one round on an opening before the next
/// opening is taken, so the table is fair whenever the tournament is stopped. No game's place
/// depends on how many there are, so a tournament can be made longer.
#[derive(Clone, Debug)]
pub(super) struct Schedule {
    opponents: Vec<(usize, usize)>,
    /// For each two opponents. `None` is no end.
    games: Option<u64>,
}

#[derive(Debug)]
pub(super) struct Fixture {
    /// From 1.
    pub(super) round: u64,
    pub(super) opening: History,
    pub(super) players: ByColor<usize>,
}

impl Schedule {
    pub(super) fn new(players: usize, is_gauntlet: bool, games: Option<u64>) -> Self {
        let firsts = if is_gauntlet { 0..1 } else { 0..players };
        let opponents = firsts.flat_map(|first| (first + 1..players).map(move |it| (first, it)));
        Self { opponents: opponents.collect(), games }
    }

    pub(super) fn total(&self) -> Option<u64> {
        self.games.map(|games| games.saturating_mul(self.opponents.len() as u64))
    }

    /// `openings` must have no end.
    pub(super) fn into_fixtures(
        self,
        openings: impl Iterator<Item = Result<History, Error>>,
    ) -> impl Iterator<Item = Result<Fixture, Error>> {
        let numbers = 0..self.games.unwrap_or(u64::MAX).div_ceil(2);
        numbers.zip(openings).flat_map(move |(number, opening)| match opening {
            Ok(opening) => self.on_opening(number, &opening).map(Ok).collect(),
            Err(error) => vec![Err(error)],
        })
    }

    fn on_opening(&self, number: u64, opening: &History) -> impl Iterator<Item = Fixture> {
        // An odd number of games leaves the last one without its partner.
        let games = self.games.map_or(2, |games| (games - 2 * number).min(2)) as usize;
        let rounds = number * self.opponents.len() as u64 + 1..;
        rounds.zip(&self.opponents).flat_map(move |(round, &(white, black))| {
            let players = ByColor { white, black };
            let fixture = move |players| Fixture { round, opening: opening.clone(), players };
            [players, players.into_swapped()].into_iter().take(games).map(fixture)
        })
    }
}
