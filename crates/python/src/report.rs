//! A player's report.

use std::path::PathBuf;

use pyo3::prelude::*;
use tabiya::review::{Page, Reporter, ReviewedGame};

use crate::{errors::value_error, source::Source, watcher::Watcher};

/// A browser opens this many in a second or two. The report on the page is still of all games.
const MOST_ON_PAGE: u64 = 2000;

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
        let mut page = create(html)?.map(Page::new).transpose()?;
        let mut puzzles = create(puzzles)?;

        let inputs = watcher.follow(&source.inputs);
        let mut games =
            ReviewedGame::select(&inputs, &source.filter, source.jobs).map_err(value_error)?;
        let mut reporter = Reporter::new();
        let (mut scored, mut puzzles_written) = (0, 0);
        for game in &mut games {
            let Some(game) = watcher.take(game)? else { continue };
            let Some(game) = game else {
                reporter.add_unscored();
                continue;
            };
            reporter.add(&game);
            scored += 1;
            if let Some(page) = page.as_mut().filter(|_| scored <= MOST_ON_PAGE) {
                page.add(&game)?;
            }
            if let Some(output) = &mut puzzles {
                for puzzle in game.puzzles() {
                    output.write_game(puzzle.to_string())?;
                    puzzles_written += 1;
                }
            }
        }
        watcher.finish_reading(&games)?;

        let report = reporter.report();
        match (report.total.games, report.unscored) {
            (0, 0) => return Err(value_error("no game was chosen")),
            (0, _) => {
                return Err(value_error("no chosen game has scores; review() gives them some"));
            }
            _ => {}
        }
        if let Some(mut page) = page {
            page.open_on_report()?;
            page.finish(Some(&report))?.finish()?;
            if scored > MOST_ON_PAGE {
                watcher.note(format_args!(
                    "only the first {MOST_ON_PAGE} games can be opened in the page"
                ))?;
            }
        }
        match puzzles {
            Some(_) if puzzles_written == 0 => watcher.note("there is no puzzle to write")?,
            Some(output) => output.finish()?,
            None => {}
        }
        Ok(report.to_json())
    })
}
