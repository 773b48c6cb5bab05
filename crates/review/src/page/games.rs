//! The page of games.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use shakmaty::{ByColor, Color};
use tabiya_pages::Document;
use tabiya_pgn::Game;
use tabiya_tactics::Theme;

use super::{detail::Detail, drills, entry::Entry};
use crate::{GameContext, Report, Review, ReviewedGame, json};

/// Games pack better together, and the script unpacks a whole block to open one.
const GAMES_PER_BLOCK: usize = 10;

/// Writes one HTML file in which to step through games, see why a move was bad and practise the
/// mistakes. It needs no network, and keeps at most ten games in memory.
///
/// ```
/// use tabiya_review::{Page, ReviewedGame};
///
/// let game = ReviewedGame::from_evals("1. f3 {[%eval -0.6]} *".parse()?).unwrap();
/// let mut page = Page::new(Vec::new())?;
/// page.add(&game)?;
/// page.add_hit("1. d4 d5 2. c4 e6 *".parse()?, 2, 3)?;
/// assert!(page.finish(None)?.ends_with(b"</html>\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Page<W> {
    document: Document<W>,
    /// The JSON of the details that are yet to be written.
    block: Vec<String>,
    blocks_written: usize,
}

impl<W: Write> Page<W> {
    /// Writes the start of the page.
    ///
    /// # Errors
    /// If writing fails.
    pub fn new(out: W) -> io::Result<Page<W>> {
        let mut document = Document::review(out)?;
        document.data("themes", &json::to_string(&ThemeWords))?;
        Ok(Page { document, block: Vec::new(), blocks_written: 0 })
    }

    /// Writes a game with its review.
    ///
    /// # Errors
    /// If writing fails.
    pub fn add(&mut self, game: &ReviewedGame) -> io::Result<()> {
        self.write_reviewed(game, None)
    }

    /// Writes a game that has no review. `number` is its number in its file, and `sides` are the
    /// player's, as for [`ReviewedGame::with_focus`].
    ///
    /// # Errors
    /// If writing fails.
    pub fn add_unscored(
        &mut self,
        game: &Game,
        number: u64,
        sides: impl IntoIterator<Item = Color>,
    ) -> io::Result<()> {
        let mut focus = ByColor::default();
        sides.into_iter().for_each(|side| focus[side] = true);
        self.write_unscored(game, number, focus, None)
    }

    /// Writes a game that a search has found, and that opens after `ply` moves. If it has scores,
    /// it is judged by them.
    ///
    /// # Errors
    /// If writing fails.
    pub fn add_hit(&mut self, game: Game, number: u64, ply: usize) -> io::Result<()> {
        let hit = Some(ply).filter(|&ply| ply > 0);
        match Review::from_evals(&game) {
            Some(review) => {
                let game = ReviewedGame::new(game, review).map_err(io::Error::other)?;
                self.write_reviewed(&game.with_number(number), hit)
            }
            None => self.write_unscored(&game, number, ByColor::default(), hit),
        }
    }

    fn write_reviewed(&mut self, game: &ReviewedGame, hit: Option<usize>) -> io::Result<()> {
        let exercises = game.exercises();
        self.write(Entry::reviewed(game, &exercises), hit, &Detail::reviewed(game, &exercises))
    }

    fn write_unscored(
        &mut self,
        game: &Game,
        number: u64,
        focus: ByColor<bool>,
        hit: Option<usize>,
    ) -> io::Result<()> {
        let context = GameContext::of(game);
        let entry = Entry::new(game, number, context.opening, focus);
        self.write(entry, hit, &Detail::unscored(game, &context))
    }

    fn write(
        &mut self,
        mut entry: Entry<'_>,
        hit: Option<usize>,
        detail: &Detail<'_>,
    ) -> io::Result<()> {
        entry.hit = hit;
        entry.detail = (self.blocks_written, self.block.len());
        self.document.data("game", &json::to_string(&entry))?;
        self.block.push(json::to_string(detail));
        if self.block.len() == GAMES_PER_BLOCK { self.write_block() } else { Ok(()) }
    }

    /// The first is not packed, so that a small page is plain text and needs no wait.
    fn write_block(&mut self) -> io::Result<()> {
        let json = format!("[{}]", self.block.join(","));
        self.block.clear();
        self.blocks_written += 1;
        if self.blocks_written == 1 {
            self.document.data("details", &json)
        } else {
            self.document.packed_data("details", &json)
        }
    }

    /// Makes the page open on its report, and not on its first game. `places` are those that its games
    /// have in the report.
    #[cfg(feature = "batch")]
    pub(crate) fn open_on_report(&mut self, places: &[u64]) -> io::Result<()> {
        self.document.data("places", &json::to_string(&places))?;
        self.document.data("start", "\"report\"")
    }

    /// Ends the page, and gives back its writer. A player's report is shown with its advice and
    /// charts. It must be of the page's games in their order, and may go on to further games.
    ///
    /// # Errors
    /// If writing fails.
    pub fn finish(mut self, report: Option<&Report>) -> io::Result<W> {
        if !self.block.is_empty() {
            self.write_block()?;
        }
        if let Some(report) = report {
            self.document.data("report", &report.to_json())?;
            self.document.data("drills", &json::to_string(&drills::of(report)))?;
        }
        self.document.finish()
    }
}

/// Each theme's words by its name, in the themes' own order.
struct ThemeWords;

impl Serialize for ThemeWords {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(Theme::ALL.map(|theme| (theme.name(), theme.words())))
    }
}
