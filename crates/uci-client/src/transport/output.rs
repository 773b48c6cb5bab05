//! Reads from an engine on threads, because a silent pipe blocks without a timeout.

use std::{
    collections::VecDeque,
    future::poll_fn,
    io::{self, Read},
    mem,
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError},
    task::{Context, Poll, Waker},
    time::{Duration, Instant},
};

use super::spawn_thread;
use crate::lock;

/// The longest line, in bytes. Real ones stay under a few thousand.
const LONGEST_LINE: usize = 1 << 20;
/// With this many bytes unread, the readers pause, and in the end so does the engine.
const BACKLOG: usize = 1 << 20;

/// The lines that an engine writes, in order.
///
/// CR, LF and CRLF each end a line, and bytes that are not UTF-8 become U+FFFD. Memory is bounded:
/// when nobody receives, reading pauses. Under the feature `stream`, it and a reference to it are
/// a `Stream` of the lines.
#[derive(Debug)]
pub struct Output(Arc<Shared>);

/// Why no line came.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum RecvError {
    /// The time ran out.
    #[error("the engine wrote no line in time")]
    Timeout,
    /// The engine has closed its output, and all of it has been received.
    #[error("the engine closed its output")]
    Closed,
    /// A line passed 1 MiB. Nothing more is read.
    #[error("the engine wrote a line of more than 1 MiB")]
    TooLong,
}

#[derive(Debug)]
pub(crate) enum Event {
    /// With the moment at which it left the pipe.
    Line(String, Instant),
    Stderr(String),
    /// A [`Bell`] was rung.
    Rung,
}

/// Wakes whoever waits for an [`Output`], so that one thread can wait for lines and for orders.
#[derive(Clone, Debug)]
pub(crate) struct Bell(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    queue: Mutex<Queue>,
    filled: Condvar,
    drained: Condvar,
}

#[derive(Debug, Default)]
struct Queue {
    events: VecDeque<Event>,
    bytes: usize,
    end: Option<RecvError>,
    stderr_open: bool,
    rung: bool,
    abandoned: bool,
    /// The tasks that wait for a line.
    wakers: Vec<Waker>,
}

impl Event {
    fn size(&self) -> usize {
        let (Self::Line(line, _) | Self::Stderr(line)) = self else { return 0 };
        size_of::<Self>() + line.len()
    }
}

impl Output {
    /// Reads lines from `source` on a thread, which ends when the source does.
    ///
    /// # Errors
    /// If no thread can be started.
    pub fn new(source: impl Read + Send + 'static) -> io::Result<Self> {
        let shared = Arc::<Shared>::default();
        let output = Self(shared.clone());
        spawn_thread("uci-reader", move || {
            let mut source = source;
            let end = shared.pump(&mut source, Event::Line);
            let mut queue = lock(&shared.queue);
            queue.end = Some(end);
            shared.wake_all(queue);
        })?;
        Ok(output)
    }

    /// Also drains `stderr`, which would block the engine if it filled up.
    pub(super) fn add_stderr(&self, mut stderr: impl Read + Send + 'static) -> io::Result<()> {
        let shared = self.0.clone();
        lock(&shared.queue).stderr_open = true;
        let drain = move || {
            while shared.pump(&mut stderr, |line, _| Event::Stderr(line)) == RecvError::TooLong {}
            lock(&shared.queue).stderr_open = false;
            shared.filled.notify_all();
        };
        spawn_thread("uci-stderr", drain).map(drop)
    }

    /// The next line of standard output, without its line end.
    ///
    /// # Errors
    /// If none comes within `timeout`, or none ever will.
    pub fn recv(&self, timeout: Duration) -> Result<String, RecvError> {
        let start = Instant::now();
        loop {
            match self.next(timeout.saturating_sub(start.elapsed()))? {
                Event::Line(line, _) => return Ok(line),
                // What is already here is still searched, but a flood cannot keep us for ever.
                _ if start.elapsed().saturating_sub(timeout) > Duration::from_millis(50) => {
                    return Err(RecvError::Timeout);
                }
                _ => {}
            }
        }
    }

