//! The caller's side of a search.

use std::{
    future::poll_fn,
    pin::Pin,
    sync::{
        Arc, Mutex, OnceLock,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
    task::{Context, Poll},
    time::Duration,
};

use tabiya_uci_analysis::{Accumulator, EngineAnalysis, EngineError, Pending};

use crate::{lock, slot::Slot, transport::Bell};

/// A search that has been ordered. `.await` it on any runtime, or [`wait`](Self::wait).
///
/// Dropping it cancels the search, and what the engine still says about it is swallowed.
///
/// ```no_run
/// use tabiya_uci_client::{AnalysisRequest, Client, History, Limit};
///
/// let mut engine = Client::spawn("stockfish").wait()?;
/// let mut search = engine.analyze(AnalysisRequest::new(History::default(), Limit::Infinite));
/// while let Some(update) = search.next_update().wait()? {
///     println!("{:?} at depth {:?}", update.white_score(), update.depth);
///     if update.depth >= Some(20) {
///         search.stop();
///     }
/// }
/// println!("{}", search.wait()?.best_move);
/// # Ok::<(), tabiya_uci_client::EngineError>(())
/// ```
#[derive(Debug)]
#[must_use = "dropping a search cancels it"]
pub struct Search {
    pub(crate) control: Arc<Control>,
    pub(crate) slot: Slot<EngineAnalysis>,
    #[cfg(feature = "stream")]
    pub(crate) has_streamed_result: bool,
}

/// What the caller and the driver share about one search.
#[derive(Debug)]
pub(crate) struct Control {
    pub(crate) accumulator: Mutex<Accumulator>,
    pub(crate) stop: AtomicBool,
    pub(crate) ponder_hit: AtomicBool,
    pub(crate) cancel: AtomicBool,
    pub(crate) elapsed: OnceLock<Duration>,
    bell: Bell,
}

impl Control {
    pub(crate) fn new(accumulator: Accumulator, bell: Bell) -> Self {
        let [stop, ponder_hit, cancel] = Default::default();
        Self {
            accumulator: Mutex::new(accumulator),
            stop,
            ponder_hit,
            cancel,
            elapsed: OnceLock::new(),
            bell,
        }
    }

    fn raise(&self, flag: &AtomicBool) {
        flag.store(true, SeqCst);
        self.bell.ring();
    }
}

impl Search {
    /// Blocks this thread until the search has ended.
    ///
    /// # Errors
    /// - [`EngineError::NoLegalMoves`] for a checkmate or stalemate.
    /// - [`EngineError::InvalidPosition`] for Chess960 if the engine lacks it, for more pieces than
    ///   a game can have, and for candidate moves that are illegal.
    /// - [`EngineError::AnalysisFailed`] if the engine fails during this search.
    /// - [`EngineError::EngineUnavailable`] if it failed earlier, or the client was dropped.
    pub fn wait(self) -> Result<EngineAnalysis, EngineError> {
        Pending::new(self).wait()
    }

    /// The analysis as soon as its top moves or its current move have changed, or `None` once the
    /// search has ended. It fails as [`wait`](Self::wait) does.
    ///
    /// Each has a full list of top moves, in the order of their scores and with no move twice.
    /// Updates do not queue up: a slow reader skips to the newest. Dropping the future loses none.
    pub fn next_update(&mut self) -> Pending<'_, Option<EngineAnalysis>> {
        Pending::new(async {
            let news = poll_fn(|context| self.slot.poll_news(context)).await?;
            Ok(news.then(|| self.latest()).flatten())
        })
    }

    /// The analysis as it stands, without waiting: for a program that draws frames.
    /// It shows no failure: once [`is_finished`](Self::is_finished), [`wait`](Self::wait) gives that.
    pub fn latest(&self) -> Option<EngineAnalysis> {
        // The copy keeps the work on SAN outside the lock.
        let accumulator = lock(&self.control.accumulator).clone();
        accumulator.analysis()
    }

    /// Whether the result is there, so that [`wait`](Self::wait) would not block.
    pub fn is_finished(&self) -> bool {
        self.slot.is_settled()
    }

    /// The result of the search, with the time that the engine took: from `go` or
    /// `ponderhit` entering its pipe to `bestmove` leaving it. That is what a game's clock should
    /// charge, since it leaves out this program's own delays.
    pub fn timed(mut self) -> Pending<'static, (EngineAnalysis, Duration)> {
        Pending::new(async move {
            let analysis = (&mut self).await?;
            Ok((analysis, self.control.elapsed.get().copied().unwrap_or_default()))
        })
    }

    /// Ends the search soon, with what the engine has found so far.
    pub fn stop(&self) {
        self.stopper().stop();
    }

    /// A handle that stops this search from any thread.
    pub fn stopper(&self) -> Stopper {
        Stopper(self.control.clone())
    }

    /// Tells a search begun by [`Client::ponder`](crate::Client::ponder) that the opponent played
    /// the expected move. Its limits count from now. Any other search takes no notice.
    pub fn ponder_hit(&self) {
        self.control.raise(&self.control.ponder_hit);
    }
}

impl Future for Search {
    type Output = Result<EngineAnalysis, EngineError>;

    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Self::Output> {
        self.slot.poll(context)
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        if !self.is_finished() {
            self.control.raise(&self.control.cancel);
        }
    }
}

/// Stops one [`Search`], and never a later one.
#[derive(Clone, Debug)]
pub struct Stopper(Arc<Control>);

impl Stopper {
    /// Ends the search soon, with what the engine has found so far.
    pub fn stop(&self) {
        self.0.raise(&self.0.stop);
    }
}
