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
    RecordBatch, RecordBatchIterator, RecordBatchReader, ffi::FFI_ArrowSchema,
    ffi_stream::FFI_ArrowArrayStream,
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
        unique_positions: bool,
    ) -> Table {
        let per = if per_move { Per::Move } else { Per::Game };
        let table = if per_move && columns.is_empty() {
            export::Table::with_columns(per, Per::move_columns(source.inputs.paths().len() > 1))
        } else {
            export::Table::with_columns(per, columns)
        };
        let table =
            table.max_plies(max_plies.unwrap_or(usize::MAX)).unique_positions(unique_positions);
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

    /// The same rows with at least these columns, and without the cost of the others.
    fn project(&self, names: Vec<String>) -> Table {
        Table { table: self.table.project(&names), ..self.clone() }
    }

    /// Reads the chosen games only to tell the watcher of the bad ones. A pipe is left unread.
    fn check(&self, py: Python<'_>, watcher: Py<PyAny>) -> PyResult<()> {
        let Source { inputs, filter, jobs, .. } = &self.source;
        if inputs.bytes().is_none() {
            return Ok(());
        }
        py.detach(|| {
            let mut watcher = Watcher::new(watcher, &self.source);
            let games = filter.select(&watcher.follow(inputs), *jobs, |_| ());
            watcher.read(&mut games.map_err(value_error)?, Ok)
        })
    }

    fn stream<'py>(&self, py: Python<'py>, watcher: Py<PyAny>) -> PyResult<Bound<'py, PyCapsule>> {
        capsule(py, self.open(watcher))
    }

    /// No rows, and so only the columns' types.
    fn empty(&self) -> Batch {
        Batch(RecordBatch::new_empty(self.table.schema()))
    }

    fn batches(&self, watcher: Py<PyAny>) -> Batches {
        Batches(Mutex::new(self.open(watcher)))
    }
}

impl Table {
    fn open(&self, watcher: Py<PyAny>) -> Stream {
        let watcher = Watcher::new(watcher, &self.source);
        let reading = Reading { table: self.clone(), watcher, games: None, end: None };
        Stream {
            table: self.table.clone(),
            reading: Arc::new(Mutex::new(reading)),
            slice: Box::new(iter::empty()),
            is_over: false,
        }
    }
}

fn capsule(
    py: Python<'_>,
    reader: impl RecordBatchReader + Send + 'static,
) -> PyResult<Bound<'_, PyCapsule>> {
    let stream = FFI_ArrowArrayStream::new(Box::new(reader));
    PyCapsule::new_with_value(py, stream, c"arrow_array_stream")
}

/// A table's batches as an iterator of Python's, through which an exception keeps its type.
#[pyclass(frozen, module = "tabiya._native")]
pub(crate) struct Batches(Mutex<Stream>);

#[pymethods]
impl Batches {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Batch>> {
        py.detach(|| {
            let mut stream = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            Ok(if stream.is_over { None } else { stream.next_batch()?.map(Batch) })
        })
    }
}

#[pyclass(frozen, module = "tabiya._native")]
pub(crate) struct Batch(RecordBatch);

#[pymethods]
impl Batch {
    #[pyo3(signature = (requested_schema = None))]
    fn __arrow_c_stream__<'py>(
        &self,
        py: Python<'py>,
        requested_schema: Option<Py<PyAny>>,
    ) -> PyResult<Bound<'py, PyCapsule>> {
        drop(requested_schema);
        capsule(py, RecordBatchIterator::new([Ok(self.0.clone())], self.0.schema()))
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
        table.select(&inputs, &source.filter, source.jobs).map_err(value_error)
    }

    /// `None` at the deadline too, and then `end` is not set.
    fn next_rows(&mut self, deadline: Instant) -> PyResult<Option<Rows>> {
        let games = match &mut self.games {
            Some(games) => games,
            None => self.games.insert(self.start()?),
        };
        while Instant::now() < deadline {
            if games.prepare() {
                self.watcher.tick()?;
                continue;
            }
            let Some(game) = games.next() else {
                self.watcher.finish(&games.doubts(), games.duplicates())?;
                games.one_person_each().or_else(|unclear| self.watcher.note(unclear))?;
                for name in self.table.table.missing_tags().filter(|_| games.games_chosen() > 0) {
                    let text = format!("no game had the tag {name:?}, so that column is empty");
                    self.watcher.note(text)?;
                }
                self.end = Some(Ok(()));
                break;
            };
            if let Some(rows) = self.watcher.take(game)?.and_then(|it| self.table.table.chosen(it))
            {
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
            // A reader that starts again would else take this for a table with no rows.
            let why = "this stream has been read; use the table again, or its lazy()";
            return Some(Err(ArrowError::ExternalError(why.into())));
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
