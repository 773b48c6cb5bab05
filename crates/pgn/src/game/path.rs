//! A name for a node that outlives the game in memory.

use std::{fmt, str::FromStr};

use shakmaty::san::{San, SanPlus};

use crate::{Game, Node, ParseValueError};

/// The moves that lead to a node, for a bookmark or a link. Unlike a [`NodeId`](crate::NodeId), it
/// holds after the game is saved and read again, and after variations are reordered.
///
/// Its text, which is also its serde form, is the moves in SAN without check marks, and is empty for
/// the root. Where a move has been entered twice, the second is written as in `Nf3/2`.
///
/// ```
/// use tabiya_pgn::{Game, NodePath};
///
/// let game: Game = "1. e4 e5 (1... c5 2. Nf3 {Open.}) *".parse()?;
/// let path: NodePath = "e4 c5 Nf3".parse()?;
/// let node = game.node_at(&path).unwrap();
/// assert_eq!((node.ply(), node.is_main_line(), node.path()), (3, false, path));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct NodePath {
    /// Each move, and how many of its elder alternatives are the same move.
    steps: Vec<(San, usize)>,
}

impl Node<'_> {
    /// The path from the root to this node.
    pub fn path(self) -> NodePath {
        let mut steps = Vec::with_capacity(self.ply());
        let mut node = self;
        while let Some(parent) = node.parent() {
            steps.push((node.san().san, node.elder_twins()));
            node = parent;
        }
        steps.reverse();
        NodePath { steps }
    }

    /// How many of the alternatives before this move are the same move.
    pub(super) fn elder_twins(self) -> usize {
        let alternatives = self.parent().into_iter().flat_map(Node::children);
        let elders = alternatives.take_while(|other| other.link != self.link);
        elders.filter(|other| other.mv() == self.mv()).count()
    }
}

impl Game {
    /// The node at the end of a path, if the game has all its moves.
    pub fn node_at(&self, path: &NodePath) -> Option<Node<'_>> {
        path.steps.iter().try_fold(self.root(), |node, &(san, twins)| {
            node.children().filter(|child| child.san().san == san).nth(twins)
        })
    }
}

impl fmt::Display for NodePath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (san, twins)) in self.steps.iter().enumerate() {
            write!(f, "{}{san}", if index > 0 { " " } else { "" })?;
            if *twins > 0 {
                write!(f, "/{}", twins + 1)?;
            }
        }
        Ok(())
    }
}

impl FromStr for NodePath {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<NodePath, ParseValueError> {
        let step = |word: &str| {
            let (san, number) = word.split_once('/').unwrap_or((word, "1"));
            Some((san.parse::<SanPlus>().ok()?.san, number.parse::<usize>().ok()?.checked_sub(1)?))
        };
        let steps = text
            .split_whitespace()
            .map(|word| step(word).ok_or_else(|| ParseValueError::new("a move in SAN", word)));
        Ok(NodePath { steps: steps.collect::<Result<_, _>>()? })
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for NodePath {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for NodePath {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
