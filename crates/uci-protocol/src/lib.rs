#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![no_std]

extern crate alloc;

/// Builder methods that each set the optional field of the same name.
macro_rules! setters {
    ($($field:ident: $type:ty),* $(,)?) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](field@Self::", stringify!($field), ").")]
        #[must_use]
        pub fn $field(mut self, $field: $type) -> Self {
            self.$field = Some($field);
            self
        }
    )*};
}

/// `From` for each payload of a message.
macro_rules! payloads {
    ($message:ident: $($variant:ident($payload:ty)),*) => {$(
        impl From<$payload> for $message {
            fn from(payload: $payload) -> Self {
                Self::$variant(payload)
            }
        }
    )*};
}

mod command;
mod dialect;
mod error;
#[cfg(feature = "shakmaty")]
mod fen;
#[cfg(feature = "shakmaty")]
mod game_over;
mod go;
#[cfg(feature = "shakmaty")]
mod history;
mod info;
mod option;
mod parse;
mod print;
mod response;
mod score;
#[cfg(feature = "types")]
pub mod types;
mod uci_move;

#[cfg(feature = "shakmaty")]
pub use shakmaty;

pub use crate::{
    command::{Register, SetOption, UciCommand, UciPosition},
    dialect::Dialect,
    error::{ParseError, ParseErrorKind},
    go::Go,
    info::{CurrLine, UciInfo},
    option::{OptionKind, UciOption},
    response::{BestMove, CheckStatus, UciResponse},
    score::{Bound, Score, Wdl},
    uci_move::UciMove,
};
#[cfg(feature = "shakmaty")]
pub use crate::{
    game_over::GameOver,
    history::{History, HistoryError},
};
