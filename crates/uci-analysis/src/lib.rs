#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod accumulator;
mod analysis;
mod block;
mod engine;
#[cfg(feature = "pgn")]
mod epd;
mod error;
mod missed;
mod output;
#[cfg(feature = "pgn")]
mod pgn;
mod request;
#[cfg(feature = "serde")]
mod stored;
#[cfg(feature = "syzygy")]
mod syzygy;
mod white;

pub use shakmaty;
pub use tabiya_uci_protocol as protocol;
pub use tabiya_uci_protocol::{
    Bound, GameOver, History, HistoryError, Score, UciInfo, UciMove, Wdl,
};

#[cfg(feature = "syzygy")]
pub use crate::syzygy::{TablebaseError, Tablebases};
pub use crate::{
    accumulator::Accumulator,
    analysis::{EngineAnalysis, Evaluation, ScoredMove},
    engine::{ChessEngine, Pending},
    error::{EngineError, Fault, FaultKind},
    missed::MissedLimit,
    output::{best_info_by_rank, parse_best_move, parse_info, parse_info as parse, pv_to_san},
    request::{AnalysisRequest, Clocks, Limit},
    white::{WhitePov, WhiteScore, white_pov_cp, white_pov_mate},
};
#[cfg(feature = "pgn")]
pub use crate::{
    epd::{Epd, EpdError},
    pgn::{history_at, play_line},
};
