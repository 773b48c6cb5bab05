//! The page of reviewed games.

use std::io::{self, Write};

use super::{
    data,
    frame::{Frame, data_element},
};
use crate::{Report, ReviewedGame};

const FRAME: Frame = Frame {
    title: "Game review",
    body: include_str!("review/body.html"),
    styles: &[
        include_str!("review/library.css"),
        include_str!("review/game.css"),
        include_str!("review/report.css"),
        include_str!("review/layout.css"),
    ],
    scripts: &[
        include_str!("review/data.js"),
        include_str!("review/words.js"),
        include_str!("review/steps.js"),
        include_str!("review/stage.js"),
        include_str!("review/verdict.js"),
        include_str!("review/graph.js"),
        include_str!("review/moves.js"),
        include_str!("review/library.js"),
        include_str!("review/report.js"),
        include_str!("review/practice.js"),
        include_str!("review/address.js"),
        include_str!("review/view.js"),
        include_str!("review/main.js"),
    ],
};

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
    out: W,
}

impl<W: Write> Page<W> {
    /// Writes the start of the page.
    ///
    /// # Errors
    /// If writing fails.
    pub fn new(mut out: W) -> io::Result<Page<W>> {
        out.write_all(FRAME.head().as_bytes())?;
        Ok(Page { out })
    }

    /// Writes a game.
    ///
    /// # Errors
    /// If writing fails.
    pub fn add(&mut self, game: &ReviewedGame) -> io::Result<()> {
        self.out.write_all(data_element("game", &data::to_json(game)).as_bytes())
    }

    /// Makes the page open on its report, and not on its first game.
    #[cfg(feature = "batch")]
    pub(crate) fn open_on_report(&mut self) -> io::Result<()> {
        self.out.write_all(data_element("start", "\"report\"").as_bytes())
    }

    /// Ends the page, and gives back its writer. A player's report is shown with charts. It must be
    /// of the page's games in their order, and may go on to further games.
    ///
    /// # Errors
    /// If writing fails.
    pub fn finish(mut self, report: Option<&Report>) -> io::Result<W> {
        if let Some(report) = report {
            self.out.write_all(data_element("report", &report.to_json()).as_bytes())?;
        }
        self.out.write_all(FRAME.tail().as_bytes())?;
        Ok(self.out)
    }
}
