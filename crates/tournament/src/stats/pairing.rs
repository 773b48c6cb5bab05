//! Which two games of a file are a pair: the same players and opening, with the colours swapped.
//!
//! `Round` is only a hint. Cute Chess may call every round 1, or give each game a round of its own.
//! So the rules are tried in this order, each on the games that are still single:
//!
//! 1. Two games that are alone in their round and opening.
//! 2. Games with the same FEN and book moves, in the order of the file.
//! 3. Games with no such marks, by the longest run of first moves that they share.
//! 4. Games with no moves at all, in the order of their round.

use std::collections::VecDeque;

use tabiya_pgn::shakmaty::ByColor;

use super::encounter::{COMPARED_PLIES, Opening};

/// Games that share less than one move each did not come from one opening.
const LEAST_SHARED_PLIES: usize = 2;

/// A game that lacks its partner.
#[derive(Clone, Debug)]
pub(super) struct Single {
    pub(super) players: ByColor<usize>,
    pub(super) whites_half_points: usize,
    pub(super) opening: Opening,
    pub(super) round: Option<u64>,
}

impl Single {
    /// Whatever their colours.
    fn opponents(&self) -> (usize, usize) {
        let ByColor { white, black } = self.players;
        (white.min(black), white.max(black))
    }

    fn known_opening(&self) -> Option<u64> {
        match self.opening {
            Opening::Known(hash) => Some(hash),
            Opening::Unmarked(_) => None,
        }
    }

    fn unmarked_moves(&self) -> Option<&[u16]> {
        match &self.opening {
            Opening::Known(_) => None,
            Opening::Unmarked(moves) => Some(moves),
        }
    }
}

/// The games that are still single, and the pairs so far.
struct Pairing<'a> {
    singles: Vec<&'a Single>,
    pairs: Vec<[&'a Single; 2]>,
}

/// `games` are in the order of the file.
pub(super) fn pairs(games: &[Single]) -> Vec<[&Single; 2]> {
    let mut all = Pairing { singles: games.iter().collect(), pairs: Vec::new() };
    all.singles.sort_by_key(|game| (game.opponents(), game.known_opening(), game.round));
    all.join(|game| Some((game.known_opening(), game.round?)), |games| games == 2);

    // A reference into `games` tells its place in the file.
    all.singles.sort_by_key(|&game| (game.opponents(), &game.opening, std::ptr::from_ref(game)));
    all.join(Single::known_opening, |_| true);
    for plies in (LEAST_SHARED_PLIES..=COMPARED_PLIES).rev() {
        all.join(|game| game.unmarked_moves()?.get(..plies), |_| true);
    }

    all.singles.retain(|game| game.unmarked_moves().is_some_and(<[u16]>::is_empty));
    all.singles.sort_by_key(|game| (game.opponents(), game.round));
    all.join(|game| game.round, |_| true);
    all.pairs
}

impl<'a> Pairing<'a> {
    /// Pairs games within each run that has the same opponents and `key`, and whose length `fits`.
    fn join<K: PartialEq>(
        &mut self,
        key: impl Fn(&'a Single) -> Option<K>,
        fits: fn(usize) -> bool,
    ) {
        let is_alike = |a: &&'a Single, b: &&'a Single| {
            a.opponents() == b.opponents() && key(a).is_some() && key(a) == key(b)
        };
        let mut left = Vec::new();
        // All the games that wait have the same White.
        let mut waiting: VecDeque<&Single> = VecDeque::new();
        for run in self.singles.chunk_by(is_alike) {
            for &game in run {
                match waiting.pop_front_if(|it| fits(run.len()) && it.players != game.players) {
                    Some(partner) => self.pairs.push([partner, game]),
                    None => waiting.push_back(game),
                }
            }
            left.extend(waiting.drain(..));
        }
        self.singles = left;
    }
}
