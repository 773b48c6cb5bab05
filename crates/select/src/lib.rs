#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod by_moves;
mod by_name;
mod by_tags;
mod error;
mod filter;
mod identity;
mod judge;
mod players;
mod selection;
mod values;

pub use tabiya_pgn as pgn;

pub use crate::{
    error::FilterError,
    filter::Filter,
    selection::{Entry, MissingPlayer, Selection},
    values::{
        EcoRange, Ending, Material, Pace, PlayerOutcome, PositionPattern, Sample, Shard, TagTest,
    },
};
