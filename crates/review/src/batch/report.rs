//! A player's report together with the files that go with it.

use std::io;

use tabiya_pgn::Output;

use super::Note;
use crate::{Page, Report, Reporter, ReviewedGame};

/// A browser opens this many in a few seconds.
const MOST_ON_PAGE: u64 = 2000;

/// A [`Reporter`] that also writes the page and the puzzles, as `tabiya report` does.
///
/// The page has the first 2,000 games, and the report of all. With no game to report, neither file
/// is touched. Both are finished even if one is a pipe whose reader leaves.
///
/// ```no_run
/// use tabiya_review::{ReportWriter, ReviewedGame, pgn::{Inputs, Output}, select::Filter};
///
/// let (inputs, filter) = (Inputs::find(["reviewed.pgn"])?, Filter::new().player("Ada"));
/// let mut writer = ReportWriter::new(Some(Output::create("ada.html")?), None)?;
/// for entry in ReviewedGame::select(&inputs, &filter, std::thread::available_parallelism()?)? {
///     if let Some(game) = entry?.value {
///         writer.add(game.as_ref())?;
///     }
/// }
/// let (report, notes) = writer.finish()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct ReportWriter {
    reporter: Reporter,
    page: Option<Page<Output>>,
    puzzles: Option<Output>,
    games: u64,
    puzzles_written: u64,
}

impl ReportWriter {
    /// Starts the files that are given.
    ///
    /// # Errors
    /// If writing fails.
    pub fn new(page: Option<Output>, puzzles: Option<Output>) -> io::Result<ReportWriter> {
        Ok(ReportWriter {
            reporter: Reporter::new(),
            page: page.map(|page| Page::new(page.ignore_closed_pipe())).transpose()?,
            puzzles: puzzles.map(Output::ignore_closed_pipe),
            games: 0,
            puzzles_written: 0,
        })
    }

    /// Takes one of the player's games. `None` is one that has no scores.
    ///
    /// # Errors
    /// If writing fails.
    pub fn add(&mut self, game: Option<&ReviewedGame>) -> io::Result<()> {
        let Some(game) = game else {
            self.reporter.add_unscored();
            return Ok(());
        };
        self.reporter.add(game);
        self.games += 1;
        if let Some(page) = self.page.as_mut().filter(|_| self.games <= MOST_ON_PAGE) {
            page.add(game)?;
        }
        if let Some(output) = &mut self.puzzles {
            for puzzle in game.puzzles() {
                output.write_game(puzzle.to_string())?;
                self.puzzles_written += 1;
            }
        }
        Ok(())
    }

    /// How many puzzles it has made so far.
    pub fn puzzles(&self) -> u64 {
        self.puzzles_written
    }

    /// Puts the files in place, and gives the report and what the user should know of them.
    ///
    /// # Errors
    /// If writing fails.
    pub fn finish(self) -> io::Result<(Report, Vec<Note>)> {
        let report = self.reporter.report();
        let mut notes = Vec::new();
        if self.games == 0 {
            return Ok((report, notes));
        }
        if let Some(mut page) = self.page {
            page.open_on_report()?;
            page.finish(Some(&report))?.finish()?;
            notes.extend((self.games > MOST_ON_PAGE).then_some(Note::PageFull(MOST_ON_PAGE)));
        }
        if let Some(output) = self.puzzles {
            let mistakes = report.total.mistakes + report.total.blunders;
            if mistakes > self.puzzles_written {
                notes.push(Note::Unsolved(mistakes - self.puzzles_written));
            }
            match output.target() {
                Some(old) if self.puzzles_written == 0 && old.exists() => {
                    notes.push(Note::NoPuzzles(old.into()));
                }
                _ => output.finish()?,
            }
        }
        Ok((report, notes))
    }
}
