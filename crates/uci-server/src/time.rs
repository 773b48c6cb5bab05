//! How long to think.

use std::{
    fmt,
    sync::Arc,
    time::{Duration, Instant},
};

use crate::{SearchLimits, protocol::UciMove};

/// The soft limit in percent of a move's share of the clock, by how many iterations in a row have
/// kept the best move. It is mostly below 100, as the last iteration runs on past it.
const SOFT_PERCENT: [u32; 7] = [120, 90, 75, 65, 58, 52, 45];
/// Where in that list a search starts.
const UNKNOWN_STABILITY: usize = 2;
/// The hard limit in shares.
const HARD_SHARES: u32 = 3;

/// Turns the times of `go` into a soft limit, after which no iteration should begin, and a hard
/// limit, at which the search must end.
///
/// The server runs one for each [`Search`](crate::Search), so most engines never name it.
///
/// A move's share is the time left, with the increments to come and less the overhead of each
/// move, divided by `movestogo`. Without `movestogo` it expects 40 more moves at the start of the
/// game, and 24 from move 33 on. The hard limit is three shares, but at most three quarters of
/// what is on the clock now. `movetime` caps both limits, after the overhead is taken off it. That
/// takes at most half of it.
///
/// ```
/// use std::time::Duration;
/// use tabiya_uci_server::{SearchLimits, TimeManager};
///
/// let limits = SearchLimits::new().wtime(Duration::from_secs(40));
/// let mut time = TimeManager::new(&limits, 0, Duration::ZERO).with_clock(|| Duration::from_secs(1));
/// assert_eq!(time.hard_limit(), Some(Duration::from_secs(3)));
/// assert!(time.is_past_soft_limit());
///
/// // A change of mind buys more time.
/// time.record_best_move("e2e4".parse()?);
/// time.record_best_move("d2d4".parse()?);
/// assert!(!time.is_past_soft_limit());
/// # Ok::<(), tabiya_uci_server::protocol::ParseError>(())
/// ```
#[derive(Clone)]
pub struct TimeManager {
    /// Of the clock, if the game has one.
    share: Option<Duration>,
    hard: Option<Duration>,
    best: Option<UciMove>,
    stability: usize,
    clock: Arc<dyn Fn() -> Duration + Send + Sync>,
}

impl TimeManager {
    /// Starts timing a search, `ply` half-moves into the game: White is to move if that is even.
    /// `move_overhead` is what each move loses on its way to the GUI's clock.
    ///
    /// If the opponent's clock is the only limit, ours counts as empty. `infinite` lifts all limits.
    pub fn new(limits: &SearchLimits, ply: u32, move_overhead: Duration) -> TimeManager {
        let (ours, increment, theirs) = match ply % 2 {
            0 => (limits.wtime, limits.winc, limits.btime),
            _ => (limits.btime, limits.binc, limits.wtime),
        };
        let has_other_limit = limits.movetime.is_some()
            || limits.nodes.is_some()
            || limits.depth.or(limits.mate).is_some();
        let left = ours
            .or(theirs.filter(|_| !has_other_limit).map(|_| Duration::ZERO))
            .filter(|_| !limits.infinite)
            .map(|time| time.saturating_sub(move_overhead));

        let moves = limits.movestogo.filter(|&n| n > 0).unwrap_or(40 - (ply / 4).min(16)).min(50);
        let gained = increment.unwrap_or_default().saturating_mul(moves - 1);
        let lost = move_overhead.saturating_mul(moves - 1);
        let share = left.map(|left| {
            // However many moves remain, the overhead must not eat the whole budget.
            let budget = left.saturating_add(gained).saturating_sub(lost).max(left / 4);
            (budget / moves).min(left / 2)
        });
        let by_clock = left
            .zip(share)
            .map(|(left, share)| share.saturating_mul(HARD_SHARES).min(left / 4 * 3));
        let movetime = limits.movetime.filter(|_| !limits.infinite);
        let fixed = movetime.map(|time| time - move_overhead.min(time / 2));

        let start = Instant::now();
        TimeManager {
            share,
            hard: by_clock.into_iter().chain(fixed).min(),
            best: None,
            stability: UNKNOWN_STABILITY,
            clock: Arc::new(move || start.elapsed()),
        }
    }

    /// Replaces the clock with a function that gives the time since the search began.
    #[must_use]
    pub fn with_clock(
        mut self,
        elapsed: impl Fn() -> Duration + Send + Sync + 'static,
    ) -> TimeManager {
        self.clock = Arc::new(elapsed);
        self
    }

    /// Takes the result of an iteration. A new best move stretches the soft limit, and the same one
    /// again shrinks it.
    pub fn record_best_move(&mut self, best: UciMove) {
        match self.best.replace(best) {
            Some(old) if old == best => {
                self.stability = (self.stability + 1).min(SOFT_PERCENT.len() - 1)
            }
            Some(_) => self.stability = 0,
            None => {}
        }
    }

    /// Says that there is only one move. On a clock, the soft limit becomes zero.
    pub fn mark_forced(&mut self) {
        self.share = self.share.map(|_| Duration::ZERO);
    }

    /// The time since the search began.
    pub fn elapsed(&self) -> Duration {
        (self.clock)()
    }

    /// After this no iteration should begin. It is never above the hard limit, and `None` when that
    /// is.
    pub fn soft_limit(&self) -> Option<Duration> {
        let soft =
            self.share.map(|share| (share / 100).saturating_mul(SOFT_PERCENT[self.stability]));
        soft.into_iter().chain(self.hard).min()
    }

    /// At this time the search must end. It is `None` if time does not limit the search.
    pub fn hard_limit(&self) -> Option<Duration> {
        self.hard
    }

    /// Whether the soft limit is reached. This reads the clock.
    pub fn is_past_soft_limit(&self) -> bool {
        self.soft_limit().is_some_and(|limit| self.elapsed() >= limit)
    }
}

impl fmt::Debug for TimeManager {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TimeManager")
            .field("soft_limit", &self.soft_limit())
            .field("hard_limit", &self.hard)
            .finish_non_exhaustive()
    }
}
