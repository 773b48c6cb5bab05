//! The trait that every engine stands behind, and the future that it returns.

use std::{
    fmt, future,
    pin::Pin,
    task::{Context, Poll},
};

use crate::{AnalysisRequest, EngineAnalysis, EngineError, block::block_on};

/// Anything that can analyse a position: a UCI client, a network, a mock. It can be a
/// `Box<dyn ChessEngine>`, and needs no runtime. The [crate page](crate) implements one.
pub trait ChessEngine: Send {
    /// What the engine calls itself.
    fn name(&self) -> &str;

    /// Whether it can take a request. One that has died cannot.
    fn is_ready(&self) -> bool;

    /// Analyses a position. Dropping the result cancels the work.
    ///
    /// A checkmate or stalemate gives [`EngineError::NoLegalMoves`].
    fn analyze(&mut self, request: AnalysisRequest) -> Pending<'_, EngineAnalysis>;
}

macro_rules! forward {
    ($($pointer:ty),*) => {$(
        impl<E: ChessEngine + ?Sized> ChessEngine for $pointer {
            fn name(&self) -> &str {
                (**self).name()
            }

            fn is_ready(&self) -> bool {
                (**self).is_ready()
            }

            fn analyze(&mut self, request: AnalysisRequest) -> Pending<'_, EngineAnalysis> {
                (**self).analyze(request)
            }
        }
    )*};
}

forward!(Box<E>, &mut E);

/// An engine's answer that is yet to come: `.await` it on any runtime, or [`wait`](Self::wait).
#[must_use = "call `wait()` or `.await` to learn the result"]
pub struct Pending<'a, T>(Pin<Box<dyn Future<Output = Result<T, EngineError>> + Send + 'a>>);

impl<'a, T> Pending<'a, T> {
    /// Wraps a future, such as an `async` block.
    pub fn new(future: impl Future<Output = Result<T, EngineError>> + Send + 'a) -> Self {
        Self(Box::pin(future))
    }

    /// Wraps a result that is already known.
    pub fn ready(result: Result<T, EngineError>) -> Self
    where
        T: Send + 'a,
    {
        Self::new(future::ready(result))
    }

    /// Blocks this thread until the answer is there.
    ///
    /// # Errors
    /// Whatever the engine's work ended with.
    pub fn wait(self) -> Result<T, EngineError> {
        block_on(self.0)
    }
}

impl<T> Future for Pending<'_, T> {
    type Output = Result<T, EngineError>;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Self::Output> {
        self.0.as_mut().poll(context)
    }
}

impl<T> fmt::Debug for Pending<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pending").finish_non_exhaustive()
    }
}
