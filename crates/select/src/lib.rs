#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod by_moves;
mod by_name;
mod by_tags;
mod error;
mod filter;
mod judge;
pub mod parse;
mod people;
mod scope;
mod selection;
mod unique;
mod values;

pub use tabiya_pgn as pgn;

#[doc(hidden)]
pub use crate::scope::Scope;
pub use crate::{
    error::FilterError,
    filter::Filter,
    people::{MissingPlayer, Person, UnclearPlayer},
    selection::{Entry, Selection},
    values::{
        EcoRange, Ending, GameNumbers, Material, Pace, PawnStructure, PlayerOutcome,
        PositionPattern, Sample, Shard, TagTest,
    },
};
