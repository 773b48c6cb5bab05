//! Reviews games with one engine, and starts it again when it fails.

use std::sync::{
    Mutex,
    atomic::{AtomicBool, Ordering},
    mpsc::{Receiver, Sender},
};

use indicatif::ProgressBar;
use tabiya::{
    client::{Client, EngineError, Limit},
    review::{Review, Reviewer},
};

use super::{Done, Task, journal::Journal};
use crate::{diagnose, engine::Engine, terminal};

/// How often one position may fail before its game is given up.
const TRIES: usize = 3;

pub(super) type Job = (Task, Sender<anyhow::Result<Done>>);

pub(super) struct Worker<'a> {
    /// `None` judges by the games' own evaluations.
    pub(super) engine: Option<&'a Engine>,
    pub(super) client: Option<Client>,
    pub(super) limit: Limit,
    pub(super) journal: Option<&'a Journal>,
    pub(super) bar: &'a ProgressBar,
    pub(super) stop: &'a AtomicBool,
}

impl Worker<'_> {
    pub(super) fn run(mut self, todo: &Mutex<Receiver<Job>>) {
        while let Some((task, done)) = todo.lock().ok().and_then(|todo| todo.recv().ok()) {
            if !self.stop.load(Ordering::Relaxed) {
                _ = done.send(self.review(&task).map(|review| (task, review)));
            }
        }
    }

    /// The outer error ends the run; the inner one costs only this game.
    fn review(&mut self, task: &Task) -> anyhow::Result<Result<Review, String>> {
        let (moves, mut counted) = (task.game.main_line().count(), 0);
        let kept = self.journal.map(|journal| journal.recall(&task.bytes)).transpose()?.flatten();
        let review = match (self.engine, kept) {
            (None, _) => {
                Review::from_evals(&task.game).ok_or("it has no readable [%eval] comments".into())
            }
            (_, Some(kept)) => {
                // Work done earlier says nothing of how long the rest will take.
                self.bar.dec_length(moves as u64);
                return Ok(Ok(kept));
            }
            (Some(engine), None) => {
                let review = self.analyse(engine, task, moves, &mut counted);
                if let (Some(journal), Ok(review)) = (self.journal, &review) {
                    journal.keep(&task.bytes, review)?;
                }
                review.map_err(|error| error.to_string())
            }
        };
        self.bar.inc((moves - counted) as u64);
        Ok(review)
    }

    fn analyse(
        &mut self,
        engine: &Engine,
        task: &Task,
        moves: usize,
        counted: &mut usize,
    ) -> Result<Review, EngineError> {
        let fresh = Reviewer::new(&task.game, self.limit)?;
        let (mut reviewer, mut restarted, mut failures) = (fresh.clone(), false, 0);
        while !self.stop.load(Ordering::Relaxed) {
            let step = self
                .client
                .take()
                .map_or_else(|| engine.start(), Ok)
                .and_then(|client| reviewer.next_move(self.client.insert(client)).wait());
            match step {
                Ok(None) => return Ok(reviewer.into_review()),
                Ok(Some(_)) if moves - reviewer.remaining() > *counted => {
                    (*counted, failures) = (*counted + 1, 0);
                    self.bar.inc(1);
                }
                Ok(Some(_)) => {}
                Err(error) if error.needs_restart() => {
                    (self.client, failures) = (None, failures + 1);
                    if failures == TRIES {
                        return Err(error);
                    }
                    let cause = format_args!("starting the engine again: {error}");
                    terminal::print(diagnose::headline(
                        terminal::YELLOW,
                        "warning",
                        Some(&task.path),
                        task.location,
                        cause,
                    ));
                    // Going over the game again refills the engine's memory, so one failure does
                    // not change the result. An engine that keeps failing must get on instead.
                    if !std::mem::replace(&mut restarted, true) {
                        reviewer = fresh.clone();
                    }
                }
                Err(error) => return Err(error),
            }
        }
        Err(EngineError::AnalysisFailed("the run has ended".into()))
    }
}
