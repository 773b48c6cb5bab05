//! The page of reviewed games.

use std::io::{self, Write};

use tabiya_pages::Document;

use super::data;
use crate::{Report, ReviewedGame};

/// Writes one HTML file in which to step through reviewed games, play their better lines and
/// practise their mistakes. It needs no network, and no game is kept in memory.
///
/// ```
/// use tabiya_review::{Page, ReviewedGame};
///
/// let game = ReviewedGame::from_evals("1. f3 {[%eval -0.6]} *".parse()?).unwrap();
/// let mut page = Page::new(Vec::new())?;
/// page.add(&game)?;
/// assert!(page.finish(None)?.ends_with(b"</html>\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Page<W> {
    document: Document<W>,
}

impl<W: Write> Page<W> {
    /// Writes the start of the page.
    ///
    /// # Errors
    /// If writing fails.
    pub fn new(out: W) -> io::Result<Page<W>> {
        Ok(Page { document: Document::review(out)? })
    }

    /// Writes a game.
    ///
    /// # Errors
    /// If writing fails.
    pub fn add(&mut self, game: &ReviewedGame) -> io::Result<()> {
        self.document.data("game", &data::to_json(game))
    }

    /// Makes the page open on its report, and not on its first game.
    #[cfg(feature = "batch")]
    pub(crate) fn open_on_report(&mut self) -> io::Result<()> {
        self.document.data("start", "\"report\"")
    }

    /// Ends the page, and gives back its writer. A player's report is shown with charts. It must be
    /// of the page's games in their order, and may go on to further games.
    ///
    /// # Errors
    /// If writing fails.
    pub fn finish(mut self, report: Option<&Report>) -> io::Result<W> {
        if let Some(report) = report {
            self.document.data("report", &report.to_json())?;
        }
        self.document.finish()
    }
}
