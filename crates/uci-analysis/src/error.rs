//! How work with an engine fails.

use std::{fmt, process::ExitStatus};

use crate::HistoryError;

/// Why an engine gave no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    /// The engine could not be started, or has failed or been closed since.
    #[error("the engine is unavailable: {0}")]
    EngineUnavailable(Fault),
    /// The position cannot be given to this engine, for the reason named.
    #[error("invalid position: {0}")]
    InvalidPosition(String),
    /// The engine failed during this search.
    #[error("the analysis failed: {0}")]
    AnalysisFailed(Fault),
    /// The position is a checkmate or a stalemate.
    #[error("no legal moves")]
    NoLegalMoves,
    /// The engine has no such option, or the option does not take that value.
    #[error("invalid option: {0}")]
    InvalidOption(String),
}

impl EngineError {
    /// What went wrong with the engine, if the blame is the engine's.
    pub fn fault(&self) -> Option<&Fault> {
        match self {
            Self::EngineUnavailable(fault) | Self::AnalysisFailed(fault) => Some(fault),
            Self::InvalidPosition(_) | Self::NoLegalMoves | Self::InvalidOption(_) => None,
        }
    }

    /// Whether this engine is lost, while a new one might succeed. Otherwise the engine is still
    /// usable, and the same request would fail again.
    pub fn needs_restart(&self) -> bool {
        match self {
            Self::AnalysisFailed(fault) => fault.kind != FaultKind::Other,
            _ => matches!(self, Self::EngineUnavailable(_)),
        }
    }
}

impl From<HistoryError> for EngineError {
    fn from(error: HistoryError) -> Self {
        Self::InvalidPosition(error.to_string())
    }
}

/// What an engine did wrong, with the evidence. A plain text converts into one of kind
/// [`Other`](FaultKind::Other).
///
/// It displays on one line, with the last three lines of output quoted and escaped.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct Fault {
    /// The sort of fault.
    pub kind: FaultKind,
    /// What happened, in words.
    pub message: String,
    /// How the engine's process ended, unless it had to be killed.
    pub exit_status: Option<ExitStatus>,
    /// The last lines of its standard output and standard error, oldest first.
    pub last_output: Vec<String>,
}

/// The ways in which an engine fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum FaultKind {
    /// The program could not be run, or failed its copy protection.
    CannotStart,
    /// It exited, or closed its output.
    Died,
    /// It missed a deadline.
    Stalled,
    /// It wrote far more than any search does, or a line without end.
    Flooded,
    /// It wrote text that is not UCI where an answer was due.
    Junk,
    /// It played an illegal move, or none where there was one.
    IllegalMove,
    /// Its client was closed.
    Closed,
    /// Something else, after which the engine is still usable.
    Other,
    /// It reported trouble in an `error` line, as Lc0 does. The message has its words.
    Reported,
}

impl Fault {
    /// A fault with no exit status and no output.
    pub fn new(kind: FaultKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), exit_status: None, last_output: Vec::new() }
    }
}

// By hand, because `main` prints this form and the output can be long.
impl fmt::Debug for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Fault").field(&self.kind).field(&self.to_string()).finish()
    }
}

impl From<String> for Fault {
    fn from(message: String) -> Self {
        Self::new(FaultKind::Other, message)
    }
}

impl From<&str> for Fault {
    fn from(message: &str) -> Self {
        Self::new(FaultKind::Other, message)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        if let Some(status) = self.exit_status {
            write!(f, " ({status})")?;
        }
        let shown = &self.last_output[self.last_output.len().saturating_sub(3)..];
        for (index, line) in shown.iter().enumerate() {
            write!(f, "{} {line:?}", if index == 0 { "; last output:" } else { "," })?;
        }
        Ok(())
    }
}
