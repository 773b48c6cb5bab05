//! Every move of every position, in the order of the positions' keys.
//!
//! A hash table of ten million moves would miss the cache at each one. So a new move is only
//! appended to one of 256 shards, by the first byte of its key. Now and then each shard sorts what
//! has gathered and merges it into what it has, which reads memory in order and suits threads.
//!
//! Most moves are in one game only. Such a move holds just that game's id, and gets a [`Tally`] when
//! a second game comes.

use std::{num::NonZeroUsize, sync::Mutex, thread};

use tabiya_pgn::shakmaty::Color;

use super::{
    games::{Facts, GameId},
    stats::Tally,
};

/// Stands for the move of a game that ends in the position. As a move it would be `a1a1`.
pub(super) const END: u16 = 0;

/// Stands for each further move that one game's variations have in the position, so that the game
/// can be counted there only once. It is no move, and comes after all of them.
pub(super) const AGAIN: u16 = u16::MAX;

const SHARDS: usize = 256;

/// Fewer moves than this are sorted sooner than threads are started.
const WORTH_THREADS: usize = 1 << 16;

/// A move in a position.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) key: u64,
    /// As in a Polyglot book, or [`END`] or [`AGAIN`].
    pub(super) mv: u16,
    pub(super) mover: Color,
    pub(super) holds: Holds,
    pub(super) value: u32,
}

/// What an edge's value is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Holds {
    /// The id of its only game.
    Game,
    /// An index into its shard's tallies.
    Tally,
    /// Its weight in the book that it was read from.
    Weight,
}

#[derive(Clone, Default)]
struct Shard {
    /// Sorted, with each move once, and then the pending ones.
    edges: Vec<Edge>,
    tallies: Vec<Tally>,
}

impl Shard {
    fn settle(&mut self, facts: &[Facts]) {
        // A stable sort merges the part that is sorted already, and leaves a known edge ahead of
        // the new ones of its move. Two sorts by small keys are faster than one by both.
        self.edges.sort_by_key(|edge| edge.key);
        for position in self.edges.chunk_by_mut(|a, b| a.key == b.key) {
            position.sort_by_key(|edge| edge.mv);
        }
        self.edges.dedup_by(|new, known| {
            let is_same = (new.key, new.mv) == (known.key, known.mv);
            if is_same {
                count(known, new, &mut self.tallies, facts);
            }
            is_same
        });
    }
}

/// Adds the game of `new` to an edge of the same move.
#[inline]
fn count(edge: &mut Edge, new: &Edge, tallies: &mut Vec<Tally>, facts: &[Facts]) {
    if edge.holds == Holds::Game {
        tallies.push(tally_of_one(edge, facts));
        edge.holds = Holds::Tally;
        edge.value = (tallies.len() - 1) as u32;
    }
    if edge.holds == Holds::Tally {
        tallies[edge.value as usize].add_game(new.value, &facts[new.value as usize], new.mover);
    }
}

fn tally_of_one(edge: &Edge, facts: &[Facts]) -> Tally {
    let mut tally = Tally::EMPTY;
    tally.add_game(edge.value, &facts[edge.value as usize], edge.mover);
    tally
}

fn shard_of(key: u64) -> usize {
    usize::from(key.to_be_bytes()[0])
}

#[derive(Clone)]
pub(super) struct Table {
    shards: Vec<Shard>,
    /// How many edges come before each shard, and at the end how many there are.
    starts: Vec<usize>,
    pub(super) pending: usize,
}

impl Table {
    pub(super) fn new() -> Table {
        Table { shards: vec![Shard::default(); SHARDS], starts: vec![0; SHARDS + 1], pending: 0 }
    }

    /// How many edges there are, without the pending ones.
    pub(super) fn len(&self) -> usize {
        self.starts[SHARDS]
    }

    #[inline]
    pub(super) fn push(&mut self, edge: Edge) {
        self.shards[shard_of(edge.key)].edges.push(edge);
        self.pending += 1;
    }

    /// Takes in the pending edges.
    pub(super) fn settle(&mut self, facts: &[Facts], jobs: NonZeroUsize) {
        let helpers = if self.pending < WORTH_THREADS { 0 } else { jobs.get().min(SHARDS) - 1 };
        let queue = Mutex::new(self.shards.iter_mut());
        let next = || queue.lock().ok()?.next();
        let work = || std::iter::from_fn(next).for_each(|shard| shard.settle(facts));
        thread::scope(|scope| {
            for _ in 0..helpers {
                // If a thread cannot be started, the others do its share.
                _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
        for (index, shard) in self.shards.iter().enumerate() {
            self.starts[index + 1] = self.starts[index] + shard.edges.len();
        }
        self.pending = 0;
    }

    /// Gives back the room that was kept for pending edges.
    pub(super) fn shrink(&mut self) {
        self.shards.iter_mut().for_each(|shard| shard.edges.shrink_to_fit());
    }

    /// Shows `visit` every game id in the table, which must have no pending edges.
    pub(super) fn for_each_game_id(&mut self, mut visit: impl FnMut(&mut GameId)) {
        for shard in &mut self.shards {
            let single = shard.edges.iter_mut().filter(|edge| edge.holds == Holds::Game);
            single.for_each(|edge| visit(&mut edge.value));
            shard.tallies.iter_mut().flat_map(Tally::top_ids).for_each(&mut visit);
        }
    }

    /// A position's edges, and the number of the first of them in the whole table.
    pub(super) fn position(&self, key: u64) -> (usize, &[Edge]) {
        let edges = &self.shards[shard_of(key)].edges;
        let first = edges.partition_point(|edge| edge.key < key);
        let len = edges[first..].iter().take_while(|edge| edge.key == key).count();
        (self.starts[shard_of(key)] + first, &edges[first..first + len])
    }

    /// The edge with this number.
    pub(super) fn edge(&self, number: usize) -> &Edge {
        let shard = self.starts.partition_point(|&start| start <= number) - 1;
        &self.shards[shard].edges[number - self.starts[shard]]
    }

    /// The edges of each position.
    pub(super) fn positions(&self) -> impl Iterator<Item = &[Edge]> {
        self.shards.iter().flat_map(|shard| shard.edges.chunk_by(|a, b| a.key == b.key))
    }

    pub(super) fn tally(&self, edge: &Edge, facts: &[Facts]) -> Tally {
        match edge.holds {
            Holds::Game => tally_of_one(edge, facts),
            Holds::Tally => self.shards[shard_of(edge.key)].tallies[edge.value as usize],
            Holds::Weight => Tally::EMPTY,
        }
    }

    /// What the moves of a position are ordered by: their games, or in a book their weight.
    pub(super) fn popularity(&self, edge: &Edge) -> u32 {
        match edge.holds {
            Holds::Game => 1,
            Holds::Tally => self.shards[shard_of(edge.key)].tallies[edge.value as usize].games,
            Holds::Weight => edge.value,
        }
    }
}
