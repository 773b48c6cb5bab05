//! What an engine is asked to do.

use std::{fmt, time::Duration};

use shakmaty::Move;

use crate::{History, UciMove, protocol::Go};

/// When a search ends. A limit of zero counts as the least there is, never as no limit.
///
/// It displays as UCI's `go` spells it:
///
/// ```
/// use tabiya_uci_analysis::Limit;
///
/// assert_eq!(Limit::Nodes(100_000).to_string(), "nodes 100000");
/// assert_eq!(Limit::Infinite.to_string(), "infinite");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Limit {
    /// At this depth, in plies.
    Depth(u32),
    /// After this many nodes.
    Nodes(u64),
    /// After this time.
    Time(Duration),
    /// When the engine sees fit, given the clocks of a game.
    Clocks(Clocks),
    /// When it is stopped.
    Infinite,
    /// At a mate in this many moves or fewer. There may be none, so add a second limit.
    Mate(u32),
}

impl Limit {
    fn add_to(self, go: &mut Go) {
        let least = Duration::from_millis(1);
        match self {
            Self::Depth(depth) => go.depth = Some(depth.max(1)),
            Self::Nodes(nodes) => go.nodes = Some(nodes.max(1)),
            Self::Time(time) => go.movetime = Some(time.max(least)),
            Self::Clocks(clocks) => {
                go.wtime = Some(clocks.white.max(least));
                go.btime = Some(clocks.black.max(least));
                go.winc = Some(clocks.white_increment).filter(|gain| !gain.is_zero());
                go.binc = Some(clocks.black_increment).filter(|gain| !gain.is_zero());
                go.movestogo = clocks.moves_to_go.filter(|&moves| moves > 0);
            }
            Self::Mate(moves) => go.mate = Some(moves.max(1)),
            Self::Infinite => return,
        }
        go.infinite = false;
    }

    fn to_go(self) -> Go {
        let mut go = Go::new().infinite();
        self.add_to(&mut go);
        go
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.to_go().to_string().trim_start_matches("go "))
    }
}

/// The clocks of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Clocks {
    /// The time that White has left.
    pub white: Duration,
    /// The time that Black has left.
    pub black: Duration,
    /// What White gains with each move.
    pub white_increment: Duration,
    /// What Black gains with each move.
    pub black_increment: Duration,
    /// The moves left before the clocks are topped up, if they ever are.
    pub moves_to_go: Option<u32>,
}

impl Clocks {
    /// The time that each side has left, with no increment.
    pub const fn new(white: Duration, black: Duration) -> Self {
        let none = Duration::ZERO;
        Self { white, black, white_increment: none, black_increment: none, moves_to_go: None }
    }
}

/// A position to search, and how to search it.
///
/// ```
/// use std::time::Duration;
/// use tabiya_uci_analysis::{AnalysisRequest, Limit, shakmaty::Chess};
///
/// let request = AnalysisRequest::new(Chess::default(), Limit::Depth(20))
///     .with_limit(Limit::Time(Duration::from_secs(5)))
///     .with_lines(3);
/// assert_eq!(request.limits().to_string(), "go depth 20 movetime 5000");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AnalysisRequest {
    history: History,
    limits: Go,
    lines: usize,
    forgets: bool,
}

impl AnalysisRequest {
    /// Asks for the best line. Give a [`History`] rather than a bare `Chess` if you have one, so
    /// that the engine can see repetitions.
    pub fn new(position: impl Into<History>, limit: Limit) -> Self {
        Self { history: position.into(), limits: limit.to_go(), lines: 1, forgets: false }
    }

    /// Adds a limit, or replaces the one of its kind. The first one reached ends the search.
    #[must_use]
    pub fn with_limit(mut self, limit: Limit) -> Self {
        limit.add_to(&mut self.limits);
        self
    }

    /// Asks for this many of the best moves, each with its line, and at least for one. Fewer come
    /// back if fewer are legal, or if the engine cannot give so many.
    #[doc(alias = "top_k", alias = "MultiPV")]
    #[must_use]
    pub fn with_lines(mut self, lines: usize) -> Self {
        self.lines = lines.max(1);
        self
    }

    /// Considers only these first moves. An empty list means all.
    #[doc(alias = "searchmoves")]
    #[must_use]
    pub fn with_candidates(mut self, moves: impl IntoIterator<Item = Move>) -> Self {
        let mode = self.history.castling_mode();
        self.limits.searchmoves = moves.into_iter().map(|m| UciMove::from_move(m, mode)).collect();
        self
    }

    /// Makes the engine forget earlier searches first, as at the start of a game. With a depth or
    /// node limit, the result then depends on this request alone.
    #[doc(alias = "ucinewgame")]
    #[must_use]
    pub fn forgetting(mut self) -> Self {
        self.forgets = true;
        self
    }

    /// The position, the moves that led to it, and the castling mode.
    pub fn history(&self) -> &History {
        &self.history
    }

    /// The limits and the candidate moves, as UCI's `go`.
    pub fn limits(&self) -> &Go {
        &self.limits
    }

    /// How many of the best moves are wanted.
    pub fn lines(&self) -> usize {
        self.lines
    }

    /// Whether earlier searches are to be forgotten.
    pub fn forgets(&self) -> bool {
        self.forgets
    }
}
