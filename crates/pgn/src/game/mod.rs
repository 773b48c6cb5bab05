//! The legal, editable tree of a game.

mod arena;
mod build;
mod commands;
mod compact;
mod error;
mod header;
mod ids;
mod iter;
mod merge;
mod node;
mod notes;
mod pairs;
mod path;
mod play;
#[cfg(feature = "serde")]
mod serde;
mod shape;
mod walk;

use std::{fmt, str::FromStr};

use shakmaty::Outcome;

use self::arena::{Arena, Link};
pub(crate) use self::walk::Visit;
pub use self::{
    error::EditError,
    ids::NodeId,
    iter::{Children, MainLine, Positions},
    node::Node,
    notes::NodeMut,
    pairs::{MovePair, MovePairs},
    path::NodePath,
    walk::{Step, Walk},
};
use crate::{Error, ErrorKind, Format, GamePosition, Reader, Record, Tags, Warning, error::Fault};

/// A game whose every move is legal: tags, a tree of moves with comments and NAGs, and a result.
///
/// Get one from [`Reader::games`], [`Record::to_game`] or [`str::parse`], or build one. It displays
/// as PGN. Games are equal if they differ only in the white space of their comments.
///
/// Its memory follows its size, however often it is edited, so to undo an edit, keep a clone.
///
/// ```
/// use tabiya_pgn::{Game, Nag};
///
/// let mut game = Game::new();
/// game.set_tag("White", "Ada")?;
/// let e4 = game.add_san(game.root().id(), "e4")?;
/// game.add_san(e4, "e5")?;
/// let c5 = game.add_san(e4, "c5")?;
/// game.node_mut(c5)?.add_nag(Nag::GOOD).add_comment("Sharper.");
/// assert_eq!(game.to_string(), "[White \"Ada\"]\n\n1. e4 e5 (1... c5 $1 { Sharper. }) *\n\n");
/// # Ok::<(), tabiya_pgn::EditError>(())
/// ```
#[derive(Clone)]
pub struct Game {
    /// The nodes, the tags, and the text of everything.
    arena: Arena,
    start: GamePosition,
    result: Outcome,
    warnings: Vec<Warning>,
    /// The last node added and its position, so that building a line is linear.
    latest: Option<Box<(NodeId, GamePosition)>>,
}

impl Game {
    /// A game of chess with no tags and no moves.
    pub fn new() -> Game {
        Game {
            arena: Arena::new(String::new(), 0),
            start: GamePosition::default(),
            result: Outcome::Unknown,
            warnings: Vec::new(),
            latest: None,
        }
    }

    /// The tags, in order and with repeats.
    pub fn tags(&self) -> Tags<'_> {
        Tags::new(&self.arena.text, &self.arena.tags)
    }

    /// The result after the moves; in a game read without one, that of the `Result` tag.
    pub fn result(&self) -> Outcome {
        self.result
    }

    /// The position before the first move.
    pub fn start(&self) -> &GamePosition {
        &self.start
    }

    /// Everything that was repaired when the game was read, in the order of the file.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The node before the first move. Its comments are those that open the game.
    pub fn root(&self) -> Node<'_> {
        Node::new(&self.arena, Link::ROOT)
    }

    /// The node with this id, unless it has been removed.
    pub fn node(&self, id: NodeId) -> Option<Node<'_>> {
        Some(Node::new(&self.arena, self.arena.find(id)?))
    }

    /// A handle to edit a node's comments, commands and NAGs.
    ///
    /// # Errors
    /// If the node has been removed.
    pub fn node_mut(&mut self, id: NodeId) -> Result<NodeMut<'_>, EditError> {
        let link = self.link(id)?;
        Ok(NodeMut { arena: &mut self.arena, link })
    }

    fn link(&self, id: NodeId) -> Result<Link, EditError> {
        self.arena.find(id).ok_or(EditError::NoSuchNode)
    }

    /// The last move of the main line, or the root if there is none.
    pub fn last_node(&self) -> Node<'_> {
        self.main_line().last().unwrap_or(self.root())
    }

    /// The moves of the main line.
    pub fn main_line(&self) -> MainLine<'_> {
        MainLine(self.root().next())
    }

    /// The root and then each move of the main line, with the position after it.
    pub fn positions(&self) -> Positions<'_> {
        Positions { line: MainLine(Some(self.root())), position: self.start.clone() }
    }

    /// The position after a node's move, unless the node has been removed. It is replayed from
    /// the start, so to visit many nodes use [`walk`](Game::walk).
    pub fn position(&self, id: NodeId) -> Option<GamePosition> {
        let line = std::iter::successors(Some(self.node(id)?), |node| node.parent());
        let mut position = self.start.clone();
        for node in line.collect::<Vec<_>>().iter().rev().skip(1) {
            position.advance_unchecked(node.mv());
        }
        Some(position)
    }

    /// About how long the game is as PGN.
    pub(crate) fn text_len(&self) -> usize {
        self.arena.text.len()
    }

    pub(crate) fn escapes(&self) -> impl Iterator<Item = &str> {
        self.arena.escapes.iter().map(|span| &self.arena.text[span.clone()])
    }
}

impl Default for Game {
    fn default() -> Game {
        Game::new()
    }
}

/// Reads exactly one game. For more, or for text that may not be UTF-8, use a [`Reader`].
impl FromStr for Game {
    type Err = Error;

    fn from_str(text: &str) -> Result<Game, Error> {
        let (mut reader, mut record) = (Reader::new(text.as_bytes()), Record::new());
        if !reader.read_record(&mut record)? {
            let fault = Fault::with_detail(ErrorKind::NotAGame, 0..0, "the text is empty");
            return Err(Error::outside(*fault, Default::default(), None));
        }
        let game = record.to_game()?;
        if reader.read_record(&mut record)? {
            return Err(Error::in_record(&Fault::new(ErrorKind::SeveralGames, 0..0), &record));
        }
        Ok(game)
    }
}

/// PGN in the default [`Format`], with a blank line after it.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Format::new().display(self).fmt(f)
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Game").field(&self.to_string()).finish()
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Game) -> bool {
        let mut pairs = vec![(self.root(), other.root())];
        while let Some((a, b)) = pairs.pop() {
            if !a.says_the_same(b) || a.children().count() != b.children().count() {
                return false;
            }
            pairs.extend(a.children().zip(b.children()));
        }
        self.tags() == other.tags()
            && self.result == other.result
            && self.escapes().eq(other.escapes())
    }
}

impl Eq for Game {}
