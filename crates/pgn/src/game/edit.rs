//! Editing the tags and the shape of the tree. Every edit keeps the game legal.

use std::fmt::Display;

use shakmaty::{EnPassantMode, Move, Outcome, Position, fen::Fen};

use crate::{
    Game, GamePosition, MoveError, MoveToken, NodeId, NodeMut, ParseValueError,
    read::is_tag_name,
    replay::{is_rules_tag, start_of},
    tags::{TagSpan, parse_result},
};

/// An edit that was refused. The game is as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// The node has been removed.
    #[error("the game has no such node")]
    NoSuchNode,
    /// The move cannot be played there.
    #[error(transparent)]
    Move(#[from] MoveError),
    /// The text is not a move, or not a tag name.
    #[error(transparent)]
    Syntax(#[from] ParseValueError),
    /// A `FEN` or `Variant` tag is bad, or would change the position under existing moves.
    #[error("cannot set the start position: {0}")]
    Start(String),
}

/// Equality leaves out the move counters and the castling mode.
fn is_same(a: &GamePosition, b: &GamePosition) -> bool {
    let rest = |it: &GamePosition| (it.halfmoves(), it.fullmoves(), it.castles().mode());
    a == b && rest(a) == rest(b)
}

impl Game {
    /// A game from this position, with the `Variant`, `SetUp` and `FEN` tags that it needs.
    pub fn from_position(start: impl Into<GamePosition>) -> Game {
        let mut game = Game::new();
        game.set_start(start.into());
        let fen = |position| Fen::from_position(position, EnPassantMode::Legal).to_string();
        let (variant, start) = (game.start.variant_tag(), fen(&game.start));
        let usual = variant.is_none() && start == fen(&GamePosition::default());
        if let Some(variant) = variant {
            game.put_tag("Variant", variant);
        }
        if !usual {
            game.put_tag("SetUp", "1");
            game.put_tag("FEN", &start);
        }
        game
    }

    fn set_start(&mut self, start: GamePosition) {
        self.arena.start_from(&start);
        (self.start, self.latest) = (start, None);
    }

    fn is_named(text: &str, tag: &TagSpan, name: &str) -> bool {
        text[tag.name.clone()].eq_ignore_ascii_case(name)
    }

    fn put_tag(&mut self, name: &str, value: &str) {
        let mut value = Some(self.arena.store(&value.replace(['\r', '\n'], " ")));
        self.tags.retain_mut(|tag| {
            !Game::is_named(&self.arena.text, tag, name)
                || value.take().map(|new| tag.value = new).is_some()
        });
        if let Some(value) = value {
            self.tags.push(TagSpan { name: self.arena.store(name), value });
        }
    }

    /// Makes a change to the tag `name`, and takes it back if the start position forbids it.
    fn change_tag(&mut self, name: &str, change: impl FnOnce(&mut Game)) -> Result<(), EditError> {
        let before = is_rules_tag(name).then(|| self.tags.clone());
        change(self);
        let Some(before) = before else { return Ok(()) };
        let why = match start_of(self.tags(), None, &mut Default::default()) {
            Ok(start) if is_same(&start, &self.start) || self.root().next().is_none() => {
                self.set_start(start);
                return Ok(());
            }
            Ok(_) => "the game has moves".to_owned(),
            Err(fault) => format!("{}: {}", fault.kind, fault.detail),
        };
        self.tags = before;
        Err(EditError::Start(why))
    }

    /// Sets a tag where it stands, dropping its repeats, or else adds it at the end. A line end in
    /// the value becomes a space. `Result` also sets the result, if it is one; `FEN` and `Variant`
    /// also set the start position.
    ///
    /// # Errors
    /// If the name is not one word such as `WhiteElo`, or the start position cannot be set.
    pub fn set_tag(&mut self, name: &str, value: impl Display) -> Result<(), EditError> {
        if !is_tag_name(name) {
            return Err(ParseValueError::new("a tag name", name).into());
        }
        let value = value.to_string();
        if name.eq_ignore_ascii_case("Result") {
            self.result = parse_result(value.trim()).unwrap_or(self.result);
        }
        self.change_tag(name, |game| game.put_tag(name, &value))
    }

    /// Removes every tag of this name.
    ///
    /// # Errors
    /// If that would change the start position of a game with moves.
    pub fn remove_tag(&mut self, name: &str) -> Result<(), EditError> {
        self.change_tag(name, |game| {
            game.tags.retain(|tag| !Game::is_named(&game.arena.text, tag, name));
        })
    }

    /// Sets the result after the moves, and the `Result` tag.
    pub fn set_result(&mut self, result: impl Into<Outcome>) {
        self.result = result.into();
        self.put_tag("Result", self.result.as_str());
    }

    /// A handle to edit a node's comments, commands and NAGs.
    ///
    /// # Errors
    /// If the node has been removed.
    pub fn node_mut(&mut self, id: NodeId) -> Result<NodeMut<'_>, EditError> {
        self.node(id).ok_or(EditError::NoSuchNode)?;
        Ok(NodeMut { arena: &mut self.arena, id })
    }

    /// Adds a move after `parent`: as its next move, or as its last variation if it has one.
    /// `None` is a null move. A move that is there already is added again; to merge lines, look in
    /// [`children`](crate::Node::children) first.
    ///
    /// # Errors
    /// If the move is illegal, or the parent has been removed.
    pub fn add_move(
        &mut self,
        parent: NodeId,
        mv: impl Into<Option<Move>>,
    ) -> Result<NodeId, EditError> {
        self.add(parent, |position| match mv.into() {
            Some(mv) if position.is_legal(mv) => Ok(Some(mv)),
            Some(_) => Err(MoveError::Illegal),
            None => position.find(MoveToken::NULL),
        })
    }

    /// Like [`add_move`](Game::add_move), from SAN or any other form of [`MoveToken`].
    ///
    /// # Errors
    /// If the text names no legal move or several, or the parent has been removed.
    pub fn add_san(&mut self, parent: NodeId, san: &str) -> Result<NodeId, EditError> {
        let token = san.parse()?;
        self.add(parent, |position| position.find(token))
    }

    fn add(
        &mut self,
        parent: NodeId,
        find: impl FnOnce(&GamePosition) -> Result<Option<Move>, MoveError>,
    ) -> Result<NodeId, EditError> {
        let elder =
            self.node(parent).ok_or(EditError::NoSuchNode)?.children().last().map(|node| node.id());
        let mut position = match self.latest.take() {
            Some(latest) if latest.0 == parent => latest.1,
            _ => self.position(parent).ok_or(EditError::NoSuchNode)?,
        };
        let mv = find(&position)?;
        let id = self.arena.add(parent, elder, mv, position.san(mv).into());
        position.advance_unchecked(mv);
        self.latest = Some(Box::new((id, position)));
        Ok(id)
    }

    /// Takes a move out of its parent's replies, and gives that parent.
    fn unlink(&mut self, id: NodeId) -> Option<NodeId> {
        let parent = self.node(id)?.parent()?;
        let elder = parent.children().map(|node| node.id()).take_while(|&other| other != id).last();
        let (parent, next) = (parent.id(), self.arena[id].sibling.take());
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
        let node = self.node(id).ok_or(EditError::NoSuchNode)?;
        let mut doomed: Vec<_> = node.children().map(|child| child.id()).collect();
        self.arena[id].child = None;
        if let Some(parent) = self.unlink(id) {
            doomed.push(id);
            if let Some(heir) = self.arena[parent].child {
                self.arena.settle_comments(heir);
            }
        }
        while let Some(id) = doomed.pop() {
            self.arena[id].removed = true;
            doomed.extend(self.arena[id].child.into_iter().chain(self.arena[id].sibling.take()));
        }
        Ok(())
    }

    /// Makes a move the first of its alternatives, so that its variation replaces the line that it
    /// was a variation of. Comments before it go to its parent.
    ///
    /// # Errors
    /// If the node has been removed.
    pub fn promote(&mut self, id: NodeId) -> Result<(), EditError> {
        self.node(id).ok_or(EditError::NoSuchNode)?;
        if let Some(parent) = self.unlink(id) {
            self.arena[id].sibling = self.arena[parent].child.replace(id);
            self.arena.settle_comments(id);
        }
        Ok(())
    }

    /// [Promotes](Game::promote) a move and all those before it, so that it is on the main line.
    ///
    /// # Errors
    /// If the node has been removed.
    pub fn promote_to_main_line(&mut self, id: NodeId) -> Result<(), EditError> {
        let mut next = Some(id);
        while let Some(id) = next {
            self.promote(id)?;
            next = self.arena[id].parent;
        }
        Ok(())
    }
}
