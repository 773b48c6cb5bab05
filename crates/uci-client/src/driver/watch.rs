//! Holds an engine to the limits of a search, which it may well ignore.

use std::time::Duration;

use tabiya_uci_analysis::{AnalysisRequest, Score, UciInfo};

use crate::Timeouts;

pub(super) struct Watch {
    /// How long the search may take, if its limits say.
    budget: Option<Duration>,
    most_nodes: Option<u64>,
    most_depth: Option<u32>,
    mate: Option<u32>,
    endless: bool,
    timeouts: Timeouts,
    started: Duration,
    progressed: Duration,
}

impl Watch {
    pub(super) fn new(request: &AnalysisRequest, timeouts: Timeouts, now: Duration) -> Self {
        let go = request.limits();
        let clock = request.history().turn().fold_wb(go.wtime, go.btime);
        Self {
            budget: [go.movetime, clock].into_iter().flatten().min(),
            // Engines that do obey look at their counters only now and then.
            most_nodes: go.nodes.map(|nodes| nodes.saturating_mul(2).saturating_add(10_000)),
            most_depth: go.depth.map(|depth| depth.saturating_add(1)),
            mate: go.mate,
            endless: go.infinite,
            timeouts,
            started: now,
            progressed: now,
        }
    }

    pub(super) fn progress(&mut self, now: Duration) {
        self.progressed = now;
    }

    /// Whether this line comes from well beyond the node or depth limit.
    pub(super) fn is_overrun(&self, info: &UciInfo) -> bool {
        self.most_nodes.is_some_and(|most| info.nodes > Some(most))
            || self.most_depth.is_some_and(|most| info.depth > Some(most))
    }

    /// Whether this is the best line, with a mate that is short enough to end the search.
    pub(super) fn is_mate_asked_for(&self, info: &UciInfo) -> bool {
        let is_settled = info.rank() == 1 && info.bound.is_none() && !info.pv.is_empty();
        is_settled && self.mate.is_some_and(|moves| info.score >= Some(Score::Mate(moves)))
    }

    /// When the engine must be told to stop.
    pub(super) fn deadline(&self) -> Duration {
        let Timeouts { silence, search, overtime, .. } = self.timeouts;
        let allowed = match self.budget {
            _ if self.endless => Duration::MAX,
            Some(budget) => budget.saturating_add(overtime),
            None => (5 * (self.progressed - self.started)).saturating_add(silence).min(search),
        };
        self.started.saturating_add(allowed)
    }
}
