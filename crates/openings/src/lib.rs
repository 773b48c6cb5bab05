#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod book;
mod names;
mod tree;

pub use tabiya_pgn as pgn;
use tabiya_pgn::{
    Record,
    shakmaty::{EnPassantMode, Position, zobrist::Zobrist64},
};

pub use crate::{
    book::{Book, BookError, BookMove},
    names::Opening,
    tree::{
        Branch, Stats, TopGame, Tree, TreeBuilder, TreeError, TreeInput, TreeMove, TreeOptions,
    },
};

/// A position's Polyglot key. It counts an en passant square even if the capturer is pinned.
fn key_of(position: &impl Position) -> u64 {
    position.zobrist_hash::<Zobrist64>(EnPassantMode::PseudoLegal).0
}

/// Whether a game has the rules of chess or Chess960. Other variants share their keys.
fn is_chess(record: &Record) -> bool {
    // Lichess gives every game that tag, and a replay would double their cost.
    if record.tags().get("Variant").is_none_or(|name| name == "Standard") {
        return true;
    }
    record.replay().is_ok_and(|replay| replay.start().as_chess().is_some())
}
