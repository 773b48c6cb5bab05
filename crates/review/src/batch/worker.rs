//! Takes one game at a time from its text to the text of its review.

use std::{
    io,
    pin::pin,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    task::{Context, Poll, Wake, Waker},
    thread::{self, Thread},
};

use tabiya_pgn::{Game, Record};
use tabiya_select::Filter;
use tabiya_uci_analysis::{EngineError, Limit, Pending};
use tabiya_uci_client::{Cancel, Restartable};

use super::{Failure, TICK, earlier::complete_review, journal::Journal, source::Item};
use crate::{
    AnnotateError, Review, ReviewedGame, Reviewer,
    reviewer::{Tables, is_of_other_moves},
    stored::header,
};

/// How often one position may fail before its game is given up.
const TRIES: usize = 3;

/// What all workers of a run have in common.
pub(super) struct Shared {
    pub(super) limit: Limit,
    pub(super) tables: Tables,
    pub(super) filter: Filter,
    pub(super) is_json: bool,
    pub(super) skips_reviewed: bool,
    pub(super) journal: Option<Journal>,
    /// The counts of [`Event::Progress`](super::Event::Progress).
    pub(super) judged: AtomicU64,
    pub(super) passed: AtomicU64,
}

/// What became of a game that could be read.
pub(super) struct Attempt {
    pub(super) record: Record,
    pub(super) restarts: Vec<EngineError>,
    pub(super) outcome: Result<Success, Failure>,
}

pub(super) struct Success {
    pub(super) game: ReviewedGame,
    /// What to write. `None` if the record has the review already.
    pub(super) text: Option<String>,
    pub(super) skipped: bool,
}

pub(super) struct Worker {
    pub(super) shared: Arc<Shared>,
    /// `None` judges by the games' own scores.
    pub(super) engine: Option<Restartable>,
}

/// What an engine's work on one game has come to so far.
#[derive(Default)]
struct Effort {
    judged: usize,
    restarts: Vec<EngineError>,
}

impl Worker {
    /// The error is the journal's, and ends the run.
    pub(super) fn work(
        &mut self,
        item: Item<Record>,
        cancel: &Cancel,
    ) -> io::Result<Item<Attempt>> {
        Ok(match item {
            Item::Chosen(record, warnings) => match record.to_game() {
                Ok(game) => Item::Chosen(self.attempt(record, game, cancel)?, warnings),
                Err(error) => Item::Unreadable(error),
            },
            Item::LeftOut(warnings) => Item::LeftOut(warnings),
            Item::Unreadable(error) => Item::Unreadable(error),
            Item::Kept(record) => Item::Kept(record),
            Item::KeptLine(line) => Item::KeptLine(line),
            Item::End(ending) => Item::End(ending),
        })
    }

    fn attempt(&mut self, record: Record, game: Game, cancel: &Cancel) -> io::Result<Attempt> {
        let moves = game.main_line().count();
        let mut effort = Effort::default();
        let own = self.shared.skips_reviewed.then(|| complete_review(&game)).flatten();
        let stored = self.if_current(own, &game, cancel);
        let skipped = stored.is_some();
        let review = match stored {
            Some(review) => Ok(review),
            None => self.review(&record, &game, &mut effort, cancel)?,
        };
        self.shared.passed.fetch_add((moves - effort.judged) as u64, Relaxed);
        let outcome = review.and_then(|review| self.present(&record, game, review, skipped));
        Ok(Attempt { record, restarts: effort.restarts, outcome })
    }

    /// A stored review, unless the engine shows that it was made for other moves.
    fn if_current(
        &mut self,
        stored: Option<Review>,
        game: &Game,
        cancel: &Cancel,
    ) -> Option<Review> {
        let review = stored?;
        let is_outdated =
            self.engine.as_mut().filter(|_| review.lacks_check).is_some_and(|engine| {
                let ask = |client| {
                    wait(is_of_other_moves(&review, game, client, self.shared.limit), cancel)
                };
                engine.client().and_then(ask).unwrap_or(false)
            });
        (!is_outdated).then_some(review)
    }

