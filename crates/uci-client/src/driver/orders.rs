//! The queue of work from a client to its driver.

use std::{
    collections::VecDeque,
    fmt, mem,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
    time::Duration,
};

use tabiya_uci_analysis::{
    AnalysisRequest, EngineAnalysis, EngineError, Fault, UciInfo,
    protocol::{SetOption, UciPosition},
};

use crate::{lock, search::Control, slot::Promise, transport::Bell};

#[derive(Debug)]
pub(crate) enum Job {
    Set(SetOption, Promise<()>),
    Search(Box<SearchJob>),
}

#[derive(Debug)]
pub(crate) struct SearchJob {
    pub(crate) request: AnalysisRequest,
    pub(crate) position: UciPosition,
    pub(crate) purpose: Purpose,
    pub(crate) control: Arc<Control>,
    pub(crate) promise: Promise<EngineAnalysis>,
    pub(crate) observer: Option<Observer>,
}

/// Sees every `info` line of a search, with the time since its start. Updates would skip some.
pub(crate) struct Observer(pub(crate) Box<Observe>);

type Observe = dyn Fn(&UciInfo, Duration) + Send + Sync;

impl fmt::Debug for Observer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Observer").finish_non_exhaustive()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Purpose {
    Analyze,
    Play,
    Ponder,
}

impl Job {
    pub(super) fn fail(&self, error: EngineError) {
        match self {
            Self::Set(_, promise) => promise.settle(Err(error)),
            Self::Search(job) => job.promise.settle(Err(error)),
        }
    }

    fn is_cancelled(&self) -> bool {
        matches!(self, Self::Search(job) if job.control.cancel.load(SeqCst))
    }
}

#[derive(Debug)]
pub(crate) struct Orders {
    /// The jobs that wait, or why there will be no more.
    queue: Mutex<Result<VecDeque<Job>, Fault>>,
    closing: AtomicBool,
    pub(crate) bell: Bell,
}

impl Orders {
    pub(crate) fn new(bell: Bell) -> Self {
        Self { queue: Mutex::new(Ok(VecDeque::new())), closing: AtomicBool::new(false), bell }
    }

    pub(crate) fn submit(&self, job: Job) {
        match &mut *lock(&self.queue) {
            Ok(jobs) => {
                // A caller may cancel faster than the engine can stop.
                while jobs.pop_back_if(|last| last.is_cancelled()).is_some() {}
                jobs.push_back(job);
            }
            Err(fault) => job.fail(EngineError::EngineUnavailable(fault.clone())),
        }
        self.bell.ring();
    }

    pub(crate) fn is_open(&self) -> bool {
        lock(&self.queue).is_ok()
    }

    pub(crate) fn close(&self) {
        self.closing.store(true, SeqCst);
        self.bell.ring();
    }

    pub(super) fn is_closing(&self) -> bool {
        self.closing.load(SeqCst)
    }

    pub(super) fn has_work(&self) -> bool {
        lock(&self.queue).as_ref().is_ok_and(|jobs| !jobs.is_empty())
    }

    pub(super) fn take(&self) -> Option<Job> {
        let mut queue = lock(&self.queue);
        std::iter::from_fn(|| queue.as_mut().ok()?.pop_front()).find(|job| !job.is_cancelled())
    }

    /// Fails all work, now and later. Only the first fault counts.
    pub(super) fn shut(&self, fault: &Fault) {
        let mut queue = lock(&self.queue);
        let Ok(jobs) = queue.as_mut().map(mem::take) else { return };
        *queue = Err(fault.clone());
        drop(queue);
        jobs.iter().for_each(|job| job.fail(EngineError::EngineUnavailable(fault.clone())));
    }
}
