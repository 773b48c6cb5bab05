//! The figures of a move or a position.

use std::{cmp::Reverse, fmt};

use tabiya_pgn::{
    Date,
    shakmaty::{ByColor, Color, KnownOutcome, Outcome},
};

use super::games::{Day, Facts, GameId, Games, TopGame};

const TOP_GAMES: usize = 3;

/// A game's strength and id. The greatest is the strongest, and of equals the earliest.
type Rank = (u32, Reverse<GameId>);

/// Below every game.
const NO_GAME: Rank = (0, Reverse(GameId::MAX));

/// Sums over some games.
#[derive(Clone, Copy)]
pub(super) struct Tally {
    pub(super) games: u32,
    wins: ByColor<u32>,
    draws: u32,
    /// Of the side to move, over the games that have its rating.
    rating_sum: u64,
    rated: u32,
    last_date: Day,
    /// The strongest first.
    top: [Rank; TOP_GAMES],
}

impl Tally {
    pub(super) const EMPTY: Tally = Tally {
        games: 0,
        wins: ByColor { white: 0, black: 0 },
        draws: 0,
        rating_sum: 0,
        rated: 0,
        last_date: Day::UNKNOWN,
        top: [NO_GAME; TOP_GAMES],
    };

    #[inline]
    pub(super) fn add_game(&mut self, id: GameId, facts: &Facts, mover: Color) {
        let is = |result: KnownOutcome| u32::from(facts.result == Outcome::Known(result));
        self.games += 1;
        self.wins.white += is(KnownOutcome::Decisive { winner: Color::White });
        self.wins.black += is(KnownOutcome::Decisive { winner: Color::Black });
        self.draws += is(KnownOutcome::Draw);
        self.rating_sum += u64::from(facts.ratings[mover]);
        self.rated += u32::from(facts.ratings[mover] > 0);
        self.last_date = self.last_date.max(facts.date);
        self.offer((facts.strength(), Reverse(id)));
    }

    pub(super) fn add(&mut self, other: &Tally) {
        self.games += other.games;
        self.wins.white += other.wins.white;
        self.wins.black += other.wins.black;
        self.draws += other.draws;
        self.rating_sum += other.rating_sum;
        self.rated += other.rated;
        self.last_date = self.last_date.max(other.last_date);
        other.top.into_iter().for_each(|rank| self.offer(rank));
    }

    /// Takes back games that have been added more than once.
    pub(super) fn subtract(&mut self, other: &Tally) {
        self.games -= other.games;
        self.wins.white -= other.wins.white;
        self.wins.black -= other.wins.black;
        self.draws -= other.draws;
        self.rating_sum -= other.rating_sum;
        self.rated -= other.rated;
    }

    #[inline]
    fn offer(&mut self, rank: Rank) {
        if rank > self.top[TOP_GAMES - 1] && !self.top.contains(&rank) {
            self.top[TOP_GAMES - 1] = rank;
            self.top.sort_unstable_by_key(|&rank| Reverse(rank));
        }
    }

    pub(super) fn top_ids(&mut self) -> impl Iterator<Item = &mut GameId> {
        self.top.iter_mut().filter(|rank| **rank != NO_GAME).map(|(_, Reverse(id))| id)
    }

    /// Polyglot's weight: 2 for a win of the mover, and 1 for a draw or an unfinished game.
    pub(super) fn half_points(&self, mover: Color) -> u64 {
        u64::from(self.games) + u64::from(self.wins[mover]) - u64::from(self.wins[!mover])
    }
}

/// The figures of the games that have a move, or that reach a position.
#[derive(Clone, Copy)]
pub struct Stats<'a> {
    pub(super) tally: Tally,
    pub(super) games: &'a Games,
}

impl<'a> Stats<'a> {
    /// How many games there are. Those without a result are in none of the other counts.
    pub fn games(&self) -> u32 {
        self.tally.games
    }

    /// How many of them this side won.
    pub fn wins(&self, color: Color) -> u32 {
        self.tally.wins[color]
    }

    /// How many were drawn.
    pub fn draws(&self) -> u32 {
        self.tally.draws
    }

    /// The mean rating of the players who made the move, or were to move, rounded. `None` if none
    /// has a rating.
    pub fn rating(&self) -> Option<u16> {
        let rated = u64::from(self.tally.rated);
        Some((self.tally.rating_sum + rated / 2).checked_div(rated)? as u16)
    }

    /// The date of the latest game whose year is known.
    pub fn last_date(&self) -> Option<Date> {
        self.tally.last_date.to_date()
    }

    /// Up to three games, those with the highest sum of ratings first. Of equals, the one that was
    /// added first comes first.
    pub fn top_games(&self) -> impl Iterator<Item = TopGame<'a>> + use<'a> {
        let games = self.games;
        let ranks = self.tally.top.into_iter().filter(|rank| *rank != NO_GAME);
        ranks.map(|(_, Reverse(id))| games.get(id))
    }
}

impl fmt::Debug for Stats<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stats")
            .field("games", &self.games())
            .field("wins", &self.tally.wins)
            .field("draws", &self.draws())
            .finish_non_exhaustive()
    }
}