    /// The next line of standard output, as a future for any runtime. It gives `None` when no more
    /// will come, and [`recv`](Self::recv) then says why. Dropping the future loses no line.
    pub fn next_line(&self) -> impl Future<Output = Option<String>> + Send + Unpin + '_ {
        poll_fn(|context| self.poll_line(context))
    }

    pub(crate) fn poll_line(&self, context: &Context<'_>) -> Poll<Option<String>> {
        let mut queue = lock(&self.0.queue);
        while let Some(event) = self.0.pop(&mut queue) {
            if let Event::Line(line, _) = event {
                return Poll::Ready(Some(line));
            }
        }
        if queue.end.is_some() {
            return Poll::Ready(None);
        }
        if !queue.wakers.iter().any(|waker| waker.will_wake(context.waker())) {
            queue.wakers.push(context.waker().clone());
        }
        Poll::Pending
    }

    pub(crate) fn next(&self, timeout: Duration) -> Result<Event, RecvError> {
        self.next_while(timeout, |queue| queue.end.is_none())
    }

    /// Like `next`, but goes on to the end of standard error, where a crash is explained.
    pub(crate) fn next_of_either(&self, timeout: Duration) -> Result<Event, RecvError> {
        self.next_while(timeout, |queue| queue.end.is_none() || queue.stderr_open)
    }

    fn next_while(&self, timeout: Duration, open: fn(&Queue) -> bool) -> Result<Event, RecvError> {
        let idle = |queue: &mut Queue| queue.events.is_empty() && !queue.rung && open(queue);
        let woken = self.0.filled.wait_timeout_while(lock(&self.0.queue), timeout, idle);
        let (mut queue, _) = woken.unwrap_or_else(PoisonError::into_inner);
        if mem::take(&mut queue.rung) {
            return Ok(Event::Rung);
        }
        self.0.pop(&mut queue).ok_or(queue.end.unwrap_or(RecvError::Timeout))
    }

    pub(crate) fn is_empty(&self) -> bool {
        lock(&self.0.queue).events.is_empty()
    }

    pub(crate) fn bell(&self) -> Bell {
        Bell(self.0.clone())
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        let mut queue = lock(&self.0.queue);
        (queue.abandoned, queue.events) = (true, VecDeque::new());
        self.0.drained.notify_all();
    }
}

impl Bell {
    pub(crate) fn ring(&self) {
        lock(&self.0.queue).rung = true;
        self.0.filled.notify_all();
    }
}

impl Shared {
    /// Queues the lines of `source`, and says why it stopped.
    fn pump(&self, source: &mut impl Read, event: fn(String, Instant) -> Event) -> RecvError {
        let (mut chunk, mut line, mut lines) = ([0; 8192], Vec::new(), Vec::new());
        let mut after_cr = false;
        loop {
            let length = match source.read(&mut chunk) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                read => read.unwrap_or(0),
            };
            let read_at = Instant::now();
            let finish = |line: &[u8]| event(String::from_utf8_lossy(line).into_owned(), read_at);
            for piece in chunk[..length].split_inclusive(|&byte| byte == b'\n' || byte == b'\r') {
                match piece {
                    b"\n" if after_cr => {}
                    [text @ .., b'\n' | b'\r'] => {
                        line.extend_from_slice(text);
                        lines.push(finish(&line));
                        line.clear();
                    }
                    text => line.extend_from_slice(text),
                }
                after_cr = piece.ends_with(b"\r");
            }
            if length == 0 && !line.is_empty() {
                lines.push(finish(&line));
            }
            if !self.deliver(&mut lines) || length == 0 {
                return RecvError::Closed;
            }
            if line.len() > LONGEST_LINE {
                return RecvError::TooLong;
            }
        }
    }

    /// Says whether anybody still listens.
    fn deliver(&self, lines: &mut Vec<Event>) -> bool {
        let full = |queue: &mut Queue| queue.bytes >= BACKLOG && !queue.abandoned;
        let waited = self.drained.wait_while(lock(&self.queue), full);
        let mut queue = waited.unwrap_or_else(PoisonError::into_inner);
        let listens = !queue.abandoned;
        if listens && !lines.is_empty() {
            queue.bytes += lines.iter().map(Event::size).sum::<usize>();
            queue.events.extend(lines.drain(..));
            self.wake_all(queue);
        }
        listens
    }

    /// A waker may run any code, so the lock is given up first.
    fn wake_all(&self, mut queue: MutexGuard<'_, Queue>) {
        let wakers = mem::take(&mut queue.wakers);
        drop(queue);
        self.filled.notify_all();
        wakers.into_iter().for_each(Waker::wake);
    }

    fn pop(&self, queue: &mut Queue) -> Option<Event> {
        let event = queue.events.pop_front()?;
        let was_full = queue.bytes >= BACKLOG;
        queue.bytes -= event.size();
        if was_full && queue.bytes < BACKLOG {
            self.drained.notify_all();
        }
        Some(event)
    }
}
