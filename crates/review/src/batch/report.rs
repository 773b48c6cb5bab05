//! A player's report together with the files that go with it.

use std::{
    fs,
    io::{self, ErrorKind, Write},
    path::Path,
};

use tabiya_openings::Repertoire;
use tabiya_pgn::{Output, files};

use super::{
    Note,
    latest::{LatestGames, MOST_ON_PAGE},
};
use crate::{Mark, Page, PuzzleChoice, Report, Reporter, ReviewedGame, UnscoredGame};

/// What the JSON of a report has if none of its games has scores.
const NO_SCORES: &str = r#""scored":0,"#;

/// A [`Reporter`] that also writes the page and the puzzles, as `tabiya report` does.
///
/// The page has the latest 2,000 games, and the report of all. With no game to report, neither file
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
    on_page: LatestGames,
    puzzles: Option<Puzzles>,
    games: u64,
}

impl ReportWriter {
    /// Starts the files that are given. The puzzles are EPD in a file named `.epd`, and else PGN.
    ///
    /// # Errors
    /// If writing fails. If the name of `puzzles` asks for another form, the error is of the kind
    /// [`InvalidInput`](ErrorKind::InvalidInput).
    pub fn new(page: Option<Output>, puzzles: Option<Output>) -> io::Result<ReportWriter> {
        Ok(ReportWriter {
            reporter: Reporter::new(),
            puzzles: puzzles.map(Puzzles::new).transpose()?,
            page: page.map(|page| Page::new(page.ignore_closed_pipe())).transpose()?,
            on_page: LatestGames::default(),
            games: 0,
        })
    }

    /// Also lists where the games leave this repertoire.
    #[must_use]
    pub fn repertoire(self, repertoire: Repertoire) -> ReportWriter {
        ReportWriter { reporter: self.reporter.repertoire(repertoire), ..self }
    }

    /// Writes only these puzzles.
    #[must_use]
    pub fn choose_puzzles(self, choice: PuzzleChoice) -> ReportWriter {
        ReportWriter { puzzles: self.puzzles.map(|puzzles| Puzzles { choice, ..puzzles }), ..self }
    }

    /// Takes one of the player's games, as [`ReviewedGame::select`] gives it.
    ///
    /// # Errors
    /// If writing fails.
    pub fn add(&mut self, game: Result<&ReviewedGame, &UnscoredGame>) -> io::Result<()> {
        if self.page.is_some() {
            self.on_page.offer(self.games, game);
        }
        self.games += 1;
        match game {
            Ok(game) => {
                self.reporter.add(game);
                self.puzzles.as_mut().map_or(Ok(()), |puzzles| puzzles.add(game))
            }
            Err(game) => {
                self.reporter.add_unscored(game);
                Ok(())
            }
        }
    }

    /// How many puzzles it has made so far.
    pub fn puzzles(&self) -> u64 {
        self.puzzles.as_ref().map_or(0, |puzzles| puzzles.written)
    }

    /// Puts the files in place, and gives the report and what the user should know of them.
    ///
    /// # Errors
    /// If writing fails, or a file may not be replaced: a page with no scores replaces only another
    /// such page. Then neither file is touched.
    pub fn finish(self) -> io::Result<(Report, Vec<Note>)> {
        let report = self.reporter.report();
        let (mut notes, mut files) = (Vec::new(), Vec::new());
        if self.games == 0 {
            return Ok((report, notes));
        }
        if let Some(mut page) = self.page {
            self.on_page.write_to(&mut page)?;
            let output = page.finish(Some(&report))?;
            if report.scored == 0 {
                output.would_replace().map_or(Ok(()), check_has_no_scores)?;
            }
            files.push(output.close()?);
            notes.extend((self.games > MOST_ON_PAGE).then_some(Note::PageFull(MOST_ON_PAGE)));
        }
        if let Some(Puzzles { output, written, unsolved, unchecked, .. }) = self.puzzles {
            notes.extend((unsolved > 0).then_some(Note::Unsolved(unsolved)));
            notes.extend((unchecked > 0).then_some(Note::Unchecked(unchecked)));
            match output.would_replace() {
                Some(old) if written == 0 => notes.push(Note::NoPuzzles(old.into())),
                _ => files.push(output.close()?),
            }
        }
        files.into_iter().try_for_each(|file| file.publish())?;
        Ok((report, notes))
    }
}

/// Running the report on the games instead of on their reviews must not cost the page of those.
fn check_has_no_scores(old_page: &Path) -> io::Result<()> {
    if fs::read_to_string(old_page).is_ok_and(|page| page.contains(NO_SCORES)) {
        return Ok(());
    }
    let why = format!(
        "no chosen game has scores, so {} is left as it was; `tabiya review` gives them some, or name another file",
        old_page.display()
    );
    Err(io::Error::new(ErrorKind::AlreadyExists, why))
}

#[derive(Debug)]
struct Puzzles {
    output: Output,
    is_epd: bool,
    choice: PuzzleChoice,
    written: u64,
    /// The mistakes whose better move is not known.
    unsolved: u64,
    /// The puzzles whose review does not say if other moves are as good.
    unchecked: u64,
}

impl Puzzles {
    fn new(output: Output) -> io::Result<Puzzles> {
        let path = output.target().unwrap_or(Path::new(""));
        let is_epd = match &*files::form_ending(path) {
            "epd" => true,
            "pgn" | "txt" | "" => false,
            _ => {
                let path = path.display();
                let why = format!("cannot write puzzles to {path}: end its name in .pgn or .epd");
                return Err(io::Error::new(ErrorKind::InvalidInput, why));
            }
        };
        let (output, choice) = (output.ignore_closed_pipe(), PuzzleChoice::new());
        Ok(Puzzles { output, is_epd, choice, written: 0, unsolved: 0, unchecked: 0 })
    }

    fn add(&mut self, game: &ReviewedGame) -> io::Result<()> {
        let marked = game.marked_moves().map(|index| &game.review().moves[index]);
        let unsolved =
            marked.filter(|mv| mv.mark() >= Some(Mark::Mistake) && mv.best_line.is_empty());
        self.unsolved += unsolved.count() as u64;
        for exercise in self.choice.take(game) {
            match self.is_epd {
                true => writeln!(self.output, "{}", game.puzzle_epd(&exercise))?,
                false => self.output.write_game(game.puzzle(&exercise).to_string())?,
            }
            self.written += 1;
            self.unchecked += u64::from(!exercise.is_checked);
        }
        Ok(())
    }
}
