//! Takes from a game what a tree needs. This is the part that runs on the reading threads.

use std::cell::RefCell;

use tabiya_pgn::{
    Error, Ply, Record, Warning,
    shakmaty::{Chess, Color},
};

use super::{
    games::{DESCRIBING_TAGS, Facts},
    table::END,
};
use crate::{TreeOptions, book::encode_move, is_chess};

/// What one game adds to a tree, from [`TreeOptions::read`].
#[derive(Clone, Debug)]
pub struct TreeInput {
    /// The visits, and then the game's text. They share one allocation, since memory that another
    /// thread frees is slow to get again.
    bytes: Vec<u8>,
    text_start: usize,
    pub(super) facts: Facts,
    /// The position that passed the root's test, if there is a test.
    pub(super) root: Option<Box<Chess>>,
}

impl TreeInput {
    fn new(record: &Record, visits: &[Visit], root: Option<Box<Chess>>) -> TreeInput {
        if visits.is_empty() {
            return TreeInput { bytes: Vec::new(), text_start: 0, facts: Facts::default(), root };
        }
        let lines = DESCRIBING_TAGS.map(|name| record.tags().get(name).unwrap_or_default());
        let text_start = visits.len() * VISIT_BYTES;
        let text_len: usize = lines.iter().map(|line| line.len() + 1).sum();
        let mut bytes = Vec::with_capacity(text_start + text_len);
        for visit in visits {
            bytes.extend_from_slice(&visit.to_bytes());
        }
        for line in lines {
            bytes.extend_from_slice(line.as_bytes());
            bytes.push(b'\n');
        }
        TreeInput { bytes, text_start, facts: Facts::of(record), root }
    }

    /// Each position from the root on, once. There are none if the game does not get there.
    pub(super) fn visits(&self) -> impl Iterator<Item = Visit> {
        self.bytes[..self.text_start].as_chunks().0.iter().map(Visit::from_bytes)
    }

    pub(super) fn text(&self) -> &[u8] {
        &self.bytes[self.text_start..]
    }
}

/// A position, and the move that the game has there.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub(super) key: u64,
    pub(super) mv: u16,
    pub(super) mover: Color,
}

const VISIT_BYTES: usize = 11;

impl Visit {
    fn to_bytes(self) -> [u8; VISIT_BYTES] {
        let mut bytes = [0; VISIT_BYTES];
        bytes[..8].copy_from_slice(&self.key.to_le_bytes());
        bytes[8..10].copy_from_slice(&self.mv.to_le_bytes());
        bytes[10] = self.mover.is_white().into();
        bytes
    }

    fn from_bytes(&[key @ .., low, high, is_white]: &[u8; VISIT_BYTES]) -> Visit {
        let (key, mv) = (u64::from_le_bytes(key), u16::from_le_bytes([low, high]));
        Visit { key, mv, mover: Color::from_white(is_white == 1) }
    }
}

thread_local! {
    /// Room for the visits of the game that is being read.
    static VISITS: RefCell<Vec<Visit>> = const { RefCell::new(Vec::new()) };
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
            visits: VISITS.take(),
            root: None,
            plies_left: self.depth,
            is_repeat: false,
        };
        let warnings = record.for_each_ply(
            #[inline(always)]
            |ply| {
                if follower.stage != Stage::Done {
                    follower.look_at(ply);
                }
            },
        )?;
        let Follower { mut visits, root, .. } = follower;
        let input = TreeInput::new(record, &visits, root);
        visits.clear();
        VISITS.set(visits);
        Ok((input, warnings))
    }
}

#[derive(Clone, Copy, PartialEq)]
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
    plies_left: usize,
    /// The game has been in its present position before, so the next move does not count.
    is_repeat: bool,
}

impl Follower<'_> {
    #[inline(always)]
    fn look_at(&mut self, ply: &Ply<'_>) {
        self.stage = match self.stage {
            Stage::Following => self.follow(ply),
            _ => self.search(ply),
        };
        if self.stage != Stage::Following {
            return;
        }
        let key = ply.key();
        // No position comes back after a capture or a pawn move, or in fewer than four plies.
        let quiet_plies = ply.halfmoves() as usize;
        let mut recent = self.visits.iter().rev().take(quiet_plies);
        self.is_repeat = quiet_plies >= 4 && recent.any(|visit| visit.key == key);
        if !self.is_repeat {
            self.visits.push(Visit { key, mv: END, mover: ply.turn() });
        }
    }

    #[inline(never)]
    fn search(&mut self, ply: &Ply<'_>) -> Stage {
        let is_root = match &self.options.root_test {
            Some(test) => test(ply),
            None => ply.key() == self.options.root.key,
        };
        if !is_root {
            return Stage::Searching;
        }
        if !is_chess(ply) {
            return Stage::Done;
        }
        if self.options.root_test.is_some() {
            self.root = ply.position().as_chess().cloned().map(Box::new);
        }
        Stage::Following
    }

    #[inline(always)]
    fn follow(&mut self, ply: &Ply<'_>) -> Stage {
        let Some(mv) = ply.mv() else { return Stage::Done };
        if let Some(last) = self.visits.last_mut().filter(|_| !self.is_repeat) {
            last.mv = encode_move(mv);
        }
        self.plies_left -= 1;
        if self.plies_left > 0 { Stage::Following } else { Stage::Done }
    }
}
