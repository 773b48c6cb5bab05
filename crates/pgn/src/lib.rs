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

#[doc(hidden)]
pub use crate::read::internals;
pub use crate::{
    edit::{SaveError, StoredGame},
    encoding::Encoding,
    error::{Error, ErrorKind},
    files::{Inputs, Original, Output},
    game::{
        Children, EditError, Game, MainLine, MovePair, MovePairs, Node, NodeId, NodeMut, NodePath,
        Positions, Step, Walk,
    },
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
    write::Format,
};
