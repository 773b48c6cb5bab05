//! `tabiya check`: replays every game.

use std::{io::Write, num::NonZeroUsize, path::PathBuf, process::ExitCode};

use crate::{
    files::{self, ReadArgs},
    progress,
    tally::Tally,
    terminal::{self, count},
};

/// Replay every game, and report whatever is wrong
///
/// Prints how many games there are, how many moves (plies) the main lines of the good ones have,
/// and how many errors and warnings were found.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tabiya check games.pgn dump.pgn.zst more-games/")]
pub(crate) struct Args {
    /// PGN files, plain or compressed, or folders or zip archives of them; - is stdin
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Read on N threads [default: one per core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    read: ReadArgs,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let inputs = progress::of_reading(args.read.inputs(&args.files)?);
    let games = inputs.map_parallel(files::jobs(args.jobs), |record| {
        let mut plies = 0;
        record?.for_each_ply(|ply| plies = ply.index()).map(|warnings| (plies, warnings))
    });
    let mut tally = Tally::new(args.read);
    let mut moves = 0;
    for game in games {
        match game {
            Ok((plies, warnings)) => {
                tally.game(&warnings);
                moves += plies as u64;
            }
            Err(error) => tally.error(&error),
        }
    }
    tally.finish();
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