    fn review(
        &mut self,
        record: &Record,
        game: &Game,
        effort: &mut Effort,
        cancel: &Cancel,
    ) -> io::Result<Result<Review, Failure>> {
        if header::is_newer(game) {
            return Ok(Err(AnnotateError::NewerFormat.into()));
        }
        let Some(engine) = &mut self.engine else {
            return Ok(Review::from_evals(game).ok_or(Failure::NoScores));
        };
        let journal = self.shared.journal.as_ref();
        if let Some(kept) =
            journal.map(|journal| journal.recall(record, game)).transpose()?.flatten()
        {
            return Ok(Ok(kept));
        }
        let review = analyse(engine, game, &self.shared, effort, cancel);
        if let (Some(journal), Ok(review)) = (journal, &review) {
            journal.keep(record, review)?;
        }
        Ok(review.map_err(Into::into))
    }

    fn present(
        &self,
        record: &Record,
        game: Game,
        review: Review,
        skipped: bool,
    ) -> Result<Success, Failure> {
        // Only a stored review names an engine when there is none.
        let is_read_back = self.engine.is_none() && review.engine.is_some();
        let sides: Vec<_> = self.shared.filter.sides(game.tags()).collect();
        let game =
            ReviewedGame::new(game, review)?.with_number(record.location().game).with_focus(sides);
        let text = if self.shared.is_json {
            Some(game.to_json() + "\n")
        } else if is_read_back || skipped {
            None
        } else {
            Some(game.annotated()?.to_string())
        };
        Ok(Success { game, text, skipped })
    }
}

fn analyse(
    engine: &mut Restartable,
    game: &Game,
    shared: &Shared,
    effort: &mut Effort,
    cancel: &Cancel,
) -> Result<Review, EngineError> {
    let fresh = Reviewer::new(game, shared.limit)?.with_tables(shared.tables.clone());
    let mut reviewer = fresh.clone();
    let (mut failures, mut furthest) = (0, 0);
    while !cancel.is_cancelled() {
        let next = engine.client().and_then(|client| wait(reviewer.next_move(client), cancel));
        if reviewer.steps() > furthest {
            (failures, furthest) = (0, reviewer.steps());
        }
        match next {
            Ok(None) => return Ok(reviewer.into_review()),
            Ok(Some(_)) if fresh.remaining() - reviewer.remaining() > effort.judged => {
                effort.judged += 1;
                shared.judged.fetch_add(1, Relaxed);
            }
            Ok(Some(_)) => {}
            Err(error) if error.needs_restart() && failures + 1 < TRIES => {
                failures += 1;
                // Going over the game again refills the engine's memory, so one failure does not
                // change the result. An engine that keeps failing must get on instead.
                if effort.restarts.is_empty() {
                    reviewer = fresh.clone();
                }
                effort.restarts.push(error);
            }
            Err(error) => return Err(error),
        }
    }
    Err(run_ended())
}

/// Like [`Pending::wait`], but a cancel drops the search, which stops the engine.
fn wait<T>(pending: Pending<'_, T>, cancel: &Cancel) -> Result<T, EngineError> {
    struct Unpark(Thread);
    impl Wake for Unpark {
        fn wake(self: Arc<Self>) {
            self.0.unpark();
        }
    }

    let waker = Waker::from(Arc::new(Unpark(thread::current())));
    let mut pending = pin!(pending);
    while !cancel.is_cancelled() {
        match pending.as_mut().poll(&mut Context::from_waker(&waker)) {
            Poll::Ready(result) => return result,
            Poll::Pending => thread::park_timeout(TICK),
        }
    }
    Err(run_ended())
}

fn run_ended() -> EngineError {
    EngineError::AnalysisFailed("the run has ended".into())
}
