//! Hands one result, and news of progress before it, from the driver to a future.

use std::{
    future::poll_fn,
    mem,
    sync::{Arc, Mutex},
    task::{Context, Poll, Waker},
};

use tabiya_uci_analysis::{EngineError, Fault, FaultKind, Pending};

use crate::lock;

pub(crate) fn closed() -> Fault {
    Fault::new(FaultKind::Closed, "its client was closed")
}

pub(crate) fn pair<T>() -> (Promise<T>, Slot<T>) {
    let state = State { result: None, news: false, waker: None, wants_news: false };
    let state = Arc::new(Mutex::new(state));
    (Promise(state.clone()), Slot(state))
}

#[derive(Debug)]
struct State<T> {
    result: Option<Result<T, EngineError>>,
    news: bool,
    waker: Option<Waker>,
    /// Someone who waits only for the result is not woken for each line.
    wants_news: bool,
}

/// The driver's end. If it is dropped the result is an error, so nobody waits for ever.
#[derive(Debug)]
pub(crate) struct Promise<T>(Arc<Mutex<State<T>>>);

impl<T> Promise<T> {
    /// Only the first result counts.
    pub(crate) fn settle(&self, result: Result<T, EngineError>) {
        self.change(|state| state.result = Some(result));
    }

    pub(crate) fn announce(&self) {
        self.change(|state| state.news = true);
    }

    fn change(&self, change: impl FnOnce(&mut State<T>)) {
        let mut state = lock(&self.0);
        if state.result.is_some() {
            return;
        }
        change(&mut state);
        let waker =
            if state.result.is_some() || state.wants_news { state.waker.take() } else { None };
        drop(state);
        if let Some(waker) = waker {
            waker.wake();
        }
    }
}

impl<T> Drop for Promise<T> {
    fn drop(&mut self) {
        self.settle(Err(EngineError::EngineUnavailable(closed())));
    }
}

/// The caller's end. It keeps the result, so that asking twice does not wait for ever.
#[derive(Debug)]
pub(crate) struct Slot<T>(Arc<Mutex<State<T>>>);

impl<T: Clone> Slot<T> {
    pub(crate) fn is_settled(&self) -> bool {
        lock(&self.0).result.is_some()
    }

    pub(crate) fn poll(&self, context: &Context<'_>) -> Poll<Result<T, EngineError>> {
        let mut state = lock(&self.0);
        if let Some(result) = state.result.clone() {
            return Poll::Ready(result);
        }
        (state.waker, state.wants_news) = (Some(context.waker().clone()), false);
        Poll::Pending
    }

    /// Gives `true` for news, and `false` once there will be no more.
    pub(crate) fn poll_news(&self, context: &Context<'_>) -> Poll<Result<bool, EngineError>> {
        let mut state = lock(&self.0);
        if mem::take(&mut state.news) {
            Poll::Ready(Ok(true))
        } else if let Some(Err(error)) = &state.result {
            Poll::Ready(Err(error.clone()))
        } else if state.result.is_some() {
            Poll::Ready(Ok(false))
        } else {
            (state.waker, state.wants_news) = (Some(context.waker().clone()), true);
            Poll::Pending
        }
    }

    pub(crate) fn pending(self) -> Pending<'static, T>
    where
        T: Send + 'static,
    {
        Pending::new(poll_fn(move |context| self.poll(context)))
    }
}
