//! The one rule for whether an engine ignored the limit of a search.

use std::fmt;

use shakmaty::Position;

use crate::{EngineAnalysis, Limit, Score};

/// Engines look at their node count only now and then, so this many nodes are never too many.
const ALWAYS_ALLOWED_NODES: u64 = 50_000;
const MOST_TIMES_THE_NODES: u64 = 4;
const LEAST_PART_OF_THE_NODES: u64 = 10;
/// Engines count depth in their own ways, and differ by one.
const DEPTH_TOLERANCE: u32 = 1;
/// More pieces than this could have more moves than shakmaty's list holds.
pub(crate) const MOST_PIECES: usize = 16;

/// How a search missed its limit. It displays as words to follow the engine's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MissedLimit {
    /// The engine ran on, and had to be stopped.
    CutOff,
    /// It searched under a tenth of the nodes, or over four times as many.
    #[non_exhaustive]
    Nodes {
        /// The limit.
        asked: u64,
        /// What the engine reported.
        searched: u64,
    },
    /// It ended more than one ply from the depth.
    #[non_exhaustive]
    Depth {
        /// The limit.
        asked: u32,
        /// What the engine reported.
        reached: u32,
    },
}

impl EngineAnalysis {
    /// How this finished search missed `limit`, if it did. Falling short is no miss where the
    /// search [may end early](Self::may_end_early).
    pub fn missed_limit(&self, limit: Limit) -> Option<MissedLimit> {
        if self.cut_off {
            return Some(MissedLimit::CutOff);
        }
        let (miss, too_little, too_much) = match limit {
            Limit::Nodes(asked) => {
                let searched = self.nodes?;
                let least = asked / LEAST_PART_OF_THE_NODES;
                let most = asked.saturating_mul(MOST_TIMES_THE_NODES).max(ALWAYS_ALLOWED_NODES);
                (MissedLimit::Nodes { asked, searched }, searched < least, searched > most)
            }
            Limit::Depth(asked) => {
                let reached = self.depth?;
                let least = asked.saturating_sub(DEPTH_TOLERANCE);
                let most = asked.saturating_add(DEPTH_TOLERANCE);
                (MissedLimit::Depth { asked, reached }, reached < least, reached > most)
            }
            _ => return None,
        };
        (too_much || too_little && !self.may_end_early()).then_some(miss)
    }

    /// Whether an engine may rightly end this search before its limit: at a mate, a dead draw, a
    /// check or an only move. Such a search is no evidence that the engine keeps limits.
    pub fn may_end_early(&self) -> bool {
        let position = &self.position;
        matches!(self.score, Some(Score::Cp(0) | Score::Mate(_) | Score::Mated(_)))
            || position.is_check()
            || position.us().count() <= MOST_PIECES && position.legal_moves().len() == 1
    }
}

impl fmt::Display for MissedLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::CutOff => f.write_str("did not end its search in time, and was stopped"),
            Self::Nodes { asked, searched } if searched < asked => {
                write!(f, "searched only {searched} of {asked} nodes")
            }
            Self::Nodes { asked, searched } => {
                write!(f, "searched {searched} nodes instead of {asked}")
            }
            Self::Depth { asked, reached } => {
                write!(f, "searched to depth {reached} instead of {asked}")
            }
        }
    }
}
