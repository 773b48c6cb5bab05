//! What an engine sends to a GUI.

use alloc::string::String;

use crate::{UciInfo, UciMove, UciOption};

/// A line from an engine to a GUI.
///
/// Only the first token decides what a line is, so no message is invented out of a banner or a
/// diagnostic. A line that starts with `info` or `bestmove` always parses.
/// [`Display`](core::fmt::Display) prints exactly one line, with no line end.
///
/// ```
/// use tabiya_uci_protocol::{BestMove, UciResponse};
///
/// assert_eq!("bestmove (none)".parse(), Ok(UciResponse::BestMove(BestMove::none())));
/// assert!("Unknown command: uciok".parse::<UciResponse>().is_err());
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[expect(clippy::large_enum_variant, reason = "nearly every line is an info: a box would slow it")]
#[non_exhaustive]
pub enum UciResponse {
    /// `id name …`.
    IdName(String),
    /// `id author …`.
    IdAuthor(String),
    /// `uciok`: all options have been declared.
    UciOk,
    /// `readyok`: the answer to `isready`.
    ReadyOk,
    /// `bestmove`: the search is over.
    BestMove(BestMove),
    /// `copyprotection`.
    CopyProtection(CheckStatus),
    /// `registration`.
    Registration(CheckStatus),
    /// `option`.
    Option(UciOption),
    /// `info`.
    Info(UciInfo),
}

payloads!(UciResponse: BestMove(BestMove), Option(UciOption), Info(UciInfo));

/// The arguments of `bestmove`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct BestMove {
    /// The engine's choice. It is `None` for each spelling of "no move" (`0000`, `(none)`, `NULL`,
    /// `a1a1`), and when the move is [`unreadable`](Self::unreadable).
    pub best: Option<UciMove>,
    /// The reply that the engine expects. It counts only beside a best move.
    pub ponder: Option<UciMove>,
    /// What stood in place of the move, if that was neither a move nor "no move". It is empty for
    /// a bare `bestmove`.
    pub unreadable: Option<String>,
}

impl BestMove {
    /// `bestmove` with this move. The null move gives [`none`](Self::none).
    pub fn new(best: UciMove) -> Self {
        Self { best: Some(best).filter(|m| !m.goes_nowhere()), ..Self::none() }
    }

    /// `bestmove 0000`: there is no legal move.
    pub const fn none() -> Self {
        Self { best: None, ponder: None, unreadable: None }
    }

    /// Sets [`ponder`](field@Self::ponder), from a move or an `Option` of one.
    #[must_use]
    pub fn ponder(mut self, ponder: impl Into<Option<UciMove>>) -> Self {
        self.ponder = ponder.into().filter(|m| self.best.is_some() && !m.goes_nowhere());
        self
    }
}

/// How a check of copy protection or registration stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum CheckStatus {
    /// It has begun.
    Checking,
    /// It passed.
    Ok,
    /// It failed.
    Error,
}
