//! `tabiya elo`: the figures of a match, from its games.

use std::{path::PathBuf, process::ExitCode};

use anyhow::bail;
use tabiya::tournament::Standings;

use super::{SprtArgs, print_figures};
use crate::{
    files::{self, ReadArgs},
    progress,
    tally::Tally,
    terminal::{self, count},
};

/// Give the Elo, LOS and SPRT of the games in PGN files
///
/// The figures are those of the first engine, which is White in the first game. A pair is two games
/// of one Round with the colours swapped. With more than two players it prints a ranking.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  tabiya elo games.pgn\n  tabiya elo games.pgn --sprt 0,5 --json"
)]
pub(crate) struct Args {
    /// PGN files, plain or compressed, or folders or zip archives of them; - is stdin
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print the figures as one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    sprt: SprtArgs,
    #[command(flatten)]
    read: ReadArgs,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let sprt = args.sprt.sprt()?;
    let inputs = progress::of_reading(args.read.inputs(&args.files)?);
    let mut tally = Tally::new(args.read);
    let mut standings = Standings::new();
    for record in inputs.map_parallel(files::jobs(None), |record| record.cloned()) {
        match record {
            Ok(record) => {
                tally.game(&record.warnings());
                standings.add_game(record.tags(), record.result());
            }
            Err(error) => tally.error(&error),
        }
    }
    tally.finish();

    if standings.games() == 0 {
        bail!("no game has a result and the names of two different players");
    }
    if tally.good > standings.games() {
        let games = count(tally.good - standings.games(), "game");
        terminal::warning(format_args!("left out {games} without a result or two different names"));
    }
    if sprt.is_some() && standings.players().len() > 2 {
        let first = terminal::escape(&standings.players()[0].name);
        terminal::note(format_args!("the SPRT is of {first} against all its opponents together"));
    }
    print_figures(&standings, sprt.as_ref(), args.json)?;
    Ok(tally.status())
}
