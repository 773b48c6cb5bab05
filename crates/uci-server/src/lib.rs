#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod backlog;
mod engine;
mod lines;
mod options;
mod output;
mod reader;
mod salvage;
mod search;
mod server;
mod signal;
mod time;
mod worker;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use tabiya_uci_protocol as protocol;
#[cfg(feature = "shakmaty")]
pub use tabiya_uci_protocol::shakmaty;

pub use crate::{
    engine::{Engine, Refusal},
    search::Search,
    server::Server,
    time::TimeManager,
};

/// All that `go` can say. A negative number arrives as zero.
pub type SearchLimits = protocol::Go;

/// A panic in the engine must not take the loop with it, so poisoning is ignored.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
