//! `tabiya report`.

mod text;

use std::{
    io::Write,
    num::NonZeroUsize,
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::bail;
use tabiya::{
    pgn::{Inputs, Output},
    review::{Page, Report, Reporter, ReviewedGame},
};

use crate::{
    files::{self, Keeps, ReadArgs},
    filter::{self, FilterArgs},
    progress,
    tally::Tally,
    terminal::{self, count},
};

/// A browser opens this many in a second or two. The report on the page is still of all games.
const MOST_ON_PAGE: u64 = 2000;
const OUTPUT: &str = "Output";

/// Sum up a player's games by colour, opening, phase and time left
///
/// It needs no engine: it takes reviewed games, or any with scores in their comments. It also shows
/// the trend over time, and the worst games and moves.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  tabiya report reviewed.pgn --player Ada\n  tabiya report reviewed.pgn --player Ada --html report.html --puzzles mistakes.pgn",
    mut_arg("player", |arg| arg.required(true)),
    mut_arg("invert", |arg| arg.conflicts_with("player").hide(true))
)]
pub(crate) struct Args {
    /// PGN files, plain or compressed, or folders of them; - is stdin
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Read on N threads [default: one per core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Write the report to this file instead of stdout
    #[arg(short, long, value_name = "OUT", help_heading = OUTPUT)]
    output: Option<PathBuf>,
    /// Write it as one line of JSON
    #[arg(long, help_heading = OUTPUT)]
    json: bool,
    /// Also write a page with charts, the games and practice
    #[arg(long, value_name = "FILE", help_heading = OUTPUT)]
    html: Option<PathBuf>,
    /// Also write the player's mistakes and blunders as PGN positions with their solutions
    #[arg(long, value_name = "OUT", help_heading = OUTPUT)]
    puzzles: Option<PathBuf>,
    #[command(flatten)]
    filter: FilterArgs,
    #[command(flatten)]
    read: ReadArgs,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let filter = args.filter.to_filter()?;
    let inputs = args.read.inputs(&args.files)?;
    files::is_in_place(&inputs, args.output.as_deref(), Keeps::Less)?;
    let mut side_files = SideFiles::create(&inputs, &args)?;
    let mut output = files::create(&inputs, args.output.as_deref())?;

    let inputs = progress::of_reading(inputs);
    let mut selection = ReviewedGame::select(&inputs, &filter, files::jobs(args.jobs))?;
    let mut reporter = Reporter::new();
    let mut tally = Tally::new(args.read);
    for entry in &mut selection {
        let Ok(entry) = entry.inspect_err(|error| tally.error(error)) else { continue };
        tally.game(&entry.warnings);
        match entry.value {
            Some(Some(game)) => {
                reporter.add(&game);
                side_files.add(&game)?;
            }
            Some(None) => reporter.add_unscored(),
            None => {}
        }
    }
    tally.finish();
    filter::report_missing_players(&selection);

    let report = reporter.report();
    match (report.total.games, report.unscored) {
        (0, 0) => bail!("no game was chosen, so nothing is written"),
        (0, games) => bail!(
            "the {} had no scores, so nothing is written; `tabiya review` gives them some",
            count(games, "chosen game")
        ),
        _ => {}
    }
    // These come first, since the reader of stdout may have left.
    side_files.finish(&report)?;
    let text = if args.json { report.to_json() + "\n" } else { text::report(&report) };
    match files::is_terminal(args.output.as_deref()) && !args.json {
        true => anstream::stdout().write_all(text.as_bytes())?,
        false => write!(output, "{}", anstream::adapter::strip_str(&text))?,
    }
    output.finish()?;
    Ok(tally.status())
}

/// The page and the puzzles.
struct SideFiles {
    page: Option<Page<Output>>,
    puzzles: Option<Output>,
    games: u64,
    puzzles_written: u64,
}

impl SideFiles {
    fn create(inputs: &Inputs, args: &Args) -> anyhow::Result<SideFiles> {
        let open = |flag, path: &Path| {
            files::keep_apart(inputs, args.output.as_deref(), flag, path)?;
            anyhow::Ok(files::create(inputs, Some(path))?.ignore_closed_pipe())
        };
        if let (Some(html), Some(puzzles)) = (&args.html, &args.puzzles) {
            files::keep_apart(inputs, Some(html), "--puzzles", puzzles)?;
        }
        let puzzles = args.puzzles.as_deref().map(|path| open("--puzzles", path)).transpose()?;
        let page = args.html.as_deref().map(|path| open("--html", path)).transpose()?;
        let page = page.map(Page::new).transpose()?;
        Ok(SideFiles { page, puzzles, games: 0, puzzles_written: 0 })
    }

    fn add(&mut self, game: &ReviewedGame) -> anyhow::Result<()> {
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

    fn finish(self, report: &Report) -> anyhow::Result<()> {
        if let Some(mut page) = self.page {
            page.open_on_report()?;
            page.finish(Some(report))?.finish()?;
            if self.games > MOST_ON_PAGE {
                terminal::note(format_args!(
                    "the page's report is of all {} games, but only the first {MOST_ON_PAGE} can be opened in it",
                    self.games
                ));
            }
        }
        let Some(output) = self.puzzles else { return Ok(()) };
        let mistakes = report.total.mistakes + report.total.blunders;
        let unsolved = mistakes.saturating_sub(self.puzzles_written);
        if unsolved > 0 {
            terminal::warning(format_args!(
                "no puzzle could be made of {}, for lack of a better move; `tabiya review` finds those with an engine",
                count(unsolved, "mistake")
            ));
        }
        match output.target() {
            Some(old) if self.puzzles_written == 0 && old.exists() => {
                terminal::warning(format_args!(
                    "there is no puzzle, so {} is left as it was",
                    old.display()
                ));
            }
            _ => {
                output.finish()?;
                terminal::note(format_args!("wrote {}", count(self.puzzles_written, "puzzle")));
            }
        }
        Ok(())
    }
}
