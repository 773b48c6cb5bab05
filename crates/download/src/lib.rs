#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod account;
mod chess_com;
mod download;
mod error;
mod game;
mod http;
mod ledger;
mod lichess;
mod run;
mod spans;
mod store;

pub use tabiya_select as select;

pub use crate::{
    account::{Account, Site},
    download::Download,
    error::Error,
    run::{Event, Summary},
};
