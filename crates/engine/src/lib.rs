#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod commands;
mod eval;
mod history;
mod kpk;
mod network;
mod node;
mod order;
mod quiesce;
mod root;
mod search;
mod select;
#[doc(hidden)]
pub mod shape;
mod table;
mod uci;
mod value;

pub use shakmaty;

pub use crate::uci::run;
