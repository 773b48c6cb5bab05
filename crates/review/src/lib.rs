#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "batch")]
mod batch;
mod context;
mod evals;
#[cfg(feature = "json")]
mod json;
mod judge;
#[cfg(feature = "page")]
mod page;
mod phase;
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
pub use tabiya_uci_analysis as analysis;
#[cfg(feature = "batch")]
pub use tabiya_uci_client as client;

#[cfg(all(feature = "batch", feature = "page"))]
pub use crate::batch::ReportWriter;
#[cfg(feature = "batch")]
pub use crate::batch::{Batch, BatchError, Event, Failure, Note, Totals};
#[cfg(feature = "page")]
pub use crate::page::Page;
#[cfg(feature = "page")]
pub use crate::page::tree::TreePage;
pub use crate::{
    context::{GameContext, MoveContext},
    judge::{Judgement, Mark, win_percent},
    phase::Phase,
    report::{
        ClockFigures, Figures, OpeningFigures, PeriodFigures, Report, ReportedGame, ReportedMove,
        Reporter,
    },
    review::{Review, ReviewedMove},
    reviewed::ReviewedGame,
    reviewer::Reviewer,
    stored::AnnotateError,
    summary::Summary,
};
