//! An engine's lines and a search's updates as streams.

use std::{
    pin::Pin,
    task::{Context, Poll, ready},
};

use futures_core::Stream;
use tabiya_uci_analysis::{EngineAnalysis, EngineError};

use crate::{Output, Search};

impl Stream for Output {
    type Item = String;

    fn poll_next(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<String>> {
        self.poll_line(context)
    }
}

/// A [`Transport`](crate::Transport) only lends its output.
impl Stream for &Output {
    type Item = String;

    fn poll_next(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<String>> {
        self.poll_line(context)
    }
}

/// The [updates](Search::next_update), and last the result of the search or its error.
impl Stream for Search {
    type Item = Result<EngineAnalysis, EngineError>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        if self.has_streamed_result {
            return Poll::Ready(None);
        }
        while let Ok(true) = ready!(self.slot.poll_news(context)) {
            if let Some(update) = self.latest() {
                return Poll::Ready(Some(Ok(update)));
            }
        }
        self.has_streamed_result = true;
        self.slot.poll(context).map(Some)
    }
}
