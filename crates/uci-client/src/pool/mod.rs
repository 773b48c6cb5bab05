//! Work on several engines at once, with results in the order of the input.

mod queue;

use std::{
    fmt, io,
    num::NonZeroUsize,
    panic::{self, AssertUnwindSafe},
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering::SeqCst},
        mpsc,
    },
    task::Poll,
    thread::{self, JoinHandle},
    time::Duration,
};

use self::queue::Queue;
use crate::{lock, transport::spawn_thread};

const MOST_JOBS: usize = 1024;
/// Enough that one slow item seldom leaves the other workers idle.
const ITEMS_PER_JOB: usize = 16;

/// Runs items through several workers at once, and gives the results in the order of the items.
///
/// A worker is a closure that owns what it needs: usually a [`Restartable`](crate::Restartable),
/// but it may be two engines, or none.
///
/// ```no_run
/// use tabiya_uci_client::{AnalysisRequest, History, Launcher, Limit, Pool, Restartable};
///
/// let stockfish = Launcher::program("stockfish");
/// let positions = vec![History::default(), History::from_fen("4k3/8/8/8/8/8/4P3/4K3 w - -")?];
/// let results = Pool::new(2.try_into()?).run(positions, || {
///     let mut engine = Restartable::new(stockfish.clone());
///     move |position, _cancel: &_| {
///         engine.client()?.analyze(AnalysisRequest::new(position, Limit::Depth(12))).wait()
///     }
/// })?;
/// for analysis in results {
///     println!("{}", analysis?.best_move);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Pool<I> {
    jobs: usize,
    most_items: usize,
    most_weight: usize,
    in_order: bool,
    weigh: Box<dyn Fn(&I) -> usize + Send>,
}

impl<I: Send + 'static> Pool<I> {
    /// A pool of `jobs` workers, but at most 1024. It reads up to 16 items a worker ahead of the
    /// result that was last taken.
    pub fn new(jobs: NonZeroUsize) -> Self {
        let jobs = jobs.get().min(MOST_JOBS);
        let most_items = jobs * ITEMS_PER_JOB;
        Self { jobs, most_items, most_weight: usize::MAX, in_order: true, weigh: Box::new(|_| 0) }
    }

    /// Also stops reading ahead while the items whose results are not yet taken weigh `most` or
    /// more, in bytes for example. The item that passes the bound is still worked on.
    pub fn read_ahead(self, most: usize, weigh: impl Fn(&I) -> usize + Send + 'static) -> Self {
        Self { most_weight: most, weigh: Box::new(weigh), ..self }
    }

    /// Gives the results in the order in which they are ready, so that a slow item holds back none.
    pub fn in_order_of_completion(self) -> Self {
        Self { in_order: false, ..self }
    }

    /// Starts the work. `new_worker` is called on this thread, once for each job. The items are
    /// read on a thread of their own, so a source that blocks holds back no result.
    ///
    /// # Errors
    /// If the system has no more threads to give.
    pub fn run<O, W>(
        self,
        items: impl IntoIterator<Item = I, IntoIter: Send + 'static>,
        mut new_worker: impl FnMut() -> W,
    ) -> io::Result<Ordered<O>>
    where
        O: Send + 'static,
        W: FnMut(I, &Cancel) -> O + Send + 'static,
    {
        let queue = Arc::new(Queue::new(self.most_items, self.most_weight, self.in_order));
        let (sender, receiver) = mpsc::channel();
        let receiver = Arc::new(Mutex::new(receiver));
        let dismiss = {
            let (sender, jobs) = (sender.clone(), self.jobs);
            move || (0..jobs).for_each(|_| _ = sender.send(None))
        };
        let mut results = Ordered {
            queue: queue.clone(),
            cancel: Cancel::default(),
            dismiss: Box::new(dismiss.clone()),
            workers: Vec::new(),
        };

        for _ in 0..self.jobs {
            let mut work = new_worker();
            let (queue, receiver, cancel) =
                (queue.clone(), receiver.clone(), results.cancel.clone());
            let next = move || lock(&receiver).recv().ok().flatten();
            results.workers.push(spawn_thread("uci-pool", move || {
                while let Some((number, item)) = next()
                    && !cancel.is_cancelled()
                {
                    let result = panic::catch_unwind(AssertUnwindSafe(|| work(item, &cancel)));
                    queue.fill(number, result);
                }
            })?);
        }

        let mut items = items.into_iter();
        spawn_thread("uci-pool-input", move || {
            let read = panic::catch_unwind(AssertUnwindSafe(|| {
                while queue.wait_for_room()
                    && let Some(item) = items.next()
                {
                    let number = queue.reserve((self.weigh)(&item));
                    _ = sender.send(Some((number, item)));
                }
            }));
            if let Err(panic) = read {
                queue.fill(queue.reserve(0), Err(panic));
            }
            queue.end();
            dismiss();
        })?;
        Ok(results)
    }
}

impl<I> fmt::Debug for Pool<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pool").field("jobs", &self.jobs).finish_non_exhaustive()
    }
}

/// Tells a worker that nobody waits for its result any more. A long piece of work should look at
/// it between searches.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Whether the [`Ordered`] results have been dropped.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(SeqCst)
    }
}

/// The results of a [`Pool`], by default in the order of its items. A panic in a worker or in the
/// source of the items is passed on in its turn.
///
/// Dropping this cancels the rest, and blocks until the workers, and so their engines, have gone.
#[must_use = "dropping the results cancels the work"]
pub struct Ordered<O> {
    queue: Arc<Queue<thread::Result<O>>>,
    cancel: Cancel,
    /// Ends the workers that wait for an item.
    dismiss: Box<dyn Fn() + Send + Sync>,
    workers: Vec<JoinHandle<()>>,
}

impl<O> Ordered<O> {
    /// Like `next`, but gives [`Poll::Pending`] after `timeout`: for a caller that also draws
    /// progress or looks for an interrupt.
    pub fn next_timeout(&mut self, timeout: Duration) -> Poll<Option<O>> {
        let unwrap = |result: thread::Result<O>| result.unwrap_or_else(|p| panic::resume_unwind(p));
        self.queue.take(timeout).map(|result| result.map(unwrap))
    }
}

impl<O> Iterator for Ordered<O> {
    type Item = O;

    fn next(&mut self) -> Option<O> {
        loop {
            if let Poll::Ready(result) = self.next_timeout(Duration::MAX) {
                return result;
            }
        }
    }
}

impl<O> Drop for Ordered<O> {
    fn drop(&mut self) {
        self.cancel.0.store(true, SeqCst);
        self.queue.end();
        (self.dismiss)();
        // The thread that reads the items is not waited for: it may be blocked on a terminal.
        self.workers.drain(..).for_each(|worker| _ = worker.join());
    }
}

impl<O> fmt::Debug for Ordered<O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ordered").field("jobs", &self.workers.len()).finish_non_exhaustive()
    }
}
