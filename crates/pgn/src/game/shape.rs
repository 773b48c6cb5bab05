//! Removing and reordering variations.

use super::arena::Link;
use crate::{EditError, Game, Node, NodeId};

impl Game {
    /// Takes a move out of its parent's replies, and gives that parent.
    fn unlink(&mut self, node: Link) -> Option<Link> {
        let parent = self.arena[node].parent?;
        let replies = Node::new(&self.arena, parent).children().map(|reply| reply.link);
        let elder = replies.take_while(|&other| other != node).last();
        let next = self.arena[node].sibling.take();
        match elder {
            Some(elder) => self.arena[elder].sibling = next,
            None => self.arena[parent].child = next,
        }
        Some(parent)
    }

    /// Removes a move and all that follows it. If it had variations, the first takes its place.
    /// For the root, that is all the moves.
    ///
    /// # Errors
    /// If the node has been removed already.
    pub fn remove(&mut self, id: NodeId) -> Result<(), EditError> {
        let node = self.link(id)?;
        let mut doomed = Vec::new();
        match self.unlink(node) {
            Some(parent) => {
                doomed.push(node);
                self.arena.settle_first_reply(parent);
            }
            None => doomed.extend(self.arena[node].child.take()),
        }
        while let Some(node) = doomed.pop() {
            self.arena.take_notes(node, |_| true);
            self.arena.unused_slots += 1;
            let slot = &mut self.arena[node];
            slot.removed = true;
            doomed.extend(slot.child.into_iter().chain(slot.sibling));
        }
        self.arena.tidy_slots();
        Ok(())
    }

    /// Moves a move, with all that follows it, to this place among its alternatives. 0 is the main
    /// line there, and an index past the end is the last place.
    ///
    /// Among side lines, opening comments stay with their line. PGN has no place for those of a line
    /// that becomes the main one, so they go to the move before it.
    ///
    /// ```
    /// let mut game: tabiya_pgn::Game = "1. e4 ({A} 1. d4) ({B} 1. c4) *".parse()?;
    /// game.move_variation(game.root().children().nth(2).unwrap().id(), 1)?;
    /// assert_eq!(game.to_string(), "1. e4 ({ B } 1. c4) ({ A } 1. d4) *\n\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the node has been removed.
    pub fn move_variation(&mut self, id: NodeId, index: usize) -> Result<(), EditError> {
        self.reorder(self.link(id)?, index);
        Ok(())
    }

    fn reorder(&mut self, node: Link, index: usize) {
        let Some(parent) = self.unlink(node) else { return };
        let elder = Node::new(&self.arena, parent).children().take(index).last();
        self.arena[node].sibling = match elder.map(|elder| elder.link) {
            Some(elder) => self.arena[elder].sibling.replace(node),
            None => self.arena[parent].child.replace(node),
        };
        self.arena.settle_first_reply(parent);
        self.arena.tidy_text();
    }

    /// Makes a move the first of its alternatives, so that its variation replaces the line that it
    /// was a variation of. Comments before it go to its parent.
    ///
    /// This is python-chess's `promote_to_main`. Its `promote` and `demote` go one place up or down,
    /// which [`move_variation`](Game::move_variation) does.
    ///
    /// # Errors
    /// If the node has been removed.
    pub fn promote(&mut self, id: NodeId) -> Result<(), EditError> {
        self.move_variation(id, 0)
    }

    /// [Promotes](Game::promote) a move and all those before it, so that it is on the main line.
    ///
    /// # Errors
    /// If the node has been removed.
    pub fn promote_to_main_line(&mut self, id: NodeId) -> Result<(), EditError> {
        let mut next = Some(self.link(id)?);
        while let Some(node) = next {
            self.reorder(node, 0);
            next = self.arena[node].parent;
        }
        Ok(())
    }
}
