//! Waits for a future with no runtime.

use std::{
    cell::Cell,
    pin::Pin,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
    task::{Context, Poll, Wake, Waker},
    thread::{self, Thread},
    time::{Duration, Instant},
};

/// A shallow search takes less time than waking the idle cores that its answer passes through. So a
/// thread whose last wait was this short stays awake as long for the next. Others sleep at once.
const QUICK: Duration = Duration::from_micros(500);

thread_local! {
    static WAS_QUICK: Cell<bool> = const { Cell::new(false) };
}

struct Signal {
    woken: AtomicBool,
    thread: Thread,
}

impl Wake for Signal {
    fn wake(self: Arc<Self>) {
        self.woken.store(true, SeqCst);
        self.thread.unpark();
    }
}

pub(crate) fn block_on<F: Future + Unpin>(mut future: F) -> F::Output {
    let signal = Arc::new(Signal { woken: AtomicBool::new(false), thread: thread::current() });
    let waker = Waker::from(signal.clone());
    let mut since = None;
    loop {
        if let Poll::Ready(output) = Pin::new(&mut future).poll(&mut Context::from_waker(&waker)) {
            return output;
        }
        let since = since.get_or_insert_with(Instant::now);
        while !signal.woken.swap(false, SeqCst) {
            if WAS_QUICK.get() && since.elapsed() < QUICK {
                thread::yield_now();
            } else {
                thread::park();
            }
        }
        WAS_QUICK.set(since.elapsed() < QUICK);
    }
}
