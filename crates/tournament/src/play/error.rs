//! Why a tournament cannot start or go on.

use std::{io, path::PathBuf};

use tabiya_uci_client::EngineError;

/// Why a tournament cannot start or go on. An engine that fails in a game only loses that game.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The settings make no tournament, for the reason named.
    #[error("{0}")]
    Settings(String),
    /// An engine does not start, or cannot play these positions.
    #[error("{name}: {error}")]
    #[non_exhaustive]
    Engine {
        /// The player's name, or else its program's.
        name: String,
        /// What went wrong.
        error: EngineError,
    },
    /// The openings cannot be read. The text says where and why.
    #[error("{0}")]
    Openings(String),
    /// The file of games cannot be read or written, or is not this tournament's.
    #[error("{}: {error}", path.display())]
    #[non_exhaustive]
    Output {
        /// The file.
        path: PathBuf,
        /// What went wrong.
        error: io::Error,
    },
    /// An endgame table is damaged.
    #[cfg(feature = "syzygy")]
    #[error(transparent)]
    Tablebases(#[from] tabiya_uci_client::analysis::TablebaseError),
    /// The system has no more threads to give.
    #[error("cannot start a thread: {0}")]
    Thread(io::Error),
}
