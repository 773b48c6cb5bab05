#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "batch")]
mod batch;
mod choice;
mod context;
mod engine;
mod evals;
mod exercise;
mod explain;
mod fnv;
#[cfg(feature = "json")]
mod json;
mod judge;
#[cfg(feature = "page")]
mod page;
mod phase;
mod praise;
mod puzzles;
mod report;
mod review;
mod reviewed;
mod reviewer;
mod rules;
mod stored;
mod summary;

pub use shakmaty;
pub use tabiya_openings as openings;
pub use tabiya_pgn as pgn;
#[cfg(feature = "batch")]
pub use tabiya_select as select;
pub use tabiya_tactics as tactics;
pub use tabiya_uci_analysis as analysis;
#[cfg(feature = "batch")]
pub use tabiya_uci_client as client;

// Each of these three lists its own public names.
#[cfg(feature = "batch")]
pub use crate::batch::*;
#[cfg(feature = "page")]
pub use crate::page::*;
pub use crate::report::*;
pub use crate::{
    choice::{Choice, Grade},
    context::{GameContext, MoveContext},
    exercise::Exercise,
    explain::Explanation,
    judge::{Judgement, Mark, win_percent},
    phase::Phase,
    praise::Praise,
    puzzles::PuzzleChoice,
    review::{Review, ReviewedMove},
    reviewed::ReviewedGame,
    reviewer::Reviewer,
    stored::AnnotateError,
    summary::Summary,
};
