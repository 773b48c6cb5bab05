#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod generate;
mod kind;
mod material;
mod notation;
mod past;
mod position;
mod predecessors;
mod proof;
mod retract;
mod special;
#[cfg(feature = "serde")]
mod stored;
mod symmetry;
mod unmove;

pub use shakmaty;

pub use crate::{
    kind::{MoveKind, Officer, Victim},
    material::Stock,
    notation::ParseRetroUciError,
    past::Past,
    position::{EnPassant, RetroPosition, RetroPositionError, Rules},
    proof::{Others, ProofGames},
    retract::IllegalUnMoveError,
    symmetry::Symmetry,
    unmove::{TryFromMoveError, UnMove},
};
