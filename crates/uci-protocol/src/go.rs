//! The limits of a search.

use alloc::vec::Vec;
use core::time::Duration;

use crate::UciMove;

/// The arguments of `go`: independent limits, of which the first one reached ends the search.
///
/// Times travel as whole milliseconds. One that is above zero prints as at least 1, because some
/// engines take 0 to mean no limit.
///
/// ```
/// use std::time::Duration;
/// use tabiya_uci_protocol::Go;
///
/// let go = Go::new().depth(10).movetime(Duration::from_secs(2));
/// assert_eq!(go.depth, Some(10));
/// assert_eq!(go.to_string(), "go depth 10 movetime 2000");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct Go {
    /// Think on the opponent's time, until `ponderhit` or `stop`.
    pub ponder: bool,
    /// The time on White's clock.
    pub wtime: Option<Duration>,
    /// The time on Black's clock.
    pub btime: Option<Duration>,
    /// What White's clock gains with each move.
    pub winc: Option<Duration>,
    /// What Black's clock gains with each move.
    pub binc: Option<Duration>,
    /// The moves left before the clocks are topped up.
    pub movestogo: Option<u32>,
    /// How many plies deep to search.
    pub depth: Option<u32>,
    /// How many nodes to search.
    pub nodes: Option<u64>,
    /// Look for a mate in this many moves.
    pub mate: Option<u32>,
    /// How long to search.
    pub movetime: Option<Duration>,
    /// Search until `stop`.
    pub infinite: bool,
    /// Count the move sequences of this length instead of searching. It is read only under
    /// [`Dialect::parse_go_perft`](crate::Dialect::parse_go_perft).
    pub perft: Option<u32>,
    /// The only first moves to consider. Empty means all.
    pub searchmoves: Vec<UciMove>,
}

impl Go {
    /// A bare `go`.
    pub fn new() -> Self {
        Self::default()
    }

    setters! {
        wtime: Duration, btime: Duration, winc: Duration, binc: Duration, movestogo: u32,
        depth: u32, nodes: u64, mate: u32, movetime: Duration, perft: u32,
    }

    /// Sets [`ponder`](field@Self::ponder).
    #[must_use]
    pub fn ponder(mut self) -> Self {
        self.ponder = true;
        self
    }

    /// Sets [`infinite`](field@Self::infinite).
    #[must_use]
    pub fn infinite(mut self) -> Self {
        self.infinite = true;
        self
    }

    /// Sets [`searchmoves`](field@Self::searchmoves).
    #[must_use]
    pub fn searchmoves(mut self, moves: impl IntoIterator<Item = UciMove>) -> Self {
        self.searchmoves = moves.into_iter().collect();
        self
    }
}
