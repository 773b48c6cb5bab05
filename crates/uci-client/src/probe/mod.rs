//! Tests how well an engine speaks UCI.
//!
//! ```no_run
//! use std::{process::Command, time::Duration};
//! use tabiya_uci_client::{Process, probe};
//!
//! let start = || Process::spawn(Command::new("stockfish"));
//! let report = probe::run(start, Duration::from_secs(3), |_| {})?;
//! for check in report.checks.iter().filter(|check| check.verdict == probe::Verdict::Fail) {
//!     println!("{}: {:?}\n{}", check.id, check.reason, check.exchange.join("\n"));
//! }
//! # Ok::<(), tabiya_uci_client::EngineError>(())
//! ```

mod checks;
mod control;
mod exchange;
mod input;
mod play;
mod report;
mod session;

use std::time::Duration;

use tabiya_uci_analysis::EngineError;

pub use self::report::{Check, Level, Report, Verdict};
use self::{
    checks::{CHECKS, ESSENTIAL},
    session::{Halt, Session},
};
use crate::Transport;

/// Runs every check, each on a new engine from `start`, and shows each result to `progress`.
///
/// No wait is endless. An answer may take `timeout`, and the engine's start three times as long.
/// A search by time may overrun by a thirtieth of it. Three seconds suit most engines.
///
/// # Errors
/// If `start` fails. Whatever a started engine does ends up in the report.
pub fn run<T: Transport>(
    mut start: impl FnMut() -> Result<T, EngineError>,
    timeout: Duration,
    mut progress: impl FnMut(&Check),
) -> Result<Report, EngineError> {
    let mut report = Report { engine: None, checks: Vec::new() };
    let mut blocker = None;
    for (id, level, description, test) in CHECKS {
        let (result, exchange) = if let Some(blocker) = blocker {
            (Err(Halt::Skip(format!("{blocker} failed"))), Vec::new())
        } else {
            let mut engine = start()?;
            let mut session = Session::new(&mut engine, timeout);
            let result = session.greet().and_then(|()| test(&mut session));
            report.engine = report.engine.or(session.name.take());
            (result, session.end())
        };
        let (verdict, reason, exchange) = match result {
            Ok(()) => (Verdict::Pass, None, Vec::new()),
            Err(Halt::Skip(reason)) => (Verdict::Skip, Some(reason), Vec::new()),
            Err(Halt::Fail(reason)) => (Verdict::Fail, Some(reason), exchange),
        };
        if verdict == Verdict::Fail && ESSENTIAL.contains(id) {
            blocker = Some(id);
        }
        let (id, description) = (id.to_string(), description.to_string());
        let check = Check { id, description, level: *level, verdict, reason, exchange };
        progress(&check);
        report.checks.push(check);
    }
    Ok(report)
}
