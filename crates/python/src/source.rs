//! The files of a call, how they are read, and which of their games are chosen.

use std::{
    ffi::OsStr,
    num::NonZeroUsize,
    path::{Path, PathBuf},
    thread,
};

use pyo3::prelude::*;
use tabiya::{
    openings::{Book, Opening},
    pgn::{Inputs, Output},
    select::Filter,
};

use crate::errors::{bad_keyword, value_error};

/// The keywords that are no filters.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Reading {
    add_opening: bool,
    all_warnings: bool,
    encoding: Option<String>,
    jobs: Option<NonZeroUsize>,
    max_depth: Option<usize>,
    max_game_bytes: Option<usize>,
    piece_letters: Option<String>,
    strict: bool,
}

impl Reading {
    fn apply(&self, mut inputs: Inputs) -> PyResult<Inputs> {
        if self.strict {
            inputs = inputs.strict();
        }
        if !self.all_warnings {
            inputs = inputs.fold_warnings();
        }
        if let Some(limit) = self.max_depth {
            inputs = inputs.max_depth(limit);
        }
        if let Some(limit) = self.max_game_bytes {
            inputs = inputs.max_game_bytes(limit);
        }
        if let Some(label) = &self.encoding {
            let encoding = label.parse().map_err(|error| bad_keyword("encoding", label, error))?;
            inputs = inputs.encoding(encoding);
        }
        if let Some(text) = &self.piece_letters {
            let letters =
                text.parse().map_err(|error| bad_keyword("piece_letters", text, error))?;
            inputs = inputs.piece_letters(letters);
        }
        Ok(inputs)
    }
}

pub(crate) fn filter_of(keywords: &[(String, String)]) -> PyResult<Filter> {
    let mut filter = Filter::new();
    for (name, value) in keywords {
        filter = filter.set(name, value).map_err(|advice| bad_keyword(name, value, advice))?;
    }
    filter.validate().map_err(value_error)?;
    Ok(filter)
}

#[pyclass(frozen, from_py_object, module = "tabiya._native")]
#[derive(Clone)]
pub(crate) struct Source {
    pub(crate) inputs: Inputs,
    pub(crate) filter: Filter,
    pub(crate) jobs: NonZeroUsize,
    pub(crate) all_warnings: bool,
}

#[pymethods]
impl Source {
    #[new]
    fn new(
        py: Python<'_>,
        paths: Vec<PathBuf>,
        filters: Vec<(String, String)>,
        reading: Reading,
    ) -> PyResult<Source> {
        let mut filter = filter_of(&filters)?;
        if reading.add_opening {
            filter = filter.amend(Opening::add_tags);
        }
        let inputs = reading.apply(py.detach(|| Inputs::find(paths))?)?;
        let jobs = reading.jobs.or(thread::available_parallelism().ok());
        let jobs = jobs.unwrap_or(NonZeroUsize::MIN);
        Ok(Source { inputs, filter, jobs, all_warnings: reading.all_warnings })
    }

    #[getter]
    fn paths(&self) -> Vec<&OsStr> {
        self.inputs.paths().map(Path::as_os_str).collect()
    }

    /// Whether one of them is an opening book.
    #[getter]
    fn has_book(&self) -> bool {
        self.inputs.paths().any(Book::is_named)
    }

    #[getter]
    fn passed_over(&self) -> usize {
        self.inputs.passed_over()
    }

    #[getter]
    fn bytes(&self) -> Option<u64> {
        self.inputs.bytes()
    }
}

impl Source {
    /// Refuses outputs that do not hold the games, if one is an input or two are one file.
    pub(crate) fn keep_apart(&self, outputs: &[&Path]) -> PyResult<()> {
        let Some((first, others)) = outputs.split_first() else { return Ok(()) };
        if self.inputs.check_outputs(first, false, others).is_ok() {
            return Ok(());
        }
        Err(value_error(match outputs.iter().find(|path| self.inputs.contains(path)) {
            Some(input) => format!("{} is an input, so it is left as it was", input.display()),
            None => "the outputs each need a file of their own".into(),
        }))
    }

    /// Opens such an output.
    pub(crate) fn create(&self, path: &Path) -> PyResult<Output> {
        self.keep_apart(&[path])?;
        Ok(Output::create(path)?.guard(&self.inputs))
    }
}
