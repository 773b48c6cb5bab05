#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod commands;
mod eval;
mod node;
mod order;
mod root;
mod search;
mod table;
mod uci;
mod value;
mod weights;

pub use shakmaty;

pub use crate::uci::run;
