//! Reviews many games on several engines, and never loses finished work.
//!
//! A pool's workers each take a game from the journal or to an engine. The caller's thread gets the
//! results in the order of the input, writes them, and tells the callback.

mod event;
mod journal;
mod kept;
mod totals;
mod worker;
mod writer;

use std::{
    fmt, io,
    num::NonZeroUsize,
    ops::ControlFlow,
    sync::{Arc, atomic::Ordering::Relaxed},
    task::Poll,
    thread,
    time::Duration,
};

use shakmaty::Color;
use tabiya_pgn::{self as pgn, Output, Record, Tags};
use tabiya_uci_analysis::{EngineError, Limit};
use tabiya_uci_client::{Cancel, Launcher, Pool, Restartable};

pub use self::{
    event::{Event, Failure, Note},
    totals::Totals,
};
use self::{
    journal::{Journal, Settings},
    worker::{Shared, Worker},
    writer::Writer,
};

/// A game's tree and review take many times the room of its text, so the text that waits for a
/// slow game is bounded.
const READ_AHEAD_BYTES: usize = 4 << 20;
/// The longest that the callback goes without an event.
const TICK: Duration = Duration::from_millis(100);

type Focus = Box<dyn Fn(Tags<'_>) -> Vec<Color> + Send + Sync>;

/// Reviews many games and writes them in their order, as `tabiya review` does.
///
/// - A game that cannot be read or reviewed is copied through unchanged.
/// - An engine that dies or stalls is started again, and a position gets three tries.
/// - If the output is a file, each finished review is kept in `OUTPUT.tabiya-resume`. After any
///   interruption, the same batch carries on and ends with the output of an unbroken one.
/// - A run that reviews no game replaces no file.
///
/// ```no_run
/// use std::{num::NonZeroUsize, ops::ControlFlow};
/// use tabiya_review::{Batch, Event, client::Launcher, pgn::{Inputs, Output}};
///
/// let records = Inputs::find(["games.pgn"])?.map_parallel(NonZeroUsize::MIN, |it| it.cloned());
/// let batch = Batch::new(Launcher::program("stockfish"));
/// let totals = batch.run(records, Output::create("reviewed.pgn")?, |event| {
///     if let Event::Failed { record, cause, .. } = event {
///         eprintln!("game {}: {cause}", record.location().game);
///     }
///     ControlFlow::Continue(())
/// })?;
/// println!("{} games reviewed", totals.reviewed);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Batch {
    engine: Option<Launcher>,
    limit: Limit,
    jobs: Option<NonZeroUsize>,
    focus: Option<Focus>,
    is_json: bool,
    skips_reviewed: bool,
    starts_over: bool,
    is_in_place: bool,
    #[cfg(feature = "page")]
    page: Option<Output>,
}

