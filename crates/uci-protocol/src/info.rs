//! What an engine reports while it searches.

use alloc::{
    string::{String, ToString},
    vec::Vec,
};
use core::{fmt::Display, time::Duration};

use crate::{Bound, Score, UciMove, Wdl};

/// The fields of an `info` line. Scores are for the side to move.
///
/// ```
/// use tabiya_uci_protocol::{Score, UciInfo};
///
/// let info = UciInfo::new().depth(20).score(Score::Cp(31)).pv(["e2e4".parse()?]);
/// assert_eq!(info.to_string(), "info depth 20 score cp 31 pv e2e4");
/// assert_eq!(info.display_text().as_deref(), Some("+0.3"));
/// # Ok::<(), tabiya_uci_protocol::ParseError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct UciInfo {
    /// The depth of the search in plies.
    pub depth: Option<u32>,
    /// The length of the longest line searched.
    pub seldepth: Option<u32>,
    /// Which of the best lines this is, from 1. See also [`rank`](Self::rank).
    pub multipv: Option<u32>,
    /// The value of the line.
    pub score: Option<Score>,
    /// Set when the score is only a bound.
    pub bound: Option<Bound>,
    /// The chances of a win, a draw and a loss.
    pub wdl: Option<Wdl>,
    /// How many more full moves the game is expected to last.
    pub movesleft: Option<u32>,
    /// The nodes searched so far.
    pub nodes: Option<u64>,
    /// Nodes per second.
    pub nps: Option<u64>,
    /// How full the hash table is, per mille.
    pub hashfull: Option<u32>,
    /// Positions found in endgame tablebases.
    pub tbhits: Option<u64>,
    /// Positions found in Shredder's endgame databases.
    pub sbhits: Option<u64>,
    /// The engine's use of the processor, per mille.
    pub cpuload: Option<u32>,
    /// The time spent so far.
    pub time: Option<Duration>,
    /// The first move now being searched.
    pub currmove: Option<UciMove>,
    /// Its place among the first moves, from 1.
    pub currmovenumber: Option<u32>,
    /// A move, followed by the line that refutes it, if one was found.
    pub refutation: Vec<UciMove>,
    /// The line now being searched.
    pub currline: Option<CurrLine>,
    /// The best line. It ends before the first token that is not a move.
    pub pv: Vec<UciMove>,
    /// Free text, which runs to the end of the line.
    pub string: Option<String>,
    /// The tokens that belong to no known field, such as `eps 750`, joined by blanks.
    pub unknown: String,
    /// The known fields that could not be read, such as `time 12.5`, joined by blanks. Each runs up
    /// to the next known field.
    pub broken: String,
}

impl UciInfo {
    /// An `info` with no fields.
    pub fn new() -> Self {
        Self::default()
    }

    setters! {
        depth: u32, seldepth: u32, multipv: u32, score: Score, bound: Bound, wdl: Wdl,
        movesleft: u32, nodes: u64, nps: u64, hashfull: u32, tbhits: u64, sbhits: u64,
        cpuload: u32, time: Duration, currmove: UciMove, currmovenumber: u32, currline: CurrLine,
    }

    /// Sets [`refutation`](field@Self::refutation).
    #[must_use]
    pub fn refutation(mut self, moves: impl IntoIterator<Item = UciMove>) -> Self {
        self.refutation = moves.into_iter().collect();
        self
    }

    /// Sets [`pv`](field@Self::pv).
    #[must_use]
    pub fn pv(mut self, moves: impl IntoIterator<Item = UciMove>) -> Self {
        self.pv = moves.into_iter().collect();
        self
    }

    /// Sets [`string`](field@Self::string).
    #[must_use]
    pub fn string(mut self, text: impl Display) -> Self {
        self.string = Some(text.to_string());
        self
    }

    /// The line's place among the best lines: `multipv`, or 1 if that is absent or 0.
    #[doc(alias = "multiPV")]
    pub fn rank(&self) -> u32 {
        self.multipv.unwrap_or(1).max(1)
    }

    /// The score in centipawns, with a mate as ±100,000.
    pub fn centipawns(&self) -> Option<i32> {
        self.score.map(Score::centipawns)
    }

    /// The first move of the best line.
    #[doc(alias = "bestMoveUCI")]
    pub fn best_move(&self) -> Option<UciMove> {
        self.pv.first().copied()
    }

    /// The score as people read it: `+1.3`, `M5` or `-M3`.
    pub fn display_text(&self) -> Option<String> {
        self.score.map(|score| score.to_string())
    }
}

/// The line that one processor is searching.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct CurrLine {
    /// Which processor, from 1. An engine that uses only one may leave it out.
    pub cpu: Option<u32>,
    /// The moves of the line.
    pub moves: Vec<UciMove>,
}

impl CurrLine {
    /// A line with no processor named.
    pub fn new(moves: impl IntoIterator<Item = UciMove>) -> Self {
        Self { cpu: None, moves: moves.into_iter().collect() }
    }

    setters!(cpu: u32);
}
