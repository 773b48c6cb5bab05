//! A player's report.

use std::path::PathBuf;

use pyo3::prelude::*;
use tabiya::review::{ReportWriter, ReviewedGame};

use crate::{errors::value_error, source::Source, watcher::Watcher};

/// Gives the report as JSON.
#[pyfunction]
pub(crate) fn report(
    py: Python<'_>,
    source: &Source,
    html: Option<PathBuf>,
    puzzles: Option<PathBuf>,
    watcher: Py<PyAny>,
) -> PyResult<String> {
    py.detach(|| {
        let mut watcher = Watcher::new(watcher, source);
        let create = |path: Option<PathBuf>| path.map(|path| source.create(&path)).transpose();
        let mut writer = ReportWriter::new(create(html)?, create(puzzles)?)?;
        let inputs = watcher.follow(&source.inputs);
        let mut games =
            ReviewedGame::select(&inputs, &source.filter, source.jobs).map_err(value_error)?;
        watcher.read(&mut games, |game| Ok(writer.add(game.as_ref())?))?;
        games.one_person_each().map_err(value_error)?;

        let (report, notes) = writer.finish()?;
        notes.iter().try_for_each(|note| watcher.note(note))?;
        match (report.total.games, report.unscored) {
            (0, 0) => Err(value_error("no game was chosen")),
            (0, _) => Err(value_error("no chosen game has scores; review() gives them some")),
            _ => Ok(report.to_json()),
        }
    })
}
