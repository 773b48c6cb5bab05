//! Between trees and Polyglot books.

use std::{
    collections::HashSet,
    io::{self, BufWriter, Write},
};

use tabiya_pgn::shakmaty::{Chess, Position};

use super::{
    games::Games,
    table::{Edge, Holds, Table},
};
use crate::{
    Book, BookError, Tree, TreeOptions, after,
    book::{Entry, encode_move},
    key_of,
};

impl Tree {
    /// The lines of a book, from the root of `options` to its depth, or to their ends if none is set.
    /// The moves have weights, and no games. The other options have no meaning here.
    ///
    /// # Errors
    /// If the book has an illegal move on one of those lines.
    pub fn from_book(book: &Book, options: TreeOptions) -> Result<Tree, BookError> {
        let TreeOptions { root, depth: most_depth, jobs, .. } = options;
        let mut table = Table::new();
        let mut seen = HashSet::from([root.key]);
        let mut level = vec![root.position.clone()];
        let mut depth = 0;
        while !level.is_empty() && most_depth.is_none_or(|most| depth < most) {
            depth += 1;
            for position in std::mem::take(&mut level) {
                let (key, mover) = (key_of(&position), position.turn());
                for found in book.moves(&position)? {
                    let (mv, value) = (encode_move(found.mv), u32::from(found.weight));
                    table.push(Edge { key, mv, mover, holds: Holds::Weight, value });
                    let after = after(&position, found.mv);
                    if seen.insert(key_of(&after)) {
                        level.push(after);
                    }
                }
            }
        }
        table.settle(&[], jobs);
        table.shrink();
        let is_whole = most_depth.is_none() && root.key == key_of(&Chess::new());
        let (whole_book, games) = (is_whole.then(|| book.clone()), Games::default());
        Ok(Tree { root, depth, min_games: 0, is_book: true, whole_book, table, games })
    }

    /// How many entries of a book that was taken whole are on no line from the start of chess, as
    /// in a book for one colour. Only [`write_book`](Tree::write_book) can keep those.
    pub fn unreached_entries(&self) -> usize {
        let entries = self.whole_book.iter().flat_map(|book| book.entries.iter());
        let is_unreached = |entry: &&Entry| self.table.position(entry.key).1.is_empty();
        entries.filter(|entry| !entry.is_filler()).filter(is_unreached).count()
    }

    /// Writes the tree as a Polyglot book, which [`Book`] reads.
    ///
    /// A move's weight is 2 for each game that the mover won, and 1 for each draw or unfinished
    /// game. Where that is more than a weight can hold, the position's moves are scaled down
    /// together. No weight is below 1, since most programs pass over a move with 0.
    ///
    /// A tree of a whole book gives that book again, entry for entry.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_book(&self, out: impl Write) -> io::Result<()> {
        let mut out = BufWriter::with_capacity(1 << 16, out);
        if let Some(book) = &self.whole_book {
            book.entries.iter().try_for_each(|entry| out.write_all(&entry.to_bytes()))?;
            return out.flush();
        }
        let mut entries = Vec::new();
        for edges in self.table.positions() {
            let most = self.most_points(edges);
            entries.extend(edges.iter().filter(|edge| self.shows(edge)).map(|edge| Entry {
                key: edge.key,
                mv: edge.mv,
                weight: self.scaled(edge, most),
                learn: 0,
            }));
            // Some programs take a position's first move as its best.
            entries.sort_by_key(|entry| std::cmp::Reverse(entry.weight));
            entries.drain(..).try_for_each(|entry| out.write_all(&entry.to_bytes()))?;
        }
        out.flush()
    }

    pub(super) fn weight(&self, edge: &Edge) -> u16 {
        self.scaled(edge, self.most_points(self.table.position(edge.key).1))
    }

    fn points(&self, edge: &Edge) -> u64 {
        self.table.tally(edge, &self.games.facts).half_points(edge.mover)
    }

    /// The most points of any move that is shown. A move of one game never needs scaling.
    fn most_points(&self, edges: &[Edge]) -> u64 {
        let shared = edges.iter().filter(|edge| edge.holds == Holds::Tally && self.shows(edge));
        shared.map(|edge| self.points(edge)).max().unwrap_or(0)
    }

    fn scaled(&self, edge: &Edge, most_points: u64) -> u16 {
        const MAX_WEIGHT: u64 = u16::MAX as u64;
        if edge.holds == Holds::Weight {
            return edge.value as u16;
        }
        (self.points(edge) * MAX_WEIGHT / most_points.max(MAX_WEIGHT)).max(1) as u16
    }
}
