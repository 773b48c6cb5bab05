//! How the GUI's `stop` and `ponderhit` reach one search.

use std::{
    sync::{
        Condvar, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use crate::{SearchLimits, lock};

/// Made when `go` is read, one for each. So a `stop` cannot come too early for its search,
/// nor reach the next one.
#[derive(Debug)]
pub(crate) struct Signal {
    /// The engine should return. Unlike [`State::stopped`], it does not release `bestmove`.
    halted: AtomicBool,
    infinite: bool,
    limited: bool,
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Debug)]
struct State {
    stopped: bool,
    pondering: bool,
}

impl Signal {
    pub(crate) fn new(limits: &SearchLimits) -> Signal {
        Signal {
            halted: AtomicBool::new(false),
            infinite: limits.infinite,
            limited: limits.wtime.or(limits.btime).or(limits.movetime).is_some()
                || limits.depth.or(limits.mate).is_some()
                || limits.nodes.is_some(),
            state: Mutex::new(State { stopped: false, pondering: limits.ponder }),
            changed: Condvar::new(),
        }
    }

    fn update(&self, change: impl FnOnce(&mut State)) {
        change(&mut lock(&self.state));
        self.changed.notify_all();
    }

    pub(crate) fn halt(&self) {
        self.update(|_| self.halted.store(true, Ordering::Relaxed));
    }

    pub(crate) fn stop(&self) {
        self.update(|state| state.stopped = true);
        self.halt();
    }

    pub(crate) fn ponderhit(&self) {
        self.update(|state| state.pondering = false);
    }

    #[inline]
    pub(crate) fn is_halted(&self) -> bool {
        self.halted.load(Ordering::Relaxed)
    }

    pub(crate) fn is_stopped(&self) -> bool {
        lock(&self.state).stopped
    }

    pub(crate) fn is_pondering(&self) -> bool {
        lock(&self.state).pondering
    }

    /// Whether only the GUI can end this search.
    pub(crate) fn is_endless(&self) -> bool {
        self.infinite || !self.limited || self.is_pondering()
    }

    fn wait_while(&self, condition: impl Fn(&State) -> bool) {
        drop(self.changed.wait_while(lock(&self.state), |state| condition(state)));
    }

    pub(crate) fn wait_while_pondering(&self) {
        self.wait_while(|state| state.pondering && !self.is_halted());
    }

    /// Returns when `bestmove` may be sent.
    pub(crate) fn wait_for_release(&self) {
        self.wait_while(|state| (self.infinite || state.pondering) && !state.stopped);
    }

    pub(crate) fn halt_after(&self, time: Duration) {
        let waited =
            self.changed.wait_timeout_while(lock(&self.state), time, |_| !self.is_halted());
        drop(waited.unwrap_or_else(PoisonError::into_inner));
        self.halt();
    }
}
