//! A review as its game's PGN stores it: written, read back, and taken out again.

mod erase;
mod header;
mod parts;
mod read;
mod verdict;
mod write;

pub use self::write::AnnotateError;
pub(crate) use self::{
    erase::without_review,
    header::{TAG, header},
    read::lichess_line,
    verdict::lichess_verdict,
};
