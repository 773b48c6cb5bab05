//! The protocol crate from outside. It passes under any set of features.

mod commands;
mod dialects;
mod fixtures;
#[cfg(feature = "shakmaty")]
mod history;
mod moves;
mod properties;
mod responses;
#[cfg(feature = "serde")]
mod stored;

use tabiya_uci_protocol::{Dialect, ParseError, UciCommand, UciMove};

fn command(line: &str) -> Result<UciCommand, ParseError> {
    UciCommand::parse(line, Dialect::default())
}

fn moves(text: &str) -> Vec<UciMove> {
    text.split_whitespace().map(|m| m.parse().unwrap()).collect()
}
