//! Reviews many games on several engines, and never loses finished work.
//!
//! A pool's workers each take a game from the journal or to an engine. The caller's thread gets the
//! results in the order of the input, writes them, and tells the callback.

mod earlier;
mod event;
mod journal;
mod kept;
#[cfg(feature = "page")]
mod latest;
#[cfg(feature = "page")]
mod report;
mod source;
mod totals;
mod twin;
mod worker;
mod writer;

use std::{
    num::NonZeroUsize,
    ops::ControlFlow,
    sync::{Arc, atomic::Ordering::Relaxed},
    task::Poll,
    thread,
    time::Duration,
};

use tabiya_pgn::{Inputs, Output};
use tabiya_select::Filter;
use tabiya_uci_analysis::Limit;
use tabiya_uci_client::{Cancel, Launcher, Pool, Restartable};

#[cfg(feature = "page")]
pub use self::report::ReportWriter;
pub use self::{
    event::{BatchError, Event, Failure, Note},
    totals::Totals,
};
use self::{
    journal::{Journal, Settings},
    source::Item,
    worker::{Shared, Worker},
    writer::Writer,
};
use crate::reviewer::Tables;

/// The default limits, which take Stockfish and the built-in engine about the same time.
const NODES: u64 = 100_000;
const BUILT_IN_NODES: u64 = 170_000;
/// A game's tree and review take many times the room of its text, so the text that waits for a
/// slow game is bounded.
const READ_AHEAD_BYTES: usize = 4 << 20;
/// Reading twice is quick beside an engine's work, unless a few games are chosen from a huge file.
const MOST_BYTES_COUNTED: u64 = 256 << 20;
/// The longest that the callback goes without an event.
const TICK: Duration = Duration::from_millis(100);

/// The callback, with a request to cancel as its error.
type Tell<'a> = dyn FnMut(Event<'_>) -> Result<(), BatchError> + 'a;

/// Reviews many games and writes them in their order, as `tabiya review` does.
///
/// - A game that cannot be read or reviewed is copied through unchanged.
/// - An engine that dies or stalls is started again, and a position gets three tries.
/// - If the output is a file, each finished review is kept in `OUTPUT.tabiya-resume`. After any
///   interruption, the same batch carries on and ends with the output of an unbroken one.
/// - A run that reviews no game replaces no file.
/// - The output may be an input, as long as that loses no game. It is [guarded](Output::guard).
///
/// ```no_run
/// use std::ops::ControlFlow;
/// use tabiya_review::{Batch, Event, client::Launcher, pgn::{Inputs, Output}};
///
/// let inputs = Inputs::find(["games.pgn"])?;
/// let batch = Batch::new(Launcher::program("stockfish"));
/// let totals = batch.run(&inputs, Output::create("reviewed.pgn")?, |event| {
///     if let Event::Failed { record, cause, .. } = event {
///         eprintln!("game {}: {cause}", record.location().game);
///     }
///     ControlFlow::Continue(())
/// })?;
/// println!("{} games reviewed", totals.reviewed);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Batch {
    engine: Option<Launcher>,
    limit: Limit,
    tables: Tables,
    lacks_distances: bool,
    jobs: Option<NonZeroUsize>,
    filter: Filter,
    is_json: bool,
    skips_reviewed: bool,
    starts_over: bool,
    #[cfg(feature = "page")]
    page: Option<Output>,
}

impl Batch {
    /// A batch for this engine, with one job for each core and 100,000 nodes a position. An engine
    /// in this process is taken to be the built-in one, whose nodes are cheaper, and gets 170,000.
    pub fn new(engine: Launcher) -> Batch {
        let nodes = if engine.get_program().is_some() { NODES } else { BUILT_IN_NODES };
        Batch { engine: Some(engine), limit: Limit::Nodes(nodes), ..Batch::from_evals() }
    }

    /// A batch that needs no engine, since it judges by [`Review::from_evals`](crate::Review::from_evals).
    pub fn from_evals() -> Batch {
        Batch {
            engine: None,
            limit: Limit::Nodes(NODES),
            tables: Tables::default(),
            lacks_distances: false,
            jobs: None,
            filter: Filter::new(),
            is_json: false,
            skips_reviewed: false,
            starts_over: false,
            #[cfg(feature = "page")]
            page: None,
        }
    }

    /// Sets the limit of each search.
    pub fn limit(self, limit: Limit) -> Batch {
        Batch { limit, ..self }
    }

    /// Settles endings from these tables, as [`Reviewer::syzygy`](crate::Reviewer::syzygy) does. A
    /// batch with no engine does not use them.
    #[cfg(feature = "syzygy")]
    pub fn syzygy(self, tables: tabiya_uci_analysis::Tablebases) -> Batch {
        Batch { lacks_distances: !tables.has_distances(), tables: tables.into(), ..self }
    }

    /// Sets how many engines run at once.
    pub fn jobs(self, jobs: NonZeroUsize) -> Batch {
        Batch { jobs: Some(jobs), ..self }
    }

    /// Reviews and writes only the games that this chooses. If it names [players](Filter::player),
    /// their sides are in [focus](crate::ReviewedGame::with_focus): the totals are theirs alone, and
    /// the page gains their [`Report`](crate::Report).
    pub fn filter(self, filter: Filter) -> Batch {
        Batch { filter, ..self }
    }

