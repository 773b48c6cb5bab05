//! Why a book cannot be used.

use std::io;

/// A book that cannot be read, or is damaged. Offsets are in bytes, from 0.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BookError {
    /// The file cannot be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The book is over [`Book::MAX_BYTES`](crate::Book::MAX_BYTES).
    #[error("the book is over the limit of 2 GiB")]
    TooLarge,
    /// The last entry is not whole.
    #[error(
        "the book is cut short, or is no Polyglot book: the entry at byte {offset} has fewer than \
         16 bytes"
    )]
    #[non_exhaustive]
    CutShort {
        /// Where that entry starts.
        offset: u64,
    },
    /// The entries are not in the order of their keys, so a search would miss moves.
    #[error(
        "the book is damaged, or is no Polyglot book: the entry at byte {offset} is out of order"
    )]
    #[non_exhaustive]
    OutOfOrder {
        /// Where the first such entry starts.
        offset: u64,
    },
    /// An entry's move is none, or is illegal in its position.
    #[error(
        "the book is damaged, or is no Polyglot book: the entry at byte {offset} has no legal move"
    )]
    #[non_exhaustive]
    BadMove {
        /// Where that entry starts.
        offset: u64,
    },
}
