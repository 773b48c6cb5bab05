//! A review as its game's PGN stores it: written, read back, and taken out again.

pub(crate) mod erase;
pub(crate) mod header;
pub(crate) mod parts;
pub(crate) mod read;
pub(crate) mod verdict;
mod write;

pub use self::write::AnnotateError;
