//! A tree of many games, by position.

mod builder;
#[cfg(feature = "select")]
mod choice;
mod error;
mod games;
#[cfg(feature = "serde")]
mod json;
mod lines;
mod options;
mod outline;
mod polyglot;
mod read;
mod repertoire;
mod stats;
mod table;
mod variations;
mod walk;

use std::{cmp::Reverse, fmt};

use tabiya_pgn::{
    Output,
    shakmaty::{Chess, Move},
};

pub use self::{
    builder::TreeBuilder,
    error::TreeError,
    games::TopGame,
    options::TreeOptions,
    read::TreeInput,
    stats::Stats,
    walk::{Branch, TreeMove},
};
use self::{
    games::Games,
    options::Root,
    stats::Tally,
    table::{AGAIN, END, Edge, Table},
};
use crate::{Book, Opening, book::decode_move, key_of};

/// What is played in each position of many games.
///
/// It goes by position, so all orders of moves count together. A game counts once in a position: if
/// it comes back there, only the move of its first visit counts. Where
/// [variations](TreeOptions::variations) count, one game can have several moves in a position.
///
/// ```
/// use tabiya_openings::{TreeBuilder, TreeOptions, pgn::{Reader, Record}};
///
/// let pgn = "1. e4 c5 2. Nf3 d6 1-0\n\n1. Nf3 c5 2. e4 d6 0-1\n\n1. d4 d5 *";
/// let options = TreeOptions::new().moves("e4 c5 Nf3")?;
/// let mut builder = TreeBuilder::new(options.clone());
/// let (mut reader, mut record) = (Reader::new(pgn.as_bytes()), Record::new());
/// while reader.read_record(&mut record)? {
///     let (game, _warnings) = options.read(&record)?;
///     builder.add(game)?;
/// }
/// let tree = builder.finish()?;
///
/// let d6 = &tree.moves(tree.root())[0];
/// assert_eq!((d6.san().to_string().as_str(), d6.stats().games()), ("d6", 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Tree {
    root: Root,
    depth: usize,
    min_games: u32,
    is_book: bool,
    /// The book that it was made from, if neither a root nor a depth cuts that short.
    whole_book: Option<Book>,
    table: Table,
    games: Games,
}

impl Tree {
    /// The position that the tree starts from.
    pub fn root(&self) -> &Chess {
        &self.root.position
    }

    /// The name of the root, or else the last name on the [way there](Tree::root_line).
    pub fn opening(&self) -> Option<Opening> {
        self.root.opening
    }

    /// Whether it was made [from a book](Tree::from_book), and so has weights and no games.
    pub fn is_book(&self) -> bool {
        self.is_book
    }

    /// The figures of the games that reach a position before the tree's depth is used up. Those
    /// that end there, or go on with a move that is left out, count too.
    pub fn stats(&self, position: &Chess) -> Stats<'_> {
        let mut tally = Tally::EMPTY;
        for edge in self.table.position(key_of(position)).1 {
            let games = self.table.tally(edge, &self.games.facts);
            if edge.mv == AGAIN { tally.subtract(&games) } else { tally.add(&games) }
        }
        Stats { tally, games: &self.games }
    }

    /// The moves of a position: the one with the most games first, or in a book the heaviest.
    pub fn moves(&self, position: &Chess) -> Vec<TreeMove<'_>> {
        let ranked = self.ranked(position).into_iter();
        ranked.map(|(number, mv)| TreeMove::new(self, number, position, mv)).collect()
    }

    /// Checks that it may be written to an output: a tree with no moves replaces no file.
    ///
    /// # Errors
    /// If it would.
    pub fn check_output(&self, output: &Output) -> Result<(), TreeError> {
        let is_empty = self.ranked(self.root()).is_empty();
        match output.would_replace() {
            Some(old) if is_empty => Err(TreeError::WouldEmpty(old.into())),
            _ => Ok(()),
        }
    }

    /// The moves that are shown for a position, in order, each with the number of its edge.
    fn ranked(&self, position: &Chess) -> Vec<(usize, Move)> {
        let (first, edges) = self.table.position(key_of(position));
        let mut shown: Vec<_> = (first..).zip(edges).filter(|(_, it)| self.shows(it)).collect();
        shown.sort_by_key(|(_, edge)| Reverse(self.table.popularity(edge)));
        // A move is illegal only if two positions have one key.
        let decode =
            |(number, edge): (usize, &Edge)| Some((number, decode_move(edge.mv, position)?));
        shown.into_iter().filter_map(decode).collect()
    }

    fn shows(&self, edge: &Edge) -> bool {
        !matches!(edge.mv, END | AGAIN)
            && (self.is_book || self.table.popularity(edge) >= self.min_games)
    }
}

impl fmt::Debug for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tree")
            .field("stats", &self.stats(self.root()))
            .field("depth", &self.depth)
            .finish_non_exhaustive()
    }
}