    /// Writes [a line of JSON](crate::ReviewedGame::to_json) for each reviewed game in place of PGN.
    pub fn json(self) -> Batch {
        Batch { is_json: true, ..self }
    }

    /// Asks no engine about a game that has a stored review of all its moves, in the input or in the
    /// output's file. The game is still written, on the page and in the totals.
    ///
    /// That file then only grows: it keeps its other games and all its notes, and new games follow.
    /// It and the chosen games are held in memory.
    pub fn skip_reviewed(self) -> Batch {
        Batch { skips_reviewed: true, ..self }
    }

    /// Drops the reviews that interrupted runs have kept for this output.
    pub fn start_over(self) -> Batch {
        Batch { starts_over: true, ..self }
    }

    /// Also writes a [`Page`](crate::Page). It is finished even if the output is a pipe whose
    /// reader leaves.
    #[cfg(feature = "page")]
    pub fn html(self, page: Output) -> Batch {
        Batch { page: Some(page), ..self }
    }

    /// Reviews the games. `on_event` is called on this thread: about ten times a second or more, and
    /// once more after the last game, before any file is replaced. It cancels the run with
    /// [`Break`](ControlFlow::Break), which also stops the searches under way.
    ///
    /// # Errors
    /// See [`BatchError`]. A game that fails is no error, but an [`Event`].
    pub fn run(
        mut self,
        inputs: &Inputs,
        output: Output,
        mut on_event: impl FnMut(Event<'_>) -> ControlFlow<()>,
    ) -> Result<Totals, BatchError> {
        let tell = &mut |event: Event<'_>| match on_event(event) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(BatchError::Cancelled),
        };

        // All that can be wrong with the command shows before the journal is touched.
        self.filter.validate()?;
        let is_in_place = self.is_in_place(inputs, &output)?;
        let output = output.guard(inputs);
        self.filter = self.filter.for_inputs(inputs);
        if is_in_place {
            self.filter = self.filter.check_all(true);
        }
        let mut first_engine = self.engine.clone().map(Restartable::new);
        let settings = match (&mut first_engine, &self.engine) {
            (Some(engine), Some(launcher)) => {
                Some(Settings::new(engine.client()?.name(), launcher, self.limit, &self.tables))
            }
            _ => None,
        };
        let is_worth_counting =
            settings.is_some() && inputs.bytes().is_some_and(|bytes| bytes <= MOST_BYTES_COUNTED);
        let total = match is_worth_counting || is_in_place && inputs.bytes().is_some() {
            true => Some(source::survey(inputs, &self.filter, is_in_place, tell)?),
            false => None,
        };
        if is_in_place {
            output.check()?;
        }
        let mut items: Box<dyn Iterator<Item = _> + Send> =
            Box::new(source::items(inputs, &self.filter, is_in_place)?);
        if let Some(old) = output.would_replace().filter(|_| self.skips_reviewed && !is_in_place) {
            items = Box::new(earlier::join(old, self.is_json, items, tell)?.into_iter());
        }
        let mut writer = Writer::new(output, self.is_json);
        #[cfg(feature = "page")]
        if let Some(page) = self.page {
            writer = writer.with_page(page.guard(inputs), &self.filter)?;
        }
        let doubt = writer.output().target().and_then(|path| inputs.doubt_of_output(path));
        let mut notes = Vec::from_iter(doubt.map(Note::Doubt));
        notes.extend((self.lacks_distances && settings.is_some()).then_some(Note::NoDistances));
        let journal = match &settings {
            Some(settings) => {
                Journal::open(writer.output(), settings, self.starts_over, &mut notes)?
            }
            None => None,
        };
        notes.iter().try_for_each(|note| tell(Event::Note(note)))?;

        let shared = Arc::new(Shared {
            limit: self.limit,
            tables: self.tables,
            filter: self.filter,
            is_json: self.is_json,
            skips_reviewed: self.skips_reviewed,
            journal,
            judged: 0.into(),
            passed: 0.into(),
        });
        let jobs = self.jobs.or(thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN);
        let mut results =
            Pool::new(jobs).read_ahead(READ_AHEAD_BYTES, Item::text_len).run(items, || {
                let engine =
                    first_engine.take().or_else(|| self.engine.clone().map(Restartable::new));
                let mut worker = Worker { shared: Arc::clone(&shared), engine };
                move |item, cancel: &Cancel| worker.work(item, cancel)
            })?;
        loop {
            let next = results.next_timeout(TICK);
            let (judged, passed) = (shared.judged.load(Relaxed), shared.passed.load(Relaxed));
            tell(Event::Progress { judged, passed, total })?;
            match next {
                Poll::Ready(Some(done)) => writer.add(done?, tell)?,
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

    /// Whether the output replaces an input, which only PGN may.
    fn is_in_place(&self, inputs: &Inputs, output: &Output) -> Result<bool, BatchError> {
        let is_input = |output: &Output| output.target().is_some_and(|path| inputs.contains(path));
        #[cfg(feature = "page")]
        if self.page.as_ref().is_some_and(is_input) {
            return Err(BatchError::InPlaceFormat);
        }
        match is_input(output) {
            true if self.is_json => Err(BatchError::InPlaceFormat),
            is_in_place => Ok(is_in_place),
        }
    }
}
