//! Why a tree cannot be built or written.

use std::path::PathBuf;

/// A tree that would be too large, or a root that cannot be one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TreeError {
    /// The root cannot be read or is illegal, or the filter that gives it is wrong. The text says why.
    #[error("{0}")]
    BadRoot(String),
    /// The tree has no moves, and would replace this file.
    #[error("the tree has no moves, so {} is left as it was", .0.display())]
    WouldEmpty(PathBuf),
    /// The tree has outgrown [`TreeOptions::max_size`](crate::TreeOptions::max_size).
    #[error("the tree has more than {limit} moves")]
    #[non_exhaustive]
    TooLarge {
        /// That limit.
        limit: usize,
    },
    /// The tree has more moves than the form that was asked for can hold.
    #[error("the tree has {moves} moves, and this form holds at most {limit}")]
    #[non_exhaustive]
    TooLargeToWrite {
        /// How many there are.
        moves: usize,
        /// How many may be written.
        limit: usize,
        /// A [`min_games`](crate::TreeOptions::min_games) with which it fits. A book's tree has no
        /// games, and so none.
        min_games: Option<u32>,
    },
}
