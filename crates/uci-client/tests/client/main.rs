//! The client against scripted and real engines.

mod faults;
mod options;
mod pool;
mod probe;
#[cfg(unix)]
mod process;
mod real;
mod script;
mod searches;
mod transport;

use tabiya_uci_client::{
    History,
    protocol::UciMove,
    shakmaty::{CastlingMode, Move},
};

fn after(moves: &str) -> History {
    let mut game = History::default();
    moves.split_whitespace().for_each(|m| game.play_uci(m.parse().unwrap()).unwrap());
    game
}

fn spelt(m: Move) -> String {
    UciMove::from_move(m, CastlingMode::Standard).to_string()
}
