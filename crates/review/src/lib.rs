#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod annotate;
mod judge;
mod review;
mod reviewer;
mod summary;

pub use shakmaty;
pub use tabiya_pgn as pgn;
pub use tabiya_uci_analysis as analysis;

pub use crate::{
    annotate::AnnotateError,
    judge::{Judgement, Mark, win_percent},
    review::{Review, ReviewedMove},
    reviewer::Reviewer,
    summary::Summary,
};
