//! Takes from a game what a tree needs. This is the part that runs on the reading threads.

use tabiya_pgn::{
    Error, Ply, Record, Warning,
    shakmaty::{Chess, Color},
};

use super::{games::Facts, table::END};
use crate::{TreeOptions, book::encode_move, is_chess};

/// What one game adds to a tree, from [`TreeOptions::read`].
#[derive(Clone, Debug)]
pub struct TreeInput {
    /// Each position from the root on, once. There are none if the game does not get there.
    pub(super) visits: Vec<Visit>,
    pub(super) facts: Facts,
    pub(super) text: String,
    /// The position that passed the root's test, if there is a test.
    pub(super) root: Option<Box<Chess>>,
}

/// A position, and the move that the game has there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Visit {
    pub(super) key: u64,
    pub(super) mv: u16,
    pub(super) mover: Color,
}

impl TreeOptions {
    /// Checks a game, and takes from it what [`TreeBuilder::add`](crate::TreeBuilder::add) needs.
    /// Any thread can do this. It also gives the game's warnings.
    ///
    /// Only the main line counts, and only up to a null move. Games of other variants than chess
    /// and Chess960 add nothing.
    ///
    /// # Errors
    /// If the game has an illegal move, however late.
    pub fn read(&self, record: &Record) -> Result<(TreeInput, Vec<Warning>), Error> {
        let mut follower = Follower {
            options: self,
            stage: Stage::Searching,
            visits: Vec::new(),
            root: None,
            plies: 0,
            is_repeat: false,
        };
        let warnings = record.for_each_ply(|ply| match follower.stage {
            Stage::Done => {}
            Stage::Searching => follower.search(ply),
            Stage::Following => follower.follow(ply),
        })?;
        let Follower { visits, root, .. } = follower;
        let (facts, text) = if visits.is_empty() { Default::default() } else { Facts::of(record) };
        Ok((TreeInput { visits, facts, text, root }, warnings))
    }
}

#[derive(Clone, Copy)]
enum Stage {
    Searching,
    Following,
    Done,
}

struct Follower<'a> {
    options: &'a TreeOptions,
    stage: Stage,
    visits: Vec<Visit>,
    root: Option<Box<Chess>>,
    /// Since the root.
    plies: usize,
    /// The game has been in its present position before, so the next move does not count.
    is_repeat: bool,
}

impl Follower<'_> {
    fn search(&mut self, ply: &Ply<'_>) {
        let is_root = match &self.options.root_test {
            Some(test) => test(ply),
            None => ply.key() == self.options.root.key,
        };
        if !is_root {
            return;
        }
        if !is_chess(ply) {
            self.stage = Stage::Done;
            return;
        }
        if self.options.root_test.is_some() {
            self.root = ply.position().as_chess().cloned().map(Box::new);
        }
        self.stage = Stage::Following;
        self.visits.reserve_exact(self.options.depth);
        self.arrive(ply);
    }

    #[inline]
    fn follow(&mut self, ply: &Ply<'_>) {
        let Some(mv) = ply.mv() else {
            self.stage = Stage::Done;
            return;
        };
        if let Some(last) = self.visits.last_mut().filter(|_| !self.is_repeat) {
            last.mv = encode_move(mv);
        }
        self.plies += 1;
        if self.plies < self.options.depth {
            self.arrive(ply);
        } else {
            self.stage = Stage::Done;
        }
    }

    #[inline]
    fn arrive(&mut self, ply: &Ply<'_>) {
        let key = ply.key();
        // No position comes back after a capture or a pawn move.
        let mut recent = self.visits.iter().rev().take(ply.halfmoves() as usize);
        self.is_repeat = recent.any(|visit| visit.key == key);
        if !self.is_repeat {
            self.visits.push(Visit { key, mv: END, mover: ply.turn() });
        }
    }
}
