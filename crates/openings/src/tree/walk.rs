//! The moves of a tree, one by one.

use std::fmt;

use tabiya_pgn::shakmaty::{Chess, Color, Move, Position, san::SanPlus, uci::UciMove};

use super::{
    outline::{Outline, Place},
    table::{AGAIN, Edge},
};
use crate::{Opening, Stats, Tree, TreeError};

/// A move of a [`Tree`], with its figures.
#[derive(Clone)]
pub struct TreeMove<'a> {
    tree: &'a Tree,
    edge: usize,
    mv: Move,
    san: SanPlus,
    after: Chess,
}

impl<'a> TreeMove<'a> {
    pub(super) fn new(tree: &'a Tree, edge: usize, before: &Chess, mv: Move) -> TreeMove<'a> {
        let mut after = before.clone();
        let san = SanPlus::from_move_and_play_unchecked(&mut after, mv);
        TreeMove { tree, edge, mv, san, after }
    }

    /// The move.
    pub fn mv(&self) -> Move {
        self.mv
    }

    /// The move in standard notation.
    pub fn san(&self) -> SanPlus {
        self.san
    }

    /// The move as an engine takes it, with castling as Chess960 has it if the root is that.
    pub fn uci(&self) -> UciMove {
        self.mv.to_uci(self.after.castles().mode())
    }

    /// Who makes the move.
    pub fn mover(&self) -> Color {
        !self.after.turn()
    }

    /// The move's number.
    pub fn number(&self) -> u32 {
        self.after.fullmoves().get() - u32::from(self.mover().is_black())
    }

    /// The position after the move.
    pub fn position(&self) -> &Chess {
        &self.after
    }

    /// The name of that position.
    pub fn opening(&self) -> Option<Opening> {
        Opening::of_position(&self.after)
    }

    /// The figures of the games that have this move here. More games may reach the position after
    /// it, by other moves.
    pub fn stats(&self) -> Stats<'a> {
        let Tree { table, games, .. } = self.tree;
        Stats { tally: table.tally(table.edge(self.edge), &games.facts), games }
    }

    /// What part of the games of the position before it have this move, from 0 to 1. In a book it
    /// is the part of the weights.
    pub fn share(&self) -> f64 {
        let table = &self.tree.table;
        let is_again = |edge: &Edge| edge.mv == AGAIN;
        let (edge, popularity) = (table.edge(self.edge), |edge| f64::from(table.popularity(edge)));
        let signed = |edge| if is_again(edge) { -popularity(edge) } else { popularity(edge) };
        popularity(edge) / table.position(edge.key).1.iter().map(signed).sum::<f64>().max(1.0)
    }

    /// The move's weight in the book that the tree was made from, or else the one that
    /// [`write_book`](Tree::write_book) gives it.
    pub fn weight(&self) -> u16 {
        self.tree.weight(self.tree.table.edge(self.edge))
    }
}

impl fmt::Debug for TreeMove<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TreeMove").field("mv", &self.mv).field("stats", &self.stats()).finish()
    }
}

/// A move in its place in a listing, from [`Tree::walk`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Branch<'a> {
    /// The move.
    pub mv: TreeMove<'a>,
    /// How many plies it is from the root. The root's own moves have 1.
    pub depth: usize,
    /// If the replies are listed after another line to the same position: that line, from the root.
    pub transposes_to: Option<Vec<SanPlus>>,
}

impl Tree {
    /// Every move once, each followed by its replies, in the order of [`moves`](Tree::moves).
    ///
    /// Where several lines lead to one position, the replies follow only the shortest of them, or
    /// of those the one whose last move has the most games. The others say that they transpose.
    pub fn walk(&self) -> impl Iterator<Item = Branch<'_>> {
        self.walk_outline(Outline::of(self))
    }

    /// Like [`walk`](Tree::walk), for a form that can hold only so many moves.
    ///
    /// # Errors
    /// If there are more than `limit`. The error says which `min_games` would fit.
    pub fn walk_at_most(
        &self,
        limit: usize,
    ) -> Result<impl Iterator<Item = Branch<'_>>, TreeError> {
        let outline = Outline::of(self);
        if outline.len <= limit {
            return Ok(self.walk_outline(outline));
        }
        let shown = self.table.positions().flatten().filter(|edge| self.shows(edge));
        let mut games: Vec<_> = shown.map(|edge| self.table.popularity(edge)).collect();
        let (_, first_left_out, _) = games.select_nth_unstable_by(limit, |a, b| b.cmp(a));
        let min_games = (!self.is_book).then_some(first_left_out.saturating_add(1));
        Err(TreeError::TooLargeToWrite { moves: outline.len, limit, min_games })
    }

    fn walk_outline(&self, outline: Outline) -> impl Iterator<Item = Branch<'_>> {
        let mut stack = Vec::new();
        self.push_branches(self.root(), 1, &mut stack);
        std::iter::from_fn(move || {
            let mut branch = stack.pop()?;
            let TreeMove { edge, after, .. } = &branch.mv;
            match outline.place(self, *edge, after) {
                Place::Nowhere => {}
                Place::Here => self.push_branches(after, branch.depth + 1, &mut stack),
                Place::Elsewhere => branch.transposes_to = Some(outline.line_to(self, after)),
            }
            Some(branch)
        })
    }

    fn push_branches<'a>(&'a self, position: &Chess, depth: usize, stack: &mut Vec<Branch<'a>>) {
        let moves = self.moves(position).into_iter().rev();
        stack.extend(moves.map(|mv| Branch { mv, depth, transposes_to: None }));
    }
}
