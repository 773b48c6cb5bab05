//! One test binary, because linking is slow.

mod history;
mod known;
mod notation;
mod position;
mod properties;
#[cfg(feature = "serde")]
mod stored;

use tabiya_retro::{RetroPosition, UnMove};

fn position(fen: &str) -> RetroPosition {
    fen.parse().unwrap_or_else(|error| panic!("{fen}: {error}"))
}

fn unmove(text: &str) -> UnMove {
    text.parse().unwrap()
}

/// The legal unmoves as sorted text.
fn listed(position: &RetroPosition) -> Vec<String> {
    let mut list: Vec<_> = position.legal_unmoves().iter().map(UnMove::to_retro_uci).collect();
    list.sort();
    list
}
