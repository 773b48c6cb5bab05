//! `tabiya review`: the main job.

mod messages;
pub(crate) mod summary;

use std::{num::NonZeroUsize, ops::ControlFlow, path::PathBuf, process::ExitCode};

use anyhow::anyhow;
use tabiya::{
    analysis::Tablebases,
    export::Form,
    review::{Batch, BatchError},
};

use self::messages::Messages;
use crate::{
    Usage,
    engine::{self, EngineArgs, LimitArgs},
    files::{self, ReadArgs},
    filter::FilterArgs,
    terminal,
};

const OUTPUT: &str = "Output";
const WORK: &str = "Reviewing";

/// Analyse every move of every game, and write the games back annotated
///
/// Each move gets an evaluation. Inaccuracies, mistakes and blunders get their mark by Lichess's
/// method, the better line, and a sentence that says why. The default limit is 100000 nodes a
/// position, or 170000 for the built-in engine, and a move gets a deeper look before it is marked.
/// A summary goes to stderr. With -o, an interrupted run carries on when the same command is given
/// again.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  tabiya review games.pgn -o reviewed.pgn\n  tabiya review games.pgn --player Smith --html report.html -o reviewed.pgn"
)]
pub(crate) struct Args {
    /// PGN files, plain or compressed, or folders of them; - is stdin
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Write to this file instead of stdout; it may be the input
    #[arg(short, long, value_name = "OUT", help_heading = OUTPUT)]
    output: Option<PathBuf>,
    /// Write one line of JSON per game instead of PGN, as an OUT named .json or .jsonl does
    #[arg(long, help_heading = OUTPUT)]
    json: bool,
    /// Also write a page to step through the games and practise their mistakes
    #[arg(long, value_name = "FILE", help_heading = OUTPUT)]
    html: Option<PathBuf>,
    /// Start no engine: read stored reviews back, and judge other games by their comments' scores
    #[arg(long, conflicts_with_all = ["engine", "engine_dir", "option", "depth", "nodes", "time"])]
    #[arg(help_heading = WORK)]
    from_evals: bool,
    /// Keep the review that a game has already, in the input or in OUT, and analyse only new games
    #[arg(long, help_heading = WORK)]
    skip_reviewed: bool,
    /// Drop the work that interrupted runs have kept for OUT
    #[arg(long, requires = "output", conflicts_with = "from_evals", help_heading = WORK)]
    start_over: bool,
    /// Settle endings from the Syzygy tables in this folder
    #[arg(long, value_name = "DIR", conflicts_with = "from_evals", help_heading = WORK)]
    syzygy: Option<PathBuf>,
    /// Run N engines [default: one per core]
    #[arg(short, long, value_name = "N", help_heading = WORK)]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    limit: LimitArgs,
    #[command(flatten)]
    filter: FilterArgs,
    #[command(flatten)]
    read: ReadArgs,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let filter = args.filter.to_filter()?;
    let inputs = args.read.inputs(&args.files)?;
    let path = args.output.as_deref();
    let json = path.and_then(Form::of_path) == Some(Form::Jsonl) || args.json;
    path.and_then(Form::misnamed).iter().for_each(terminal::warning);
    let (main, others) = (files::or_stdout(path), Vec::from_iter(args.html.as_deref()));
    inputs.check_outputs(main, !json, &others).map_err(files::usage)?;
    let has_player = filter.players().len() > 0;

    let batch =
        if args.from_evals { Batch::from_evals() } else { Batch::new(args.engine.launcher()?) };
    let mut batch = batch.filter(filter).jobs(files::jobs(args.jobs));
    if json {
        batch = batch.json();
    }
    if args.skip_reviewed {
        batch = batch.skip_reviewed();
    }
    if args.start_over {
        batch = batch.start_over();
    }
    if let Some(limit) = args.limit.limit() {
        batch = batch.limit(limit);
    }
    if let Some(folder) = &args.syzygy {
        batch = batch.syzygy(Tablebases::open(folder)?);
    }
    let output = files::create(&inputs, path)?;
    let is_stored = output.target().is_some() && !json;
    if let Some(html) = &args.html {
        batch = batch.html(files::create(&inputs, Some(html))?);
    }

    let mut messages = Messages::new(args.read);
    let totals = batch.run(&inputs, output, |event| {
        messages.show(event);
        ControlFlow::Continue(())
    });
    let totals = totals.map_err(explain)?;
    let status = messages.finish(&totals);
    if has_player && is_stored && totals.reviewed > 1 {
        terminal::note(
            "`tabiya report` with this output and --player shows results by opening, phase and time left",
        );
    }
    Ok(status)
}

fn explain(error: BatchError) -> anyhow::Error {
    match error {
        BatchError::Engine(error) => engine::explain(error),
        // A closed pipe must stay recognisable.
        BatchError::Io(error) => error.into(),
        BatchError::InPlaceFilter => Usage(error.to_string()).into(),
        BatchError::InPlaceUnreadable(ref cause) => anyhow!("{cause}\n{error}"),
        other => other.into(),
    }
}
