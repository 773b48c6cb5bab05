#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod book;
mod names;

pub use tabiya_pgn as pgn;
use tabiya_pgn::shakmaty::{EnPassantMode, Position, zobrist::Zobrist64};

pub use crate::{
    book::{Book, BookError, BookMove},
    names::Opening,
};

/// A position's Polyglot key. It counts an en passant square even if the capturer is pinned.
fn key_of(position: &impl Position) -> u64 {
    position.zobrist_hash::<Zobrist64>(EnPassantMode::PseudoLegal).0
}
