//! A table as a stream of Arrow's C interface.

use std::{
    iter,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use arrow_array::{
    RecordBatch, RecordBatchReader, ffi::FFI_ArrowSchema, ffi_stream::FFI_ArrowArrayStream,
};
use pyo3::{exceptions::PyKeyboardInterrupt, prelude::*, types::PyCapsule};
use tabiya::{
    export::{
        self, Per, Rows,
        arrow_schema::{ArrowError, SchemaRef},
    },
    select::Selection,
};

use crate::{errors::value_error, source::Source, watcher::Watcher};

/// The longest that a reader waits for a batch, however rare the chosen games are. One that reads
/// on a thread of its own can only be interrupted between batches.
const SLICE: Duration = Duration::from_millis(500);

#[pyclass(frozen, module = "tabiya._native")]
#[derive(Clone)]
pub(crate) struct Table {
    source: Source,
    table: export::Table,
    was_read: Arc<AtomicBool>,
}

#[pymethods]
impl Table {
    #[new]
    fn new(
        source: &Source,
        per_move: bool,
        columns: Vec<String>,
        max_plies: Option<usize>,
    ) -> Table {
        let per = if per_move { Per::Move } else { Per::Game };
        let table = if per_move && columns.is_empty() {
            export::Table::with_columns(per, Per::move_columns(source.inputs.paths().len() > 1))
        } else {
            export::Table::with_columns(per, columns)
        };
        let table = table.max_plies(max_plies.unwrap_or(usize::MAX));
        Table { source: source.clone(), table, was_read: Arc::default() }
    }

    #[getter]
    fn columns(&self) -> Vec<String> {
        self.table.schema().fields().iter().map(|field| field.name().clone()).collect()
    }

    fn schema<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyCapsule>> {
        let schema = FFI_ArrowSchema::try_from(&*self.table.schema()).map_err(value_error)?;
        PyCapsule::new_with_value(py, schema, c"arrow_schema")
    }

    fn stream<'py>(&self, py: Python<'py>, watcher: Py<PyAny>) -> PyResult<Bound<'py, PyCapsule>> {
        let watcher = Watcher::new(watcher, &self.source);
        let reading = Reading { table: self.clone(), watcher, games: None, end: None };
        let stream = Stream {
            table: self.table.clone(),
            reading: Arc::new(Mutex::new(reading)),
            slice: Box::new(iter::empty()),
            is_over: false,
        };
        let stream = FFI_ArrowArrayStream::new(Box::new(stream));
        PyCapsule::new_with_value(py, stream, c"arrow_array_stream")
    }
}

/// One pass through the games.
struct Reading {
    table: Table,
    watcher: Watcher,
    /// Readers ask for streams only to see their schema, so this starts with the first batch.
    games: Option<Selection<Rows>>,
    end: Option<PyResult<()>>,
}

impl Reading {
    fn start(&self) -> PyResult<Selection<Rows>> {
        let Table { source, table, was_read } = self.table.clone();
        if was_read.swap(true, Relaxed) && source.inputs.bytes().is_none() {
            return Err(value_error("an input is a pipe, which cannot be read again, or is gone"));
        }
        let inputs = self.watcher.follow(&source.inputs);
        let games = source.filter.select_and_replay(&inputs, source.jobs, move |it| table.rows(it));
        games.map_err(value_error)
    }

    /// `None` at the deadline too, and then `end` is not set.
    fn next_rows(&mut self, deadline: Instant) -> PyResult<Option<Rows>> {
        let games = match &mut self.games {
            Some(games) => games,
            None => self.games.insert(self.start()?),
        };
        while Instant::now() < deadline {
            let Some(game) = games.next() else {
                self.watcher.finish_reading(games)?;
                for name in self.table.table.missing_tags().filter(|_| games.games_chosen() > 0) {
                    let text = format!("no game had the tag {name:?}, so that column is empty");
                    self.watcher.note(text)?;
                }
                self.end = Some(Ok(()));
                break;
            };
            if let Some(rows) = self.watcher.take(game)? {
                return Ok(Some(rows));
            }
        }
        Ok(None)
    }
}

fn lock(reading: &Mutex<Reading>) -> MutexGuard<'_, Reading> {
    reading.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Stream {
    table: export::Table,
    reading: Arc<Mutex<Reading>>,
    /// The batches of the games that are read in one [`SLICE`] of time.
    slice: Box<dyn Iterator<Item = RecordBatch> + Send>,
    is_over: bool,
}

impl Stream {
    fn next_batch(&mut self) -> PyResult<Option<RecordBatch>> {
        let mut batch = self.slice.next();
        if batch.is_none() && lock(&self.reading).end.is_none() {
            self.start_slice();
            batch = self.slice.next();
        }
        let mut reading = lock(&self.reading);
        match reading.end.take_if(|end| end.is_err() || batch.is_none()) {
            None => Ok(batch.or_else(|| Some(RecordBatch::new_empty(self.table.schema())))),
            Some(end) => {
                self.is_over = true;
                reading.games = None;
                end.and(reading.watcher.close()).map(|()| None)
            }
        }
    }

    fn start_slice(&mut self) {
        let shared = Arc::clone(&self.reading);
        let deadline = Instant::now() + SLICE;
        let rows = iter::from_fn(move || {
            let mut reading = lock(&shared);
            reading.next_rows(deadline).unwrap_or_else(|error| {
                reading.end = Some(Err(error));
                None
            })
        });
        self.slice = Box::new(self.table.batches(rows));
    }
}

impl Iterator for Stream {
    type Item = Result<RecordBatch, ArrowError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_over {
            return None;
        }
        // Some readers hold the GIL here and some do not, so it is taken in order to release it.
        let batch = Python::try_attach(|py| match py.detach(|| self.next_batch()) {
            Ok(batch) => Ok(batch),
            Err(error) => end_with(py, error).map(|()| None),
        });
        let batch = batch.unwrap_or_else(|| Err("Python is exiting".into()));
        batch.map_err(|text| ArrowError::ExternalError(text.into())).transpose()
    }
}

impl RecordBatchReader for Stream {
    fn schema(&self) -> SchemaRef {
        self.table.schema()
    }
}

/// The interface carries an error only as a C string, which a reader raises as an error of its own.
/// `except Exception` would swallow a Ctrl-C in that form. So there the stream just ends, and Python
/// raises the interrupt anew before anyone can use the rows so far.
fn end_with(py: Python<'_>, error: PyErr) -> Result<(), String> {
    let text = error.to_string().replace('\0', " ");
    let is_interrupt = error.is_instance_of::<PyKeyboardInterrupt>(py);
    // Dropping its traceback can run a `__del__`, in which a new interrupt would be lost.
    drop(error);
    if is_interrupt && interrupt_again(py).unwrap_or(false) { Ok(()) } else { Err(text) }
}

/// Does so only if the interrupt is sure to be raised, and on this thread.
fn interrupt_again(py: Python<'_>) -> PyResult<bool> {
    let (signal, threading) = (py.import("signal")?, py.import("threading")?);
    let handler = signal.call_method1("getsignal", (signal.getattr("SIGINT")?,))?;
    let thread = threading.call_method0("current_thread")?;
    let is_sure = handler.is(signal.getattr("default_int_handler")?)
        && thread.is(threading.call_method0("main_thread")?);
    if is_sure {
        py.import("_thread")?.call_method0("interrupt_main")?;
    }
    Ok(is_sure)
}
