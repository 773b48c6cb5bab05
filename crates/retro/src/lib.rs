#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod generate;
mod kind;
mod material;
mod notation;
mod position;
mod predecessors;
mod retract;
mod special;
#[cfg(feature = "serde")]
mod stored;
mod unmove;

pub use shakmaty;

pub use crate::{
    kind::{MoveKind, Officer, Victim},
    material::Stock,
    notation::ParseRetroUciError,
    position::{EnPassant, RetroPosition, RetroPositionError, Rules},
    retract::IllegalUnMoveError,
    unmove::{TryFromMoveError, UnMove},
};
