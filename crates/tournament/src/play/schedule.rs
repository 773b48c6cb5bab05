//! Who plays whom, and in which order.

use tabiya_pgn::shakmaty::ByColor;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Fixture {
    /// From 1.
    pub(super) round: u64,
    pub(super) opening: u64,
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

    pub(super) fn into_fixtures(self) -> impl Iterator<Item = Fixture> + Send + 'static {
        let games = self.games.unwrap_or(u64::MAX);
        let rounds_per_opening = self.opponents.len() as u64;
        let rounds = 0..games.div_ceil(2).saturating_mul(rounds_per_opening);
        rounds.flat_map(move |round| {
            let opening = round / rounds_per_opening;
            let (first, second) = self.opponents[(round % rounds_per_opening) as usize];
            let fixture = |(white, black)| Fixture {
                round: round + 1,
                opening,
                players: ByColor { white, black },
            };
            // An odd number of games leaves the last one without its partner.
            let games_left = (games - 2 * opening).min(2) as usize;
            [(first, second), (second, first)].map(fixture).into_iter().take(games_left)
        })
    }
}
