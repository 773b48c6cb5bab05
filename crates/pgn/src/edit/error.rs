//! Why a game cannot be opened for editing, or saved back.

use std::{io, path::PathBuf};

use crate::{Encoding, Error};

/// A [`StoredGame`](crate::StoredGame) that cannot be opened or saved. Its file is as it was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// The file cannot be read or written.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The game's syntax is bad, so it is not known for sure where it ends.
    #[error(transparent)]
    Read(#[from] Error),
    /// The record was not read from a file by name.
    #[error("the game was not read from a file")]
    NoFile,
    /// The file has fewer games.
    #[error("{} has no game {number}", .path.display())]
    #[non_exhaustive]
    NoSuchGame {
        /// The file.
        path: PathBuf,
        /// The number that was asked for.
        number: u64,
    },
    /// The file is compressed.
    #[error("{} is compressed; unpack it to edit a game in it", .path.display())]
    #[non_exhaustive]
    Compressed {
        /// The file.
        path: PathBuf,
    },
    /// Something else has written to the file since the game was read.
    #[error("{} has changed since the game was read; open the game again", .path.display())]
    #[non_exhaustive]
    Changed {
        /// The file.
        path: PathBuf,
    },
    /// The file's encoding cannot hold the game's text.
    #[error("{} is in {encoding}, which cannot hold {character:?} there", .path.display())]
    #[non_exhaustive]
    Unencodable {
        /// The file.
        path: PathBuf,
        /// Its encoding.
        encoding: Encoding,
        /// The first character that would not be read back.
        character: char,
    },
    /// The game would be read as part of the one before or after it, as one without tags can be.
    #[error("the game would run into its neighbour in {}; give it the usual tags", .path.display())]
    #[non_exhaustive]
    RunsTogether {
        /// The file.
        path: PathBuf,
    },
}
