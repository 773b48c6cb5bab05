//! Editing a node's comments and NAGs.

use std::fmt;

use super::arena::{Arena, Note};
use crate::{Nag, Node, NodeId};

/// Edits a node's comments, commands and NAGs. From [`Game::node_mut`](crate::Game::node_mut).
///
/// Comments are trimmed, and empty ones dropped.
pub struct NodeMut<'a> {
    pub(super) arena: &'a mut Arena,
    pub(super) id: NodeId,
}

impl NodeMut<'_> {
    /// The node as it is now.
    pub fn as_node(&self) -> Node<'_> {
        Node::new(self.arena, self.id)
    }

    /// Adds a NAG after the others. The root takes none, as PGN has no place for it.
    pub fn add_nag(&mut self, nag: Nag) -> &mut Self {
        if self.id != NodeId::ROOT {
            self.arena.add_note(self.id, Note::Nag(nag));
        }
        self
    }

    /// Replaces the NAGs.
    pub fn set_nags(&mut self, nags: impl IntoIterator<Item = Nag>) -> &mut Self {
        self.arena.take_notes(self.id, |note| matches!(note, Note::Nag(_)));
        nags.into_iter().fold(self, NodeMut::add_nag)
    }

    /// Adds a comment after the others.
    pub fn add_comment(&mut self, text: impl AsRef<str>) -> &mut Self {
        if let Some(text) = self.arena.store_comment(text.as_ref()) {
            self.arena.add_note(self.id, Note::Comment(text));
        }
        self
    }

    /// Replaces the comments after the move, commands and all.
    pub fn set_comments(&mut self, texts: impl IntoIterator<Item: AsRef<str>>) -> &mut Self {
        self.arena.take_notes(self.id, |note| matches!(note, Note::Comment(_)));
        texts.into_iter().fold(self, NodeMut::add_comment)
    }

    /// Replaces the comments before the move. Unless the move opens a variation, they are added
    /// to the comments of its parent, since PGN writes both in one place.
    pub fn set_comments_before(&mut self, texts: impl IntoIterator<Item: AsRef<str>>) -> &mut Self {
        self.arena.take_notes(self.id, |note| matches!(note, Note::Before(_)));
        for text in texts {
            if let Some(text) = self.arena.store_comment(text.as_ref()) {
                self.arena.add_note(self.id, Note::Before(text));
            }
        }
        self.arena.settle_comments(self.id);
        self
    }
}

impl Arena {
    /// Moves the comments before a move that opens no variation to where a reader would put them.
    pub(super) fn settle_comments(&mut self, id: NodeId) {
        let parent = self[id].parent.unwrap_or(id);
        if parent == id || self[parent].child == Some(id) {
            for note in self.take_notes(id, |note| matches!(note, Note::Before(_))) {
                if let Note::Before(text) = note {
                    self.add_note(parent, Note::Comment(text));
                }
            }
        }
    }
}

impl fmt::Debug for NodeMut<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_node().fmt(f)
    }
}
