//! Adding moves. Each is checked, so the game stays legal.

use std::fmt::Display;

use shakmaty::{Move, Position};

use super::arena::Link;
use crate::{EditError, Game, GamePosition, MoveError, MoveToken, Node, NodeId};

/// The move, if it can be played. `None` is the null move.
fn checked(position: &GamePosition, mv: Option<Move>) -> Result<Option<Move>, MoveError> {
    match mv {
        Some(mv) if position.is_legal(mv) => Ok(Some(mv)),
        Some(_) => Err(MoveError::Illegal),
        None => position.find(MoveToken::NULL),
    }
}

/// What to do with a move that is there already.
#[derive(Clone, Copy, PartialEq)]
enum Repeat {
    Add,
    Find,
}

impl Game {
    /// Adds a move after `parent`: as its next move, or as its last variation if it has one.
    /// `None` is a null move. A move that is there already is added again, which
    /// [`play_move`](Game::play_move) avoids.
    ///
    /// # Errors
    /// If the move is illegal, or the parent has been removed.
    pub fn add_move(
        &mut self,
        parent: NodeId,
        mv: impl Into<Option<Move>>,
    ) -> Result<NodeId, EditError> {
        self.add(parent, Repeat::Add, |position| checked(position, mv.into()))
    }

    /// Like [`add_move`](Game::add_move), from SAN or any other form of [`MoveToken`].
    ///
    /// # Errors
    /// If the text names no legal move or several, or the parent has been removed.
    pub fn add_san(&mut self, parent: NodeId, san: &str) -> Result<NodeId, EditError> {
        let token = san.parse()?;
        self.add(parent, Repeat::Add, |position| position.find(token))
    }

    /// Finds a move after `parent`, or [adds](Game::add_move) it if it is not there: what a board
    /// does when the user moves a piece.
    ///
    /// # Errors
    /// If the move is illegal, or the parent has been removed.
    pub fn play_move(
        &mut self,
        parent: NodeId,
        mv: impl Into<Option<Move>>,
    ) -> Result<NodeId, EditError> {
        self.add(parent, Repeat::Find, |position| checked(position, mv.into()))
    }

    /// Like [`play_move`](Game::play_move), from SAN or any other form of [`MoveToken`].
    ///
    /// # Errors
    /// If the text names no legal move or several, or the parent has been removed.
    pub fn play_san(&mut self, parent: NodeId, san: &str) -> Result<NodeId, EditError> {
        let token = san.parse()?;
        self.add(parent, Repeat::Find, |position| position.find(token))
    }

    /// [Plays](Game::play_san) one move after another, and gives the last node. The moves are text,
    /// or anything that displays as a move, such as shakmaty's or those of an engine's line.
    ///
    /// ```
    /// use tabiya_pgn::{Game, NodeId};
    ///
    /// let mut game: Game = "1. e4 e5 *".parse()?;
    /// game.play_line(NodeId::ROOT, "e4 c5 g1f3".split(' '))?;
    /// assert_eq!(game.to_string(), "1. e4 e5 (1... c5 2. Nf3) *\n\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If any move cannot be played, or the parent has been removed. No move is added then.
    pub fn play_line(
        &mut self,
        parent: NodeId,
        moves: impl IntoIterator<Item: Display>,
    ) -> Result<NodeId, EditError> {
        let mut node = self.link(parent)?;
        let mut position = self.take_position(parent)?;
        let mut line = Vec::new();
        for text in moves {
            let mv = position.find(text.to_string().parse()?)?;
            line.push((mv, position.san(mv).into()));
            position.advance_unchecked(mv);
        }
        for (mv, san) in line {
            node = self.reply(node, mv).unwrap_or_else(|| self.append(node, mv, san));
        }
        Ok(self.remember(node, position))
    }

    fn add(
        &mut self,
        parent: NodeId,
        repeat: Repeat,
        find: impl FnOnce(&GamePosition) -> Result<Option<Move>, MoveError>,
    ) -> Result<NodeId, EditError> {
        let mut position = self.take_position(parent)?;
        let parent = self.link(parent)?;
        let mv = find(&position)?;
        let node = match self.reply(parent, mv) {
            Some(node) if repeat == Repeat::Find => node,
            _ => self.append(parent, mv, position.san(mv).into()),
        };
        position.advance_unchecked(mv);
        Ok(self.remember(node, position))
    }

    /// The first reply that is this move.
    pub(super) fn reply(&self, parent: Link, mv: Option<Move>) -> Option<Link> {
        let mut replies = Node::new(&self.arena, parent).children();
        replies.find(|node| node.mv() == mv).map(|node| node.link)
    }

    /// Adds a legal move as the last reply.
    pub(super) fn append(&mut self, parent: Link, mv: Option<Move>, san: MoveToken) -> Link {
        let elder = Node::new(&self.arena, parent).children().last().map(|node| node.link);
        self.arena.add(parent, elder, mv, san)
    }

    fn take_position(&mut self, id: NodeId) -> Result<GamePosition, EditError> {
        match self.latest.take() {
            Some(latest) if latest.0 == id => Ok(latest.1),
            _ => self.position(id).ok_or(EditError::NoSuchNode),
        }
    }

    fn remember(&mut self, node: Link, position: GamePosition) -> NodeId {
        let id = Node::new(&self.arena, node).id();
        self.latest = Some(Box::new((id, position)));
        id
    }
}
