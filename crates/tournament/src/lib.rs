#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "play")]
mod play;
mod stats;

pub use tabiya_pgn as pgn;
#[cfg(feature = "play")]
pub use tabiya_uci_client as client;

#[cfg(feature = "play")]
pub use crate::play::{
    Adjudication, Control, Ending, Error, Openings, Play, PlayedGame, Player, Tournament,
};
pub use crate::stats::{
    Elo, Encounter, Hypothesis, Model, Rating, Results, Sprt, SprtError, Standing, Standings,
    Summary, UnknownPlayer,
};
