//! Tests of the public API.

mod any_line;
mod gain;
mod puzzles;
mod themes;

use tabiya_tactics::shakmaty::{CastlingMode, Chess, Move, Position, fen::Fen, san::SanPlus};

fn position(fen: &str) -> Chess {
    fen.parse::<Fen>().unwrap().into_position(CastlingMode::Standard).unwrap()
}

/// A position, and the moves of a line in SAN.
fn line(fen: &str, sans: &str) -> (Chess, Vec<Move>) {
    let mut now = position(fen);
    let play = |san: &str| {
        let mv = san.parse::<SanPlus>().unwrap().san.to_move(&now);
        let mv = mv.unwrap_or_else(|error| panic!("{san} in {sans}: {error}"));
        now.play_unchecked(mv);
        mv
    };
    (position(fen), sans.split_whitespace().map(play).collect())
}
