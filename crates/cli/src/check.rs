//! `tabiya check`: replays every game.

use std::{io::Write, num::NonZeroUsize, ops::ControlFlow, path::PathBuf, process::ExitCode};

use crate::{
    input::{self, Inputs, ReadArgs, Tally},
    progress,
    terminal::{self, count},
};

/// Replay every game, and report whatever is wrong
///
/// Prints how many games there are, how many moves (plies) the main lines of the good ones have,
/// and how many errors and warnings were found.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tabiya check games.pgn dump.pgn.zst more-games/")]
pub(crate) struct Args {
    /// PGN files, plain or compressed, or folders of them; - is stdin
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Read on N threads [default: one per core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    read: ReadArgs,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let inputs = Inputs::find(&args.files, args.read)?;
    let (mut tally, mut moves) = (Tally::default(), 0);
    inputs.read(
        input::jobs(args.jobs),
        &progress::bytes(inputs.bytes()),
        |record, _| {
            record.replay().map(|replay| (replay.moves().len(), replay.warnings().to_vec()))
        },
        |entry, _| {
            moves += tally.note(entry).unwrap_or(0) as u64;
            Ok(ControlFlow::Continue(()))
        },
    )?;
    progress::clear();
    let counts = [
        (tally.good + tally.bad, "game"),
        (moves, "move"),
        (tally.errors, "error"),
        (tally.warnings, "warning"),
    ];
    let line = counts.map(|(number, noun)| count(number, noun)).join(", ");
    // The status is the answer, so a closed pipe must not turn it into success.
    match writeln!(terminal::data(), "{line}") {
        Err(error) if tally.errors == 0 => Err(error.into()),
        _ => Ok(tally.status()),
    }
}
