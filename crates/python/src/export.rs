//! The chosen games in another form.

use std::{io, num::NonZeroU64, path::PathBuf};

use pyo3::prelude::*;
use tabiya::export::{Export, Notation, Per, Split, Step};

use crate::{
    errors::{self, bad_keyword},
    source::Source,
    watcher::Watcher,
};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Settings {
    output: PathBuf,
    to: Option<String>,
    rejects: Option<PathBuf>,
    max_plies: Option<usize>,
    is_uci: bool,
    per_move: Option<bool>,
    columns: Vec<String>,
    no_formula_guard: bool,
    unique_positions: bool,
    labels: bool,
    last_position: bool,
    split_by: Option<String>,
    split_every: Option<NonZeroU64>,
    overwrite: bool,
    seven_tag_roster: bool,
    line_width: Option<usize>,
    no_comments: bool,
    no_variations: bool,
    no_nags: bool,
}

impl Settings {
    fn into_export(self, source: &Source) -> PyResult<Export> {
        let mut export = Export::default();
        if let Some(name) = &self.to {
            export.to = Some(name.parse().map_err(|error| bad_keyword("to", name, error))?);
        }
        export.output = Some(self.output);
        export.rejects = self.rejects;
        export.jobs = Some(source.jobs);
        export.max_plies = self.max_plies;
        export.notation = if self.is_uci { Notation::Uci } else { Notation::San };
        export.per = self.per_move.map(|per_move| if per_move { Per::Move } else { Per::Game });
        export.columns = self.columns;
        export.no_formula_guard = self.no_formula_guard;
        export.unique_positions = self.unique_positions;
        export.labels = self.labels;
        export.last_position = self.last_position;
        export.split = self.split_by.map(Split::ByTag).or(self.split_every.map(Split::Every));
        export.overwrite = self.overwrite;
        export.seven_tag_roster = self.seven_tag_roster;
        export.line_width = self.line_width;
        export.no_comments = self.no_comments;
        export.no_variations = self.no_variations;
        export.no_nags = self.no_nags;
        Ok(export)
    }
}

#[derive(Default, IntoPyObject)]
pub(crate) struct Counts {
    games: u64,
    chosen: u64,
    duplicates: u64,
    unreadable: u64,
    files: usize,
}

#[pyfunction]
pub(crate) fn export(
    py: Python<'_>,
    source: &Source,
    settings: Settings,
    watcher: Py<PyAny>,
) -> PyResult<Counts> {
    py.detach(|| {
        let mut watcher = Watcher::new(watcher, source);
        let inputs = watcher.follow(&source.inputs);
        let run = settings.into_export(source)?.start(&inputs, &source.filter, io::stdout());
        let (mut run, mut counts) = (run.map_err(errors::of_export)?, Counts::default());
        while let Some(step) = run.step().map_err(errors::of_export)? {
            watcher.tick()?;
            match step {
                Step::Game(warnings) => watcher.repaired(&warnings)?,
                Step::BadGame(error) => counts.unreadable += u64::from(watcher.unreadable(&error)?),
                _ => {}
            }
        }
        let games = run.selection();
        watcher.finish(&run.doubts(), games.duplicates())?;
        counts.games = games.games_read();
        counts.chosen = games.games_chosen();
        counts.duplicates = games.duplicates();

        let split = run.finish().map_err(errors::of_export)?;
        counts.files = split.map_or(1, |split| split.written);
        if let Some(others) = split.map(|split| split.others).filter(|&others| others > 0) {
            watcher.note(format_args!(
                "the folder also holds {others} such files not from this run"
            ))?;
        }
        Ok(counts)
    })
}
