//! `tabiya review`: the main job.
//!
//! One thread reads the games, `--jobs` workers each drive an engine, and the main thread takes the
//! results in the order of the input.

mod journal;
mod json;
mod page;
mod report;
mod results;
mod worker;

use std::{
    num::NonZeroUsize,
    ops::ControlFlow,
    path::PathBuf,
    process::ExitCode,
    sync::{
        Mutex,
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
    thread,
};

use anyhow::bail;
use indicatif::ProgressBar;
use tabiya::{
    client::Limit,
    pgn::{Game, Location},
    review::Review,
};

use self::{journal::Journal, results::Results, worker::Worker};
use crate::{
    Usage,
    engine::{self, EngineArgs, LimitArgs},
    filter::{Candidate, Filter},
    input::{self, Entry, Inputs, ReadArgs},
    output::{self, Keeps, Output},
    progress,
};

/// Analyse every move of every game, and write the games back annotated
///
/// Each move gets an evaluation, and inaccuracies, mistakes and blunders get their mark and the
/// better line, by Lichess's method. The default limit is 100000 nodes a position. A summary goes
/// to stderr. With -o, an interrupted run carries on when the same command is given again.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  tabiya review games.pgn -o reviewed.pgn\n  tabiya review games.pgn --player Ada --html report.html -o reviewed.pgn"
)]
pub(crate) struct Args {
    /// PGN files, plain or compressed, or folders of them; - is stdin
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Write to this file instead of stdout; it may be the input
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Write one line of JSON per game instead of PGN
    #[arg(long)]
    json: bool,
    /// Also write a page to step through the games in a browser
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Judge by the evaluations in the games' comments, and start no engine
    #[arg(long, conflicts_with_all = ["engine", "option", "depth", "nodes", "time"])]
    from_evals: bool,
    /// Run N engines [default: one per core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    limit: LimitArgs,
    #[command(flatten)]
    filter: Filter,
    #[command(flatten)]
    read: ReadArgs,
}

/// A game to review.
struct Task {
    game: Game,
    /// The game as its file has it.
    bytes: Vec<u8>,
    path: PathBuf,
    location: Location,
    serial: u64,
}

/// A task with its review, or with why it has none.
type Done = (Task, Result<Review, String>);

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (inputs, path) = (Inputs::find(&args.files, args.read)?, args.output.as_deref());
    let in_place =
        output::is_in_place(&inputs, path, if args.json { Keeps::Less } else { Keeps::Pgn })?;
    args.html.iter().try_for_each(|html| output::keep_apart(&inputs, path, "--html", html))?;
    if in_place && inputs.bytes().is_some() {
        // A refusal should come before the hours of work, and not after them.
        choose(&inputs, &args.filter, in_place, |_| true)?;
    }
    let limit = args.limit.limit().unwrap_or(Limit::Nodes(100_000));
    let engine = (!args.from_evals).then(|| args.engine.choose()).transpose()?;
    let mut first =
        engine.as_ref().map(|engine| engine.start().map_err(engine::blame)).transpose()?;

    let out = Output::create(path)?;
    let journal = match (out.target(), &engine, &first) {
        (Some(target), Some(engine), Some(client)) => {
            Some(Journal::open(target, journal::Settings::new(client.name(), engine, limit))?)
        }
        _ => None,
    };
    let form = if args.json { results::Form::Json } else { results::Form::Pgn };
    let mut results = Results::new(out, form, args.html.as_deref(), &args.filter)?;
    let (filter, bar) =
        (&args.filter, progress::start(count_moves(&inputs, &args.filter), "{human_pos} moves"));

    let jobs = input::jobs(args.jobs).get().min(1024);
    let (tasks, todo) = mpsc::channel();
    let (todo, stop) = (Mutex::new(todo), AtomicBool::new(false));
    // Bounded, so that reading keeps only so far ahead of a slow game.
    let (order, arrivals) = mpsc::sync_channel(16 * jobs);
    thread::scope(|scope| {
        for _ in 0..jobs {
            let (engine, client, journal) = (engine.as_ref(), first.take(), journal.as_ref());
            let worker = Worker { engine, client, limit, journal, bar: &bar, stop: &stop };
            scope.spawn(|| worker.run(&todo));
        }
        let reader = scope.spawn(|| {
            // Moved in, so that the workers and the loop below end with the input.
            let (tasks, order) = (tasks, order);
            choose(&inputs, filter, in_place, |entry| {
                let entry = entry.map(|(task, warnings)| {
                    let (done, arrival) = mpsc::channel();
                    _ = tasks.send((task, done));
                    (arrival, warnings)
                });
                order.send(entry).is_ok()
            })
        });
        let written = arrivals.into_iter().try_for_each(|entry| match results.tally.note(entry) {
            Ok(arrival) => results.add(arrival.recv()??),
            Err(bad) => results.add_bad(&bad),
        });
        stop.store(true, Ordering::Relaxed);
        written.and(reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })?;
    progress::clear();
    let status = results.finish()?;
    journal.map(Journal::finish).transpose()?;
    Ok(status)
}

/// Hands on the bad games and the chosen ones, for as long as `each` says yes.
fn choose(
    inputs: &Inputs,
    filter: &Filter,
    in_place: bool,
    mut each: impl FnMut(Entry<Task>) -> bool,
) -> anyhow::Result<()> {
    let mut chooser = filter.chooser();
    inputs.read(
        NonZeroUsize::MIN,
        &ProgressBar::hidden(),
        |record, path| {
            let game = record.to_game()?;
            let (warnings, candidate) = (game.warnings().to_vec(), filter.test(&game));
            let task = Task {
                game,
                bytes: record.as_bytes().to_vec(),
                path: path.into(),
                location: record.location(),
                serial: 0,
            };
            Ok(((candidate, task), warnings))
        },
        |entry: Entry<(Option<Candidate>, Task)>, serial| {
            let go_on = match entry {
                Ok(((Some(candidate), task), warnings)) if chooser.admit(candidate) => {
                    each(Ok((Task { serial, ..task }, warnings)))
                }
                Ok(_) if in_place => bail!(Usage(output::would_drop("to a filter"))),
                Ok(_) => true,
                Err(bad) if in_place && bad.is_fatal => {
                    bail!(output::would_drop("that could not be read"))
                }
                Err(bad) => each(Err(bad)),
            };
            Ok(if go_on && (in_place || !chooser.is_full()) {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            })
        },
    )
}

/// How many moves there are to judge, for the estimate. Reading twice is quick beside the engine's
/// work, but a pipe cannot be, and a huge file should not be.
fn count_moves(inputs: &Inputs, filter: &Filter) -> Option<u64> {
    inputs
        .bytes()
        .filter(|&bytes| bytes < 1 << 30 && std::io::IsTerminal::is_terminal(&std::io::stderr()))?;
    let mut moves = 0;
    let count = |entry: Entry<Task>| {
        moves += entry.map_or(0, |(task, _)| task.game.main_line().count() as u64);
        true
    };
    choose(inputs, filter, false, count).ok().map(|()| moves)
}
