//! Reading one node of the tree.

use std::fmt;

use shakmaty::{Color, Move, san::SanPlus};

use super::{
    arena::{Arena, Link, Note},
    iter::Children,
};
use crate::{MoveToken, Nag, NodeId};

/// A move with its comments and NAGs, or the root of a [`Game`](crate::Game).
///
/// Nodes hold no positions. [`Game::positions`](crate::Game::positions) and
/// [`Game::walk`](crate::Game::walk) supply them.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub(super) arena: &'a Arena,
    pub(super) link: Link,
}

impl<'a> Node<'a> {
    #[inline]
    pub(super) fn new(arena: &'a Arena, link: Link) -> Node<'a> {
        Node { arena, link }
    }

    #[inline]
    fn to(self, link: Option<Link>) -> Option<Node<'a>> {
        Some(Node::new(self.arena, link?))
    }

    /// The id, with which to edit this node.
    #[inline]
    pub fn id(self) -> NodeId {
        self.arena.ids.id_at(self.link.index())
    }

    /// The move. `None` for a null move, and for the root.
    #[inline]
    pub fn mv(self) -> Option<Move> {
        self.arena[self.link].mv
    }

    /// Who made the move. For the root, the side that is not to move.
    #[inline]
    pub fn mover(self) -> Color {
        Color::from_white(self.half_move().is_multiple_of(2))
    }

    /// The move's number. For the root, that of the move before the first.
    #[inline]
    pub fn number(self) -> u32 {
        u32::try_from(self.half_move() / 2).unwrap_or(u32::MAX)
    }

    /// How many plies lead to it from the game's start: 0 for the root, and 1 for the first move
    /// whatever its number.
    #[inline]
    pub fn ply(self) -> usize {
        self.arena[self.link].ply as usize
    }

    /// Twice the move's number, plus one if Black makes it.
    #[inline]
    fn half_move(self) -> u64 {
        self.arena.first_ply + u64::from(self.arena[self.link].ply) - 1
    }

    /// The move in standard notation, with its check mark, however it was written. `--` for a null
    /// move, and for the root.
    #[inline]
    pub fn san(self) -> SanPlus {
        self.token().to_san()
    }

    #[inline]
    pub(crate) fn token(self) -> MoveToken {
        self.arena[self.link].san
    }

    /// The move before, or the root. `None` for the root.
    #[inline]
    pub fn parent(self) -> Option<Node<'a>> {
        self.to(self.arena[self.link].parent)
    }

    /// The next move of this line.
    #[inline]
    pub fn next(self) -> Option<Node<'a>> {
        self.to(self.arena[self.link].child)
    }

    #[inline]
    pub(super) fn sibling(self) -> Option<Node<'a>> {
        self.to(self.arena[self.link].sibling)
    }

    /// The replies: first [`next`](Node::next), then the first move of each variation.
    pub fn children(self) -> Children<'a> {
        Children(self.next())
    }

    /// Whether it is on the game's main line, as the root is.
    pub fn is_main_line(self) -> bool {
        !std::iter::successors(Some(self), |node| node.parent()).any(Node::opens_variation)
    }

    /// Whether it is a reply other than the first.
    pub(super) fn opens_variation(self) -> bool {
        self.parent().and_then(Node::next).is_some_and(|first| first.link != self.link)
    }

    /// The NAGs, in order.
    #[inline]
    pub fn nags(self) -> impl Iterator<Item = Nag> + Clone {
        self.arena.notes(self.link).filter_map(|note| match note {
            Note::Nag(nag) => Some(*nag),
            _ => None,
        })
    }

    /// The comments after the move, trimmed, with their `[%…]` commands left in.
    #[inline]
    pub fn comments(self) -> impl Iterator<Item = &'a str> + Clone {
        self.arena.notes(self.link).filter_map(|note| match note {
            Note::Comment(text) => Some(&self.arena.text[text.clone()]),
            _ => None,
        })
    }

    /// The comments that open a variation, if this is its first move.
    #[inline]
    pub fn comments_before(self) -> impl Iterator<Item = &'a str> + Clone {
        self.arena.notes(self.link).filter_map(|note| match note {
            Note::Before(text) => Some(&self.arena.text[text.clone()]),
            _ => None,
        })
    }

    pub(super) fn says_the_same(self, other: Node<'_>) -> bool {
        // The writer may end a line between two commands that touch.
        let words = |text: &str| {
            text.replace("][%", "] [%").split_ascii_whitespace().collect::<Vec<_>>().join(" ")
        };
        self.mv() == other.mv()
            && self.nags().eq(other.nags())
            && self.comments().map(words).eq(other.comments().map(words))
            && self.comments_before().map(words).eq(other.comments_before().map(words))
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Node")
            .field("id", &self.id())
            .field("mv", &self.mv())
            .finish_non_exhaustive()
    }
}
