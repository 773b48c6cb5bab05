#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod book;
mod names;
mod repertoire;
mod tree;

use std::ops::ControlFlow;

pub use tabiya_pgn as pgn;
use tabiya_pgn::{
    Record,
    shakmaty::{Chess, EnPassantMode, Move, Position, zobrist::Zobrist64},
};

pub use crate::{
    book::{Book, BookError, BookMove},
    names::{Namer, Opening},
    repertoire::{Departure, Repertoire, RepertoireError},
    tree::{
        Branch, Stats, TopGame, Tree, TreeBuilder, TreeError, TreeInput, TreeMove, TreeOptions,
    },
};

/// A position's Polyglot key. It counts an en passant square even if the capturer is pinned.
fn key_of(position: &impl Position) -> u64 {
    position.zobrist_hash::<Zobrist64>(EnPassantMode::PseudoLegal).0
}

/// The position after a legal move.
fn after(position: &Chess, mv: Move) -> Chess {
    let mut position = position.clone();
    position.play_unchecked(mv);
    position
}

/// Whether a game has the rules of chess or Chess960. Other variants share their keys.
fn is_chess(record: &Record) -> bool {
    // Lichess gives every game that tag, and setting up the start costs as much as several moves.
    let mut is_chess = record.tags().get("Variant").is_none_or(|name| name == "Standard");
    if !is_chess {
        // A start that cannot be set up is the caller's to report.
        _ = record.try_for_each_ply(|start| {
            is_chess = start.position().as_chess().is_some();
            ControlFlow::Break(())
        });
    }
    is_chess
}
