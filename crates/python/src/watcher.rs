//! Tells Python what happens in a run, from a thread that has released the GIL.

use std::{
    fmt::Display,
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use pyo3::{call::PyCallArgs, exceptions::PyRuntimeError, prelude::*};
use tabiya::{
    pgn::{Error, ErrorKind, Inputs, Location, Record, Warning, WarningKind},
    select::{Entry, Selection},
};

use crate::{errors::with_keywords, source::Source};

/// How often progress is shown and Ctrl-C is looked for.
const TICK: Duration = Duration::from_millis(100);
/// After this many games with a kind of repair, it is a habit of the file and only counted.
const GAMES_SHOWN: u64 = 3;

/// Runs `work` with the GIL. A reader's own thread may still come here while Python exits.
fn attach<T>(work: impl FnOnce(Python<'_>) -> PyResult<T>) -> PyResult<T> {
    Python::try_attach(work).unwrap_or_else(|| Err(PyRuntimeError::new_err("Python is exiting")))
}

/// Stands for a `tabiya._watcher.Watcher`. An exception of that one ends the run.
pub(crate) struct Watcher {
    python: Py<PyAny>,
    all_warnings: bool,
    /// How many games had each kind.
    repairs: Vec<(WarningKind, u64)>,
    bytes_read: Arc<AtomicU64>,
    bytes_total: Option<u64>,
    last_tick: Instant,
}

impl Watcher {
    pub(crate) fn new(python: Py<PyAny>, source: &Source) -> Watcher {
        let (all_warnings, bytes_total) = (source.all_warnings, source.inputs.bytes());
        Watcher { all_warnings, bytes_total, ..Watcher::without_inputs(python) }
    }

    pub(crate) fn without_inputs(python: Py<PyAny>) -> Watcher {
        Watcher {
            python,
            all_warnings: false,
            repairs: Vec::new(),
            bytes_read: Arc::default(),
            bytes_total: None,
            last_tick: Instant::now(),
        }
    }

    /// The same inputs, whose reading is the progress that [`take`](Watcher::take) shows.
    pub(crate) fn follow(&self, inputs: &Inputs) -> Inputs {
        let read = Arc::clone(&self.bytes_read);
        inputs.clone().on_progress(move |len| _ = read.fetch_add(len, Relaxed))
    }

    /// Reports all there is to say of one game, and gives it if it is good.
    pub(crate) fn take<T>(&mut self, game: Result<Entry<T>, Error>) -> PyResult<Option<Entry<T>>> {
        self.tick()?;
        match game {
            Ok(entry) => self.repaired(&entry.warnings).map(|()| Some(entry)),
            Err(error) => self.unreadable(&error).map(|_| None),
        }
    }

    /// Reads all of a selection, and hands on the value of each game that is chosen.
    pub(crate) fn read<T>(
        &mut self,
        games: &mut Selection<T>,
        mut add: impl FnMut(T) -> PyResult<()>,
    ) -> PyResult<()> {
        while games.prepare() {
            self.tick()?;
        }
        for game in &mut *games {
            self.take(game)?.and_then(|entry| entry.value).map_or(Ok(()), &mut add)?;
        }
        self.finish(&games.doubts(), games.duplicates())
    }

    /// For when all games have been read.
    pub(crate) fn finish(&mut self, doubts: &[String], duplicates: u64) -> PyResult<()> {
        self.progress(self.bytes_read.load(Relaxed), self.bytes_total)?;
        doubts.iter().try_for_each(|doubt| self.note(with_keywords(doubt)))?;
        if duplicates > 0 {
            self.log(format_args!("duplicates left out: {duplicates}"))?;
        }
        self.count_repairs()
    }

    /// Shows how much has been read, if that is due.
    pub(crate) fn tick(&mut self) -> PyResult<()> {
        match self.is_due() {
            true => self.progress(self.bytes_read.load(Relaxed), self.bytes_total),
            false => Ok(()),
        }
    }

    pub(crate) fn is_due(&self) -> bool {
        self.last_tick.elapsed() >= TICK
    }

    pub(crate) fn progress(&mut self, done: u64, total: Option<u64>) -> PyResult<()> {
        self.last_tick = Instant::now();
        self.call("advance", (done, total))
    }

    pub(crate) fn note(&self, text: impl Display) -> PyResult<()> {
        self.call("note", (text.to_string(),))
    }

    /// For what is worth knowing, but no cause for doubt.
    pub(crate) fn log(&self, text: impl Display) -> PyResult<()> {
        self.call("log", (text.to_string(),))
    }

    pub(crate) fn close(&self) -> PyResult<()> {
        self.call("close", ())
    }

    /// Says whether the error is a new one.
    pub(crate) fn unreadable(&self, error: &Error) -> PyResult<bool> {
        // The first part of such a game has been reported.
        if error.kind() == ErrorKind::RestOfLongGame {
            return Ok(false);
        }
        // Where a file fails, more is lost than the game that it breaks off in.
        let record = error.record().filter(|_| !matches!(error.kind(), ErrorKind::Io(_)));
        self.bad_game(error.message(), error.path(), error.location(), record).map(|()| true)
    }

    pub(crate) fn bad_game(
        &self,
        message: impl Display,
        path: Option<&Path>,
        location: Location,
        record: Option<&Record>,
    ) -> PyResult<()> {
        let Location { line, column, game, .. } = location;
        let path = path.unwrap_or(Path::new("")).as_os_str();
        self.call(
            "bad_game",
            (message.to_string(), path, line, column, game, record.map(Record::text)),
        )
    }

    pub(crate) fn repaired(&mut self, warnings: &[Warning]) -> PyResult<()> {
        for warning in warnings {
            let kind = warning.kind();
            let index = self.repairs.iter().position(|&(seen, _)| seen == kind);
            let index = index.unwrap_or_else(|| {
                self.repairs.push((kind, 0));
                self.repairs.len() - 1
            });
            self.repairs[index].1 += 1;
            if self.all_warnings || self.repairs[index].1 <= GAMES_SHOWN {
                self.call("repair", (warning.to_string(),))?;
            }
        }
        Ok(())
    }

    /// Says how many games had each kind of repair that was not always shown.
    pub(crate) fn count_repairs(&mut self) -> PyResult<()> {
        for (kind, games) in std::mem::take(&mut self.repairs) {
            if games > GAMES_SHOWN && !self.all_warnings {
                let text = format!("{games} games in all: {kind}; all_warnings=True shows each");
                self.call("repair", (text,))?;
            }
        }
        Ok(())
    }

    /// Running Python code also runs the handler of a Ctrl-C that is waiting.
    fn call(&self, method: &str, args: impl for<'py> PyCallArgs<'py>) -> PyResult<()> {
        attach(|py| self.python.call_method1(py, method, args).map(drop))
    }
}
