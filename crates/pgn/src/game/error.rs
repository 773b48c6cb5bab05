//! Why an edit is refused.

use crate::{MoveError, ParseValueError};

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
    /// The game to merge starts from another position, or has other rules.
    #[error("the games do not start from the same position")]
    OtherStart,
}
