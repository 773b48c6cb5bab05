//! The commands that have been read but not yet carried out.

use std::{
    collections::VecDeque,
    io, mem,
    sync::{Arc, Condvar, Mutex, PoisonError},
    time::{Duration, Instant},
};

use crate::{SearchLimits, lock, protocol::UciCommand, signal::Signal};

/// How many bytes may wait before reading pauses.
const CAPACITY: usize = 16 << 20;

/// A `quit` that follows an author's command sooner than this comes from the same script,
/// which wants the result.
const SAME_SCRIPT: Duration = Duration::from_millis(100);

pub(crate) enum Job {
    /// A line to send that needs no engine.
    Reply(String),
    Plain(UciCommand),
    /// A `position` could not be read.
    LosePosition,
    Go {
        limits: SearchLimits,
        signal: Arc<Signal>,
        read_at: Instant,
    },
    /// The author's command of this index.
    Command {
        index: usize,
        arguments: String,
        signal: Arc<Signal>,
    },
}

enum Running {
    Search(Arc<Signal>),
    Command(Instant),
}

#[derive(Default)]
struct State {
    /// Each with its size in bytes.
    jobs: VecDeque<(Job, usize)>,
    bytes: usize,
    replies: usize,
    running: Option<Running>,
    /// Of the searches that have neither ended nor been stopped, oldest first.
    searches: VecDeque<Arc<Signal>>,
    /// The same for the author's commands.
    commands: VecDeque<Arc<Signal>>,
    /// No more jobs will come.
    closed: bool,
    read_error: Option<io::Error>,
}

impl State {
    fn is_searching(&self) -> bool {
        matches!(&self.running, Some(Running::Search(signal)) if !signal.is_stopped())
    }

    fn stop(&mut self) {
        self.searches.drain(..).chain(self.commands.drain(..)).for_each(|signal| signal.stop());
    }
}

/// Joins the thread that reads to the thread that works.
#[derive(Default)]
pub(crate) struct Backlog {
    state: Mutex<State>,
    changed: Condvar,
}

/// The reader's side.
impl Backlog {
    /// Queues the job that a line of `len` bytes asks for. A reply must not wait for a search,
    /// so during one it comes back to be sent at once.
    pub(crate) fn push(&self, job: Job, len: usize) -> Option<String> {
        let mut state = lock(&self.state);
        match &job {
            Job::Reply(line) if state.is_searching() => return Some(line.clone()),
            Job::Reply(_) => state.replies += 1,
            Job::Go { signal, .. } => state.searches.push_back(signal.clone()),
            Job::Command { signal, .. } => state.commands.push_back(signal.clone()),
            Job::Plain(_) | Job::LosePosition => {}
        }
        let size = len + mem::size_of::<Job>();
        state.bytes += size;
        state.jobs.push_back((job, size));
        self.changed.notify_all();

        // While reading pauses no `stop` can arrive, just as at the end of input.
        if state.bytes > CAPACITY {
            stop_endless(&state.searches);
            drop(self.changed.wait_while(state, |s| s.bytes > CAPACITY / 2 && !s.closed));
        }
        None
    }

    /// Stops all that was asked for so far, begun or not.
    pub(crate) fn stop(&self) {
        lock(&self.state).stop();
    }

    pub(crate) fn ponderhit(&self) {
        lock(&self.state).searches.iter().for_each(|signal| signal.ponderhit());
    }

    pub(crate) fn quit(&self) {
        let mut state = lock(&self.state);
        match state.running {
            Some(Running::Command(since)) if since.elapsed() > SAME_SCRIPT => state.stop(),
            _ => state.searches.drain(..).for_each(|signal| signal.stop()),
        }
    }

    pub(crate) fn end_input(&self, read_error: Option<io::Error>) {
        let mut state = lock(&self.state);
        stop_endless(&state.searches);
        (state.closed, state.read_error) = (true, read_error);
        self.changed.notify_all();
    }
}

fn stop_endless(searches: &VecDeque<Arc<Signal>>) {
    searches.iter().filter(|signal| signal.is_endless()).for_each(|signal| signal.stop());
}

/// The worker's side.
impl Backlog {
    /// Waits for the next job. There is none once the input has ended and all is done.
    pub(crate) fn pop(&self) -> Option<Job> {
        let waited = self.changed.wait_while(lock(&self.state), |s| s.jobs.is_empty() && !s.closed);
        let mut state = waited.unwrap_or_else(PoisonError::into_inner);
        let (job, size) = state.jobs.pop_front()?;
        state.bytes -= size;
        match job {
            Job::Reply(_) => state.replies -= 1,
            Job::Command { .. } => state.running = Some(Running::Command(Instant::now())),
            Job::Plain(_) | Job::LosePosition | Job::Go { .. } => {}
        }
        if state.bytes <= CAPACITY / 2 {
            self.changed.notify_all();
        }
        Some(job)
    }

    /// Notes that a search begins, and returns the replies that would otherwise wait for it.
    pub(crate) fn begin_search(&self, signal: &Arc<Signal>) -> Vec<String> {
        let state = &mut *lock(&self.state);
        state.running = Some(Running::Search(signal.clone()));
        let mut replies = Vec::new();
        if state.replies > 0 && state.is_searching() {
            state.replies = 0;
            state.jobs.retain_mut(|(job, size)| {
                let Job::Reply(line) = job else { return true };
                replies.push(mem::take(line));
                state.bytes -= *size;
                false
            });
            self.changed.notify_all();
        }
        replies
    }

    /// Notes that a search or a command is over.
    pub(crate) fn finish(&self, signal: &Arc<Signal>) {
        let state = &mut *lock(&self.state);
        state.running = None;
        for live in [&mut state.searches, &mut state.commands] {
            live.pop_front_if(|first| Arc::ptr_eq(first, signal));
        }
    }

    /// Lets a paused reader go, and says whether reading failed.
    pub(crate) fn close(&self) -> io::Result<()> {
        let mut state = lock(&self.state);
        state.closed = true;
        self.changed.notify_all();
        state.read_error.take().map_or(Ok(()), Err)
    }
}
