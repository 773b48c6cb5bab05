//! Editing a node's comments and NAGs.

use std::fmt;

use super::arena::{Arena, Link, Note};
use crate::{Nag, Node};

/// Edits a node's comments, commands and NAGs. From [`Game::node_mut`](crate::Game::node_mut).
///
/// Comments are trimmed, and empty ones dropped.
pub struct NodeMut<'a> {
    pub(super) arena: &'a mut Arena,
    pub(super) link: Link,
}

impl NodeMut<'_> {
    /// The node as it is now.
    pub fn as_node(&self) -> Node<'_> {
        Node::new(self.arena, self.link)
    }

    /// Adds a NAG after the others, unless it is there. The root takes none, as PGN has no place
    /// for it.
    pub fn add_nag(&mut self, nag: Nag) -> &mut Self {
        if self.link != Link::ROOT && self.as_node().nags().all(|other| other != nag) {
            self.arena.add_note(self.link, Note::Nag(nag));
        }
        self
    }

    /// Removes a NAG, if it is there.
    pub fn remove_nag(&mut self, nag: Nag) -> &mut Self {
        self.drop_notes(|note| matches!(note, Note::Nag(other) if *other == nag))
    }

    /// Replaces the NAGs.
    pub fn set_nags(&mut self, nags: impl IntoIterator<Item = Nag>) -> &mut Self {
        self.drop_notes(|note| matches!(note, Note::Nag(_)));
        nags.into_iter().fold(self, NodeMut::add_nag)
    }

    /// Adds a comment after the others.
    pub fn add_comment(&mut self, text: impl AsRef<str>) -> &mut Self {
        if let Some(text) = self.arena.store_comment(text.as_ref()) {
            self.arena.add_note(self.link, Note::Comment(text));
        }
        self
    }

    /// Replaces the comments after the move, commands and all.
    pub fn set_comments(&mut self, texts: impl IntoIterator<Item: AsRef<str>>) -> &mut Self {
        self.drop_notes(|note| matches!(note, Note::Comment(_)));
        texts.into_iter().fold(self, NodeMut::add_comment)
    }

    /// Replaces the comments before the move. Unless the move opens a variation, they are added
    /// to the comments of its parent, since PGN writes both in one place.
    pub fn set_comments_before(&mut self, texts: impl IntoIterator<Item: AsRef<str>>) -> &mut Self {
        self.drop_notes(|note| matches!(note, Note::Before(_)));
        let Some(parent) = self.arena[self.link].parent else {
            return texts.into_iter().fold(self, NodeMut::add_comment);
        };
        for text in texts {
            if let Some(text) = self.arena.store_comment(text.as_ref()) {
                self.arena.add_note(self.link, Note::Before(text));
            }
        }
        self.arena.settle_first_reply(parent);
        self
    }

    fn drop_notes(&mut self, drop: impl Fn(&Note) -> bool) -> &mut Self {
        self.arena.take_notes(self.link, drop);
        self.arena.tidy_text();
        self
    }
}

impl Arena {
    /// Gives the comments before the first reply to `parent` to that node, as a reader would.
    pub(super) fn settle_first_reply(&mut self, parent: Link) {
        let Some(first) = self[parent].child else { return };
        for note in self.take_notes(first, |note| matches!(note, Note::Before(_))) {
            if let Note::Before(text) = note {
                self.add_note(parent, Note::Comment(text));
            }
        }
    }
}

impl fmt::Debug for NodeMut<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_node().fmt(f)
    }
}
