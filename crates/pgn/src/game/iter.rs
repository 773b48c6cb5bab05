//! The iterators over a game's nodes.
//!
//! They are named types because the compiler assumes that an `impl Iterator` still borrows the game
//! when it is dropped, which would forbid `game.remove(game.main_line().nth(1)?.id())`.

use std::iter::FusedIterator;

use crate::{GamePosition, Node};

/// The moves of a line, from [`Game::main_line`](crate::Game::main_line).
#[derive(Clone, Debug)]
pub struct MainLine<'a>(pub(super) Option<Node<'a>>);

impl<'a> Iterator for MainLine<'a> {
    type Item = Node<'a>;

    #[inline]
    fn next(&mut self) -> Option<Node<'a>> {
        let node = self.0?;
        self.0 = node.next();
        Some(node)
    }
}

impl FusedIterator for MainLine<'_> {}

/// The replies to a move, from [`Node::children`].
#[derive(Clone, Debug)]
pub struct Children<'a>(pub(super) Option<Node<'a>>);

impl<'a> Iterator for Children<'a> {
    type Item = Node<'a>;

    #[inline]
    fn next(&mut self) -> Option<Node<'a>> {
        let node = self.0?;
        self.0 = node.sibling();
        Some(node)
    }
}

impl FusedIterator for Children<'_> {}

/// Nodes with their positions, from [`Game::positions`](crate::Game::positions).
#[derive(Clone, Debug)]
pub struct Positions<'a> {
    /// From the root on.
    pub(super) line: MainLine<'a>,
    pub(super) position: GamePosition,
}

impl<'a> Iterator for Positions<'a> {
    type Item = (Node<'a>, GamePosition);

    #[inline]
    fn next(&mut self) -> Option<(Node<'a>, GamePosition)> {
        let node = self.line.next()?;
        if node.ply() > 0 {
            self.position.advance_unchecked(node.mv());
        }
        Some((node, self.position.clone()))
    }
}

impl FusedIterator for Positions<'_> {}
