//! A player's report.

use std::path::{Path, PathBuf};

use pyo3::prelude::*;
use tabiya::{
    openings::Repertoire,
    review::{Phase, PuzzleChoice, ReportWriter, ReviewedGame},
    shakmaty::Color,
    tactics::Theme,
};

use crate::{
    errors::{bad_keyword, value_error},
    source::Source,
    watcher::Watcher,
};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Settings {
    html: Option<PathBuf>,
    puzzles: Option<PathBuf>,
    theme: Vec<String>,
    allowed: Vec<String>,
    phase: Vec<String>,
    count: Option<usize>,
    /// Each is read alone, since one may be for White and another for Black.
    repertoire: Vec<Source>,
    repertoire_for: Option<String>,
}

impl Settings {
    fn puzzle_choice(&self) -> PyResult<PuzzleChoice> {
        let themes = |keyword: &str, names: &[String]| -> PyResult<Vec<Theme>> {
            let named = |name: &String| {
                Theme::all_named(name).map_err(|why| bad_keyword(keyword, name, why))
            };
            Ok(names.iter().map(named).collect::<PyResult<Vec<_>>>()?.concat())
        };
        let phase = |name: &String| {
            let phase = Phase::ALL.into_iter().find(|phase| phase.as_str() == name);
            phase.ok_or_else(|| bad_keyword("phase", name, "write opening, middlegame or endgame"))
        };
        let choice = PuzzleChoice::new()
            .themes(themes("theme", &self.theme)?)
            .allowed(themes("allowed", &self.allowed)?)
            .phases(self.phase.iter().map(phase).collect::<PyResult<Vec<_>>>()?);
        Ok(self.count.into_iter().fold(choice, PuzzleChoice::count))
    }

    fn repertoire(&self) -> PyResult<Option<Repertoire>> {
        let colors = match self.repertoire_for.as_deref() {
            None => None,
            Some("white") => Some(&[Color::White][..]),
            Some("black") => Some(&[Color::Black][..]),
            Some("both") => Some(&Color::ALL[..]),
            Some(other) => {
                return Err(bad_keyword("repertoire_for", other, "write white, black or both"));
            }
        };
        let mut whole = None;
        for file in &self.repertoire {
            let part = Repertoire::open(&file.inputs, colors);
            let part =
                part.map_err(|why| value_error(format!("cannot use the repertoire: {why}")))?;
            whole.get_or_insert_with(Repertoire::default).merge(&part);
        }
        Ok(whole)
    }

    fn writer(&self, source: &Source) -> PyResult<ReportWriter> {
        let (html, puzzles) = (self.html.as_deref(), self.puzzles.as_deref());
        let outputs: Vec<&Path> = html.into_iter().chain(puzzles).collect();
        self.repertoire.iter().chain([source]).try_for_each(|it| it.keep_apart(&outputs))?;
        let (choice, repertoire) = (self.puzzle_choice()?, self.repertoire()?);
        let create = |path: Option<&Path>| path.map(|path| source.create(path)).transpose();
        let writer = ReportWriter::new(create(html)?, create(puzzles)?)?.choose_puzzles(choice);
        Ok(repertoire.into_iter().fold(writer, ReportWriter::repertoire))
    }
}

/// Gives the report as JSON.
#[pyfunction]
pub(crate) fn report(
    py: Python<'_>,
    source: &Source,
    settings: Settings,
    watcher: Py<PyAny>,
) -> PyResult<String> {
    py.detach(|| {
        let mut watcher = Watcher::new(watcher, source);
        let mut writer = settings.writer(source)?;
        let inputs = watcher.follow(&source.inputs);
        let mut games =
            ReviewedGame::select(&inputs, &source.filter, source.jobs).map_err(value_error)?;
        watcher.read(&mut games, |game| Ok(writer.add(game.as_ref())?))?;
        games.one_person_each().map_err(value_error)?;

        let (report, notes) = writer.finish()?;
        if report.total.games == 0 {
            return Err(value_error("no game was chosen"));
        }
        notes.iter().try_for_each(|note| watcher.note(note))?;
        Ok(report.to_json())
    })
}
