//! Takes from a game what a tree needs. This is the part that runs on the reading threads.

use std::cell::Cell;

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
    /// The position that fits the root's pattern, if there is a pattern.
    pub(super) root: Option<Box<Chess>>,
    /// How many plies from the root on were to count.
    pub(super) depth: usize,
}

impl TreeInput {
    fn new(record: &Record, visits: &[Visit], root: Option<Box<Chess>>, depth: usize) -> TreeInput {
        if visits.is_empty() {
            let (bytes, facts) = (Vec::new(), Facts::default());
            return TreeInput { bytes, text_start: 0, facts, root: None, depth };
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
        TreeInput { bytes, text_start, facts: Facts::of(record), root, depth }
    }

    /// Adds the start and the main line to the text. A null move is written as no move.
    fn keep_game(&mut self, record: &Record) -> Result<(), Error> {
        let is_set_up = record.tags().get("FEN").is_some();
        record.for_each_ply(|ply| {
            if ply.index() > 0 {
                return self.bytes.extend(ply.mv().map_or(END, encode_move).to_le_bytes());
            }
            if is_set_up {
                ply.write_fen(&mut self.bytes);
            }
            self.bytes.push(b'\n');
        })?;
        Ok(())
    }

    /// Each position from the root on with its move. There are none if the game does not get there.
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
    static VISITS: Cell<Vec<Visit>> = const { Cell::new(Vec::new()) };
}

impl TreeOptions {
    /// Checks a game, and takes from it what [`TreeBuilder::add`](crate::TreeBuilder::add) needs.
    /// Any thread can do this. It also gives the game's warnings.
    ///
    /// The main line counts, and sometimes the [variations](TreeOptions::variations), each up to a
    /// null move. Games of other variants than chess and Chess960 add nothing.
    ///
    /// # Errors
    /// If the game has an illegal move, however late.
    pub fn read(&self, record: &Record) -> Result<(TreeInput, Vec<Warning>), Error> {
        let record = &*record.with_moves()?;
        let (mut visits, mut root) = (VISITS.take(), None);
        visits.clear();
        let depth = self.depth_for(record);
        // Each arm has a replay of its own. One that hands no ply to a call keeps it in registers.
        let warnings = match &self.root_test {
            _ if self.counts_variations(record) => {
                let game = record.to_game()?;
                root = self.follow_variations(&game, depth, &mut visits).map(Box::new);
                root.take_if(|_| self.root_test.is_none());
                Ok(game.warnings().to_vec())
            }
            None => follow(
                record,
                depth,
                &mut visits,
                #[inline(always)]
                |ply| ply.key() == self.root.key,
            ),
            Some(test) => follow(record, depth, &mut visits, |ply| {
                root = test
                    .fits_ply(ply)
                    .then(|| ply.position().as_chess().cloned().map(Box::new))
                    .flatten();
                root.is_some()
            }),
        }?;
        if !visits.is_empty() && !is_chess(record) {
            visits.clear();
        }
        let mut input = TreeInput::new(record, &visits, root, depth);
        if self.keep_games && !visits.is_empty() {
            input.keep_game(record)?;
        }
        VISITS.set(visits);
        Ok((input, warnings))
    }
}

/// Notes each position of the main line from the first that is the root.
fn follow(
    record: &Record,
    depth: usize,
    visits: &mut Vec<Visit>,
    mut is_root: impl FnMut(&Ply<'_>) -> bool,
) -> Result<Vec<Warning>, Error> {
    let mut plies_left = depth;
    // After a position that the game has been in before, the next move does not count.
    let mut is_repeat = false;
    record.for_each_ply(
        #[inline(always)]
        |ply| {
            if plies_left == 0 {
                return;
            }
            match (visits.last_mut(), ply.mv()) {
                (None, _) if is_root(ply) => {}
                (None, _) => return,
                (Some(_), None) => plies_left = 0,
                (Some(last), Some(mv)) => {
                    if !is_repeat {
                        last.mv = encode_move(mv);
                    }
                    plies_left -= 1;
                }
            }
            if plies_left > 0 {
                let key = ply.key();
                is_repeat = has_been(visits, key, ply.halfmoves());
                if !is_repeat {
                    visits.push(Visit { key, mv: END, mover: ply.turn() });
                }
            }
        },
    )
}

/// No position comes back after a capture or a pawn move, or in fewer than four plies.
#[inline(always)]
fn has_been(visits: &[Visit], key: u64, quiet_plies: u32) -> bool {
    quiet_plies >= 4 && visits.iter().rev().take(quiet_plies as usize).any(|it| it.key == key)
}
