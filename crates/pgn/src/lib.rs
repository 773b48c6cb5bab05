#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]

// The parser that pest derives names it.
extern crate alloc;

mod comment;
mod edit;
mod encoding;
mod error;
mod game;
mod game_over;
mod letters;
mod location;
mod move_token;
mod position;
mod read;
mod record;
mod replay;
mod run;
mod tags;
mod token;
mod values;
mod warning;
mod write;

pub use shakmaty;
pub use tabiya_files::{self as files, Encoding};

#[doc(hidden)]
pub use crate::read::internals;
pub use crate::{
    comment::{Clocks, MoveTimes},
    edit::{SaveError, StoredGame},
    error::{Error, ErrorKind},
    game::{
        Children, EditError, Game, MainLine, MovePair, MovePairs, Node, NodeId, NodeMut, NodePath,
        Positions, Step, Walk,
    },
    game_over::GameOver,
    letters::{PieceLetters, piece_name},
    location::Location,
    move_token::{MoveError, MoveToken},
    position::GamePosition,
    read::{Games, Mapped, Reader},
    record::Record,
    replay::{FenError, Ply, Replay},
    run::{Clash, Inputs, Original, Output},
    tags::Tags,
    token::Token,
    values::{
        Arrow, Brush, Date, Eval, Highlight, Nag, ParseValueError, Period, Speed, TimeControl,
    },
    warning::{Warning, WarningKind},
    write::{Format, numbered},
};
