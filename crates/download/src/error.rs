//! Why a download ended early.

use std::io;

/// Why a download did not start, or did not finish. The games that were written stay.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The account, the server, the token, the filter or the output's name cannot be used.
    #[error("{0}")]
    Invalid(String),
    /// The site has no such player, or no longer.
    #[error("{0}")]
    UnknownPlayer(String),
    /// The site could not be reached, refused, broke off, or sent too much or something else.
    #[error("{0}")]
    Site(String),
    /// The output could not be read or written.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The caller asked to stop.
    #[error("the download was stopped")]
    Stopped,
}
