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
    pgn::Inputs,
    review::{ReportWriter, ReviewedGame},
};

use crate::{
    files::{self, Keeps, ReadArgs},
    filter::{self, FilterArgs},
    progress,
    tally::Tally,
    terminal::{self, count},
};

const OUTPUT: &str = "Output";

/// Sum up a player's games by colour, opening, phase and time left
///
/// It needs no engine: it takes reviewed games, or any with scores in their comments. It also shows
/// the trend over time, and the worst games and moves.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  tabiya report reviewed.pgn --player Smith\n  tabiya report reviewed.pgn --player Smith --html report.html --puzzles mistakes.pgn",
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
    /// Write it as one line of JSON, as an OUT named .json does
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
    let json = files::asks_for_json(args.output.as_deref()) || args.json;
    let mut writer = side_files(&inputs, &args)?;
    let mut output = files::create(&inputs, args.output.as_deref())?;

    let inputs = progress::of_reading(inputs);
    let mut selection = ReviewedGame::select(&inputs, &filter, files::jobs(args.jobs))?;
    let mut tally = Tally::new(args.read);
    for entry in &mut selection {
        let Ok(entry) = entry.inspect_err(|error| tally.error(error)) else { continue };
        tally.game(&entry.warnings);
        if let Some(game) = entry.value {
            writer.add(game.as_ref())?;
        }
    }
    tally.finish();
    filter::report_missing_players(&selection);

    let puzzles = writer.puzzles();
    // Its files come first, since the reader of stdout may have left.
    let (report, notes) = writer.finish()?;
    notes.iter().for_each(terminal::warning);
    if puzzles > 0 {
        terminal::note(format_args!("wrote {}", count(puzzles, "puzzle")));
    }
    match (report.total.games, report.unscored) {
        (0, 0) => bail!("no game was chosen, so nothing is written"),
        (0, games) => bail!(
            "the {} had no scores, so nothing is written; `tabiya review` gives them some",
            count(games, "chosen game")
        ),
        _ => {}
    }
    let text = if json { report.to_json() + "\n" } else { text::report(&report) };
    match files::is_terminal(args.output.as_deref()) && !json {
        true => anstream::stdout().write_all(text.as_bytes())?,
        false => write!(output, "{}", anstream::adapter::strip_str(&text))?,
    }
    output.finish()?;
    Ok(tally.status())
}

fn side_files(inputs: &Inputs, args: &Args) -> anyhow::Result<ReportWriter> {
    let open = |flag, path: &Path| {
        files::keep_apart(inputs, args.output.as_deref(), flag, path)?;
        files::create(inputs, Some(path))
    };
    if let (Some(html), Some(puzzles)) = (&args.html, &args.puzzles) {
        files::keep_apart(inputs, Some(html), "--puzzles", puzzles)?;
    }
    let page = args.html.as_deref().map(|path| open("--html", path)).transpose()?;
    let puzzles = args.puzzles.as_deref().map(|path| open("--puzzles", path)).transpose()?;
    Ok(ReportWriter::new(page, puzzles)?)
}
