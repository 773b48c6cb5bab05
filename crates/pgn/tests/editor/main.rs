//! What an editor needs: changing a game, writing it, and saving it back.

mod model;
mod notes;
mod save;
mod tree;
mod write;

use proptest::{prelude::ProptestConfig, test_runner::RngSeed};
use tabiya_pgn::{Game, NodeId};

fn parse(text: &str) -> Game {
    text.parse().unwrap()
}

fn text(game: &Game) -> String {
    game.to_string().trim_end().to_owned()
}

/// The node after these moves.
fn at(game: &Game, moves: &str) -> NodeId {
    game.node_at(&moves.parse().unwrap()).unwrap().id()
}

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(2026),
        failure_persistence: None,
        ..Default::default()
    }
}
