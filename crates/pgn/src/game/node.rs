//! Reading one node of the tree.

use std::{fmt, num::NonZeroU32};

use shakmaty::{Color, Move, san::SanPlus};

use super::arena::{Arena, Note};
use crate::{MoveToken, Nag};

/// Names a node of one [`Game`](crate::Game), or of its clones. It survives edits, and is never
/// used again for another node. In any other game it may name any node, or none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(NonZeroU32);

impl NodeId {
    /// The root of any game: the node before the first move.
    pub const ROOT: NodeId = NodeId(NonZeroU32::MIN);

    #[inline(always)]
    pub(super) fn at(index: usize) -> NodeId {
        NodeId(NonZeroU32::MIN.saturating_add(index as u32))
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// A move with its comments and NAGs, or the root of a [`Game`](crate::Game).
///
/// Nodes hold no positions. [`Game::positions`](crate::Game::positions) and
/// [`Game::walk`](crate::Game::walk) supply them.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub(super) arena: &'a Arena,
    id: NodeId,
}

impl<'a> Node<'a> {
    #[inline]
    pub(super) fn new(arena: &'a Arena, id: NodeId) -> Node<'a> {
        Node { arena, id }
    }

    #[inline]
    fn to(self, id: Option<NodeId>) -> Option<Node<'a>> {
        Some(Node::new(self.arena, id?))
    }

    /// The id, with which to edit this node.
    #[inline]
    pub fn id(self) -> NodeId {
        self.id
    }

    /// The move. `None` for a null move, and for the root.
    #[inline]
    pub fn mv(self) -> Option<Move> {
        self.arena[self.id].mv
    }

    /// Who made the move. For the root, the side that is not to move.
    #[inline]
    pub fn mover(self) -> Color {
        Color::from_white(self.ply().is_multiple_of(2))
    }

    /// The move's number. For the root, that of the move before the first.
    #[inline]
    pub fn number(self) -> u32 {
        u32::try_from(self.ply() / 2).unwrap_or(u32::MAX)
    }

    #[inline]
    fn ply(self) -> u64 {
        self.arena.first_ply + u64::from(self.arena[self.id].ply) - 1
    }

    /// The move in standard notation, with its check mark, however it was written. `--` for a null
    /// move, and for the root.
    #[inline]
    pub fn san(self) -> SanPlus {
        self.token().to_san()
    }

    #[inline]
    pub(crate) fn token(self) -> MoveToken {
        self.arena[self.id].san
    }

    /// The move before, or the root. `None` for the root.
    #[inline]
    pub fn parent(self) -> Option<Node<'a>> {
        self.to(self.arena[self.id].parent)
    }

    /// The next move of this line.
    #[inline]
    pub fn next(self) -> Option<Node<'a>> {
        self.to(self.arena[self.id].child)
    }

    #[inline]
    pub(super) fn sibling(self) -> Option<Node<'a>> {
        self.to(self.arena[self.id].sibling)
    }

    /// The replies: first [`next`](Node::next), then the first move of each variation.
    pub fn children(self) -> impl Iterator<Item = Node<'a>> + Clone {
        std::iter::successors(self.next(), |node| node.sibling())
    }

    /// The NAGs, in order.
    #[inline]
    pub fn nags(self) -> impl Iterator<Item = Nag> + Clone {
        self.arena.notes(self.id).filter_map(|note| match note {
            Note::Nag(nag) => Some(*nag),
            _ => None,
        })
    }

    /// The comments after the move, trimmed, with their `[%…]` commands left in.
    #[inline]
    pub fn comments(self) -> impl Iterator<Item = &'a str> + Clone {
        self.arena.notes(self.id).filter_map(|note| match note {
            Note::Comment(text) => Some(&self.arena.text[text.clone()]),
            _ => None,
        })
    }

    /// The comments that open a variation, if this is its first move.
    #[inline]
    pub fn comments_before(self) -> impl Iterator<Item = &'a str> + Clone {
        self.arena.notes(self.id).filter_map(|note| match note {
            Note::Before(text) => Some(&self.arena.text[text.clone()]),
            _ => None,
        })
    }

    pub(super) fn says_the_same(self, other: Node<'_>) -> bool {
        let words = |text| str::split_ascii_whitespace(text).collect::<Vec<_>>();
        self.mv() == other.mv()
            && self.nags().eq(other.nags())
            && self.comments().map(words).eq(other.comments().map(words))
            && self.comments_before().map(words).eq(other.comments_before().map(words))
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Node").field("id", &self.id).field("mv", &self.mv()).finish_non_exhaustive()
    }
}
