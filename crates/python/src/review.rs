//! A review of many games.

use std::{ffi::OsString, ops::ControlFlow, path::PathBuf, time::Duration};

use pyo3::prelude::*;
use tabiya::{
    analysis::Tablebases,
    client::{Launcher, Limit},
    export::Form,
    pgn::Output,
    review::{Batch, Event, Note, Totals},
};

use crate::{
    errors::{self, value_error},
    source::Source,
    watcher::Watcher,
};

#[pyclass(frozen, module = "tabiya._native")]
pub(crate) struct Engine(Launcher);

#[pymethods]
impl Engine {
    #[new]
    fn new(
        name: Option<OsString>,
        args: Vec<OsString>,
        dir: Option<PathBuf>,
        options: Vec<(String, String)>,
    ) -> PyResult<Engine> {
        let engine = Launcher::choose_in(name.as_deref(), dir.as_deref(), tabiya::engine::run);
        let engine = engine.map_err(errors::of_engine)?.args(args);
        let engine =
            options.iter().fold(engine, |engine, (name, value)| engine.option(name, value));
        Ok(Engine(engine))
    }

    #[getter]
    fn is_builtin(&self) -> bool {
        self.0.get_program().is_none()
    }

    /// Starts the engine, to hear what it calls itself.
    fn ask_name(&self, py: Python<'_>) -> PyResult<String> {
        let name = py.detach(|| self.0.start().wait().map(|client| client.name().to_owned()));
        name.map_err(errors::of_engine)
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Settings {
    nodes: Option<u64>,
    depth: Option<u32>,
    time: Option<f64>,
    json: bool,
    html: Option<PathBuf>,
    syzygy: Option<PathBuf>,
    skip_reviewed: bool,
    start_over: bool,
}

impl Settings {
    fn batch(&self, source: &Source, engine: Option<&Engine>) -> PyResult<Batch> {
        let mut batch = engine
            .map_or_else(Batch::from_evals, |engine| Batch::new(engine.0.clone()))
            .filter(source.filter.clone())
            .jobs(source.jobs);
        if self.json {
            batch = batch.json();
        }
        if self.skip_reviewed {
            batch = batch.skip_reviewed();
        }
        if self.start_over {
            batch = batch.start_over();
        }
        let time = self.time.map(Duration::try_from_secs_f64).transpose().map_err(value_error)?;
        let limit = self.nodes.map(Limit::Nodes).or(self.depth.map(Limit::Depth));
        if let Some(limit) = limit.or(time.map(Limit::Time)) {
            batch = batch.limit(limit);
        }
        if let Some(folder) = &self.syzygy {
            batch = batch.syzygy(Tablebases::open(folder).map_err(value_error)?);
        }
        if let Some(path) = &self.html {
            batch = batch.html(source.create(path)?);
        }
        Ok(batch)
    }
}

/// Gives the totals as JSON.
#[pyfunction]
pub(crate) fn review(
    py: Python<'_>,
    source: &Source,
    output: PathBuf,
    engine: Option<&Engine>,
    settings: Settings,
    watcher: Py<PyAny>,
) -> PyResult<String> {
    py.detach(|| {
        let mut watcher = Watcher::new(watcher, source);
        let json = settings.json || Form::of_path(&output) == Some(Form::Jsonl);
        let others: Vec<_> = settings.html.as_deref().into_iter().collect();
        let clash = source.inputs.check_outputs(&output, !json, &others);
        clash.map_err(|clash| value_error(errors::with_keywords(clash)))?;
        Form::misnamed(&output).map_or(Ok(()), |it| watcher.note(errors::with_keywords(it)))?;
        let batch = Settings { json, ..settings }.batch(source, engine)?;
        let mut progress = (0, None);
        let mut raised = Ok(());
        let totals = batch.run(&source.inputs, Output::create(output)?, |event| {
            if let Event::Progress { judged, passed, total, .. } = event {
                progress = (judged + passed, total);
            }
            if raised.is_ok() {
                raised = tell(&mut watcher, event, progress);
            }
            if raised.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        raised?;
        let totals = totals.map_err(errors::of_batch)?;
        watcher.progress(progress.0, progress.1)?;
        watcher.count_repairs()?;
        if totals.has_more_players() {
            watcher.log("there are too many players for the totals to list them all")?;
        }
        Ok(to_json(&totals))
    })
}

fn tell(
    watcher: &mut Watcher,
    event: Event<'_>,
    (done, total): (u64, Option<u64>),
) -> PyResult<()> {
    match event {
        Event::Progress { .. } if watcher.is_due() => watcher.progress(done, total),
        Event::Failed { record, cause, .. } => {
            let message = format_args!("not reviewed: {cause}");
            watcher.bad_game(message, record.path(), record.location(), Some(record))
        }
        Event::Restarted { record, cause, .. } => {
            let game = record.location().game;
            watcher.note(format_args!("game {game}: starting the engine again: {cause}"))
        }
        Event::Unreadable(error) => watcher.unreadable(error).map(drop),
        Event::Warnings(warnings) => watcher.repaired(warnings),
        Event::Note(note @ (Note::Resuming(_) | Note::Kept { .. } | Note::Duplicates(_))) => {
            watcher.log(note)
        }
        Event::Note(note @ (Note::OtherSettings(_) | Note::Unused { .. })) => {
            watcher.note(format_args!("{note}; start_over=True drops it"))
        }
        Event::Note(note) => watcher.note(errors::with_keywords(note)),
        _ => Ok(()),
    }
}

fn to_json(totals: &Totals) -> String {
    let json = serde_json::json!({
        "reviewed": totals.reviewed,
        "skipped": totals.skipped,
        "failed": totals.failed,
        "unreadable": totals.unreadable,
        "players": totals.players(),
    });
    json.to_string()
}
