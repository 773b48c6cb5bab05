#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod context;
mod evals;
mod judge;
mod phase;
mod review;
mod reviewer;
mod rules;
mod stored;
mod summary;

pub use shakmaty;
pub use tabiya_openings as openings;
pub use tabiya_pgn as pgn;
pub use tabiya_uci_analysis as analysis;

pub use crate::{
    context::{GameContext, MoveContext},
    judge::{Judgement, Mark, win_percent},
    phase::Phase,
    review::{Review, ReviewedMove},
    reviewer::Reviewer,
    stored::AnnotateError,
    summary::Summary,
};