/// Why a [`Batch`] did not finish. Its output is as it was, and its finished reviews are kept.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BatchError {
    /// The engine could not be started for the first time.
    #[error(transparent)]
    Engine(#[from] EngineError),
    /// The output, the page or the resume file could not be used.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The batch is [in place](Batch::in_place), and the rest of an input is out of reach.
    #[error("the output is an input, which would lose games that could not be read; it is left as it was")]
    Unreadable(#[source] pgn::Error),
    /// The callback asked for it.
    #[error("the review was cancelled")]
    Cancelled,
}

impl Batch {
    /// A batch for this engine, with one job for each core and 100,000 nodes a position.
    pub fn new(engine: Launcher) -> Batch {
        Batch { engine: Some(engine), ..Batch::from_evals() }
    }

    /// A batch that needs no engine, since it judges by [`Review::from_evals`](crate::Review::from_evals).
    pub fn from_evals() -> Batch {
        Batch {
            engine: None,
            limit: Limit::Nodes(100_000),
            jobs: None,
            focus: None,
            is_json: false,
            skips_reviewed: false,
            starts_over: false,
            is_in_place: false,
            #[cfg(feature = "page")]
            page: None,
        }
    }

    /// Sets the limit of each search.
    pub fn limit(self, limit: Limit) -> Batch {
        Batch { limit, ..self }
    }

    /// Sets how many engines run at once.
    pub fn jobs(self, jobs: NonZeroUsize) -> Batch {
        Batch { jobs: Some(jobs), ..self }
    }

    /// Names the [sides of interest](crate::ReviewedGame::with_focus) in each game. The totals are
    /// then theirs alone, and the page gains their [`Report`](crate::Report).
    pub fn focus(self, sides: impl Fn(Tags<'_>) -> Vec<Color> + Send + Sync + 'static) -> Batch {
        Batch { focus: Some(Box::new(sides)), ..self }
    }

    /// Writes [a line of JSON](crate::ReviewedGame::to_json) for each reviewed game in place of PGN.
    pub fn json(self, yes: bool) -> Batch {
        Batch { is_json: yes, ..self }
    }

    /// Asks no engine about a game that has a stored review of all its moves. The game is written
    /// as it is, and is still on the page and in the totals.
    pub fn skip_reviewed(self, yes: bool) -> Batch {
        Batch { skips_reviewed: yes, ..self }
    }

    /// Drops the reviews that interrupted runs have kept for this output.
    pub fn start_over(self, yes: bool) -> Batch {
        Batch { starts_over: yes, ..self }
    }

    /// Says that the output is one of the inputs, so that it is not replaced unless all of them
    /// could be read to their end.
    pub fn in_place(self, yes: bool) -> Batch {
        Batch { is_in_place: yes, ..self }
    }

    /// Also writes a [`Page`](crate::Page). It is finished even if the output is a pipe whose
    /// reader leaves.
    #[cfg(feature = "page")]
    pub fn page(self, page: Output) -> Batch {
        Batch { page: Some(page), ..self }
    }

    /// Reviews the games. `on_event` is called on this thread: at least ten times a second, and
    /// once more after the last game, before any file is replaced. It cancels the run with
    /// [`Break`](ControlFlow::Break), which takes effect when the searches under way have ended.
    ///
    /// # Errors
    /// See [`BatchError`]. A game that fails is no error, but an [`Event`].
    pub fn run(
        self,
        records: impl IntoIterator<Item = Result<Record, pgn::Error>, IntoIter: Send + 'static>,
        output: Output,
        mut on_event: impl FnMut(Event<'_>) -> ControlFlow<()>,
    ) -> Result<Totals, BatchError> {
        let mut tell = |event: Event<'_>| match on_event(event) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(BatchError::Cancelled),
        };

        // All that can be wrong with the command shows before the journal is touched.
        let mut first_engine = self.engine.clone().map(Restartable::new);
        let client = first_engine.as_mut().map(Restartable::client).transpose()?;
        let settings = client.zip(self.engine.as_ref()).map(|(client, launcher)| Settings::new(client.name(), launcher, self.limit));
        let mut writer = Writer::new(output, self.is_json, self.is_in_place);
        #[cfg(feature = "page")]
        if let Some(page) = self.page {
            writer = writer.with_page(page, self.focus.is_some())?;
        }
        let mut notes = Vec::new();
        let journal = match &settings {
            Some(settings) => Journal::open(writer.output(), settings, self.starts_over, &mut notes)?,
            None => None,
        };
        notes.iter().try_for_each(|note| tell(Event::Note(note)))?;

        let shared = Arc::new(Shared {
            limit: self.limit,
            focus: self.focus,
            is_json: self.is_json,
            skips_reviewed: self.skips_reviewed,
            journal,
            judged: 0.into(),
            passed: 0.into(),
        });
        let jobs = self.jobs.or(thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN);
        let mut results = Pool::new(jobs).read_ahead(READ_AHEAD_BYTES, text_len).run(records, || {
            let engine = first_engine.take().or_else(|| self.engine.clone().map(Restartable::new));
            let mut worker = Worker { shared: Arc::clone(&shared), engine };
            move |record, cancel: &Cancel| worker.work(record, cancel)
        })?;
        loop {
            let next = results.next_timeout(TICK);
            tell(Event::Progress { judged: shared.judged.load(Relaxed), passed: shared.passed.load(Relaxed) })?;
            match next {
                Poll::Ready(Some(done)) => writer.add(done?, &mut tell)?,
                Poll::Ready(None) => break,
                Poll::Pending => {}
            }
        }
        drop(results);

        notes.clear();
        let totals = writer.finish(&mut notes)?;
        if let Some(journal) = &shared.journal {
            journal.finish(&mut notes)?;
        }
        // It is too late to cancel.
        notes.iter().for_each(|note| _ = tell(Event::Note(note)));
        Ok(totals)
    }
}

fn text_len(record: &Result<Record, pgn::Error>) -> usize {
    record.as_ref().map_or_else(pgn::Error::record, Some).map_or(0, |record| record.text().len())
}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batch").field("engine", &self.engine).field("limit", &self.limit).finish_non_exhaustive()
    }
}
