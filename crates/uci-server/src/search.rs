//! One search, as the engine sees it.

use std::{
    fmt::{self, Display},
    io,
    sync::{Arc, Mutex},
    time::Duration,
};

use crate::{
    SearchLimits, TimeManager, lock,
    output::Output,
    protocol::{BestMove, Score, UciInfo, UciMove},
    signal::Signal,
};

/// A running search: its limits, when to stop, and the way to report to the GUI.
///
/// Clones share the search, and can go to other threads. Once the engine has returned its move,
/// they all say stop and what they send is dropped, so a late thread cannot disturb the next one.
///
/// ```
/// use tabiya_uci_server::{Search, SearchLimits, protocol::{Score, UciInfo}};
///
/// let search = Search::new(SearchLimits::new().depth(3));
/// let mut nodes = 0;
/// for depth in 1.. {
///     // A real iteration counts its nodes, and polls at each.
///     nodes += 100;
///     if search.should_stop(nodes) {
///         break;
///     }
///     let (best, score) = ("e2e4".parse()?, Score::Cp(20));
///     search.info(UciInfo::new().depth(depth).score(score).nodes(nodes).pv([best]));
///     if !search.should_deepen(depth, best, score) {
///         break;
///     }
/// }
/// assert_eq!(nodes, 300);
/// # Ok::<(), tabiya_uci_server::protocol::ParseError>(())
/// ```
#[derive(Clone)]
pub struct Search {
    signal: Arc<Signal>,
    node_limit: u64,
    shared: Arc<Shared>,
}

struct Shared {
    limits: SearchLimits,
    debug: bool,
    time: Mutex<TimeManager>,
    output: Output,
    sent: Mutex<Sent>,
}

/// What the GUI has been told.
#[derive(Default)]
struct Sent {
    best: Option<UciMove>,
    nodes: u64,
    all: bool,
}

impl Search {
    /// A search outside any server, for tests and benchmarks: White is to move, what it reports is
    /// dropped, and time is checked only by [`should_deepen`](Self::should_deepen).
    pub fn new(limits: SearchLimits) -> Search {
        let time = TimeManager::new(&limits, 0, Duration::ZERO);
        let signal = Arc::new(Signal::new(&limits));
        Search::attached(limits, time, signal, Output::new(io::sink()), false)
    }

    /// A search within a [command](crate::Server::command) such as `bench`. It is like one from
    /// [`new`](Self::new), except that stopping either stops both.
    #[must_use]
    pub fn nested(&self, limits: SearchLimits) -> Search {
        Search { signal: self.signal.clone(), ..Search::new(limits) }
    }

    /// What `go` asked for. The engine itself has only `searchmoves` to honour, if it asks
    /// [`should_stop`](Self::should_stop) and [`should_deepen`](Self::should_deepen).
    pub fn limits(&self) -> &SearchLimits {
        &self.shared.limits
    }

    /// Whether to return now, having searched `nodes` nodes: the GUI said so, or the hard time
    /// limit or the node limit is reached.
    ///
    /// This is one comparison and one relaxed load, so ask at every node. A thread of the server
    /// watches the clock.
    #[inline]
    pub fn should_stop(&self, nodes: u64) -> bool {
        nodes >= self.node_limit || self.signal.is_halted()
    }

    /// Whether to begin another iteration, now that the one to `depth` has found `best` and
    /// `score`. It weighs the limits `depth` and `mate` and the soft time limit, which it adjusts:
    /// call it once for each iteration.
    pub fn should_deepen(&self, depth: u32, best: UciMove, score: Score) -> bool {
        let limits = self.limits();
        let mut time = lock(&self.shared.time);
        time.record_best_move(best);
        let mate = score.mate_in().and_then(|moves| u32::try_from(moves).ok());
        let is_done = self.signal.is_halted()
            || limits.depth.is_some_and(|limit| depth >= limit)
            || limits.mate.zip(mate).is_some_and(|(limit, moves)| (1..=limit).contains(&moves))
            || time.is_past_soft_limit() && !self.signal.is_pondering();
        !is_done
    }

    /// Says that there is only one move to choose from. On a clock, the first iteration is then
    /// the last.
    pub fn mark_forced(&self) {
        lock(&self.shared.time).mark_forced();
    }

    /// Makes [`should_stop`](Self::should_stop) true on every thread.
    pub fn stop(&self) {
        self.signal.halt();
    }

    /// A copy of the time manager as it stands. Its limits do not bind while pondering.
    pub fn time(&self) -> TimeManager {
        lock(&self.shared.time).clone()
    }

    /// Whether this is `go ponder`, and `ponderhit` has not come yet.
    pub fn is_pondering(&self) -> bool {
        self.signal.is_pondering()
    }

    /// Whether the GUI had said `debug on` when the search began.
    pub fn is_debug(&self) -> bool {
        self.shared.debug
    }

    /// Sends an `info` line. One with a score or a node count gets `time` and `nps` if it lacks
    /// them.
    ///
    /// Match runners want a score before `bestmove`, so send one. The server never makes one up.
    pub fn info(&self, mut info: UciInfo) {
        let elapsed = lock(&self.shared.time).elapsed();
        let mut sent = lock(&self.shared.sent);
        sent.nodes = info.nodes.unwrap_or(sent.nodes);
        if info.score.is_some() || info.nodes.is_some() {
            let micros = info.time.get_or_insert(elapsed).as_micros().max(1);
            let nps = u128::from(sent.nodes) * 1_000_000 / micros;
            info.nps.get_or_insert(nps.try_into().unwrap_or(u64::MAX));
        }
        if info.rank() == 1 {
            sent.best = info.best_move().or(sent.best);
        }
        self.send(&sent, info);
    }

    /// Sends text as it is, with a line end, as the output of a [command](crate::Server::command).
    /// In a search, use [`info`](Self::info) with a `string`, which a GUI cannot mistake.
    pub fn print(&self, text: impl Display) {
        let text = text.to_string();
        self.send(&lock(&self.shared.sent), text);
    }

    fn send(&self, sent: &Sent, line: impl Display) {
        if !sent.all {
            self.shared.output.send(line);
            if self.shared.output.is_closed() {
                self.signal.stop();
            }
        }
    }
}

/// The server's side.
impl Search {
    pub(crate) fn attached(
        limits: SearchLimits,
        time: TimeManager,
        signal: Arc<Signal>,
        output: Output,
        debug: bool,
    ) -> Search {
        let node_limit = limits.nodes.unwrap_or(u64::MAX);
        let shared = Shared { limits, debug, time: time.into(), output, sent: Mutex::default() };
        Search { signal, node_limit, shared: Arc::new(shared) }
    }

    /// Halts the search when its time is up, and returns as soon as it is halted.
    pub(crate) fn watch_clock(&self) {
        self.signal.wait_while_pondering();
        // Time spent pondering counts, so a long enough ponder is answered at once.
        let time = self.time();
        let is_enough = self.limits().ponder && time.is_past_soft_limit();
        let limit = time.hard_limit().filter(|_| !is_enough).unwrap_or_default();
        self.signal.halt_after(limit.saturating_sub(time.elapsed()));
    }

    /// Ends the search, given the engine's move if it returned one.
    pub(crate) fn conclude(&self, best: Option<BestMove>) -> BestMove {
        self.close();
        best.unwrap_or_else(|| lock(&self.shared.sent).best.map_or(BestMove::none(), BestMove::new))
    }

    pub(crate) fn close(&self) {
        lock(&self.shared.sent).all = true;
        self.signal.halt();
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("limits", self.limits()).finish_non_exhaustive()
    }
}
