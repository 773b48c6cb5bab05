#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod comment;
mod edit;
mod encoding;
mod error;
mod files;
mod game;
mod letters;
mod location;
mod move_token;
mod position;
mod read;
mod record;
mod replay;
mod tags;
mod token;
mod values;
mod warning;
mod write;

pub use shakmaty;

#[allow(unreachable_pub, unused_imports)]
pub use crate::edit::*;

#[doc(hidden)]
pub use crate::read::internals;
pub use crate::{
    encoding::Encoding,
    error::{Error, ErrorKind},
    files::{Inputs, Original, Output},
    game::*,
    letters::PieceLetters,
    location::Location,
    move_token::{MoveError, MoveToken},
    position::GamePosition,
    read::{Games, Mapped, Reader},
    record::Record,
    replay::{Ply, Replay},
    tags::Tags,
    token::Token,
    values::{Arrow, Brush, Date, Eval, Highlight, Nag, ParseValueError, Period, TimeControl},
    warning::{Warning, WarningKind},
    write::*,
};
