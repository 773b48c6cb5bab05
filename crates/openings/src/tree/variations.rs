//! Takes all the lines of a game into a tree, and not only the main one.

use std::collections::{HashSet, VecDeque};

use tabiya_pgn::{
    Game, Record,
    shakmaty::{Chess, Color, Outcome, Position},
};

use super::{
    read::Visit,
    table::{AGAIN, END},
};
use crate::{TreeOptions, after, book::encode_move, key_of};

/// A filter asks before the moves of a skimmed game have been read.
fn may_have_variations(record: &Record) -> bool {
    record.has_variations() || record.is_skimmed()
}

/// Whether a game has variations, and nobody played it: it has no players and no result.
fn is_repertoire(record: &Record) -> bool {
    may_have_variations(record)
        && record.result() == Outcome::Unknown
        && Color::ALL.into_iter().all(|side| record.tags().player(side).is_none())
}

impl TreeOptions {
    pub(super) fn counts_variations(&self, record: &Record) -> bool {
        may_have_variations(record) && (self.variations || is_repertoire(record))
    }

    pub(super) fn depth_for(&self, record: &Record) -> usize {
        let usual = if is_repertoire(record) { Self::MAX_DEPTH } else { Self::DEFAULT_DEPTH };
        self.depth.unwrap_or(usual)
    }

    /// Notes each move that follows the root on some line, once, and gives the root as the game has it.
    ///
    /// The lines are followed side by side, so the root's visits come first.
    pub(super) fn follow_variations(
        &self,
        game: &Game,
        depth: usize,
        visits: &mut Vec<Visit>,
    ) -> Option<Chess> {
        let mut root: Option<Chess> = None;
        let (mut seen, mut has_move, mut ends) = (HashSet::new(), HashSet::new(), Vec::new());
        // A node, the position after it, and once the root is passed the plies that may follow.
        let mut queue = VecDeque::from([(game.root(), game.start().as_chess()?.clone(), None)]);
        while let Some((node, position, mut plies_left)) = queue.pop_front() {
            let (key, mover) = (key_of(&position), position.turn());
            let is_root = match (&root, &self.root_test) {
                (Some(root), _) => key == key_of(root),
                (None, Some(test)) => test.fits(&position),
                (None, None) => key == self.root.key,
            };
            if is_root {
                root.get_or_insert_with(|| position.clone());
                plies_left = Some(depth);
            }
            if plies_left == Some(0) {
                continue;
            }
            if plies_left.is_some() {
                ends.push(Visit { key, mv: END, mover });
            }
            for (child, mv) in node.children().filter_map(|child| Some((child, child.mv()?))) {
                let code = encode_move(mv);
                if plies_left.is_some() && seen.insert((key, code)) {
                    visits.push(Visit { key, mv: code, mover });
                    if !has_move.insert(key) {
                        visits.push(Visit { key, mv: AGAIN, mover });
                    }
                }
                queue.push_back((child, after(&position, mv), plies_left.map(|plies| plies - 1)));
            }
        }
        // The game ends in a position only if none of its lines goes on from there.
        visits.extend(ends.into_iter().filter(|end| has_move.insert(end.key)));
        root
    }
}
