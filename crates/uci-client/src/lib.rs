#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "pgn")]
pub mod batch;
mod builder;
mod client;
mod driver;
mod launcher;
mod options;
mod pool;
pub mod probe;
mod search;
mod slot;
#[cfg(feature = "stream")]
mod stream;
mod transport;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use tabiya_uci_analysis as analysis;
pub use tabiya_uci_analysis::{
    AnalysisRequest, ChessEngine, Clocks, EngineAnalysis, EngineError, Fault, FaultKind, History,
    Limit, MissedLimit, Pending, Score, ScoredMove, WhiteScore, protocol, shakmaty,
};

pub use crate::{
    builder::{ClientBuilder, Timeouts, Traffic},
    client::Client,
    launcher::{Launcher, Restartable},
    pool::{Cancel, Ordered, Pool},
    search::{Search, Stopper},
    transport::{Exit, InProcess, Output, Process, RecvError, Transport},
};

/// No lock here guards anything that a panic could leave half done.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
