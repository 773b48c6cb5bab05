//! `tabiya elo`: the figures of a match, from its games.

use std::{path::PathBuf, process::ExitCode};

use anyhow::bail;
use tabiya::tournament::{Encounter, Standings};

use super::{SprtArgs, print_figures};
use crate::{
    Usage,
    files::{self, ReadArgs},
    progress,
    tally::Tally,
    terminal::{self, count},
};

/// Give the Elo, LOS and SPRT of the games in PGN files
///
/// A pair is two games from one opening with the colours swapped, and a game that is repeated counts
/// once. With more than two players it prints their ratings on one scale.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  tabiya elo games.pgn\n  tabiya elo games.pgn --player New --sprt 0,5 --json"
)]
pub(crate) struct Args {
    /// PGN files, plain or compressed, or folders or zip archives of them; - is stdin
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Whose figures to give: the engine under test [default: White of the first game]
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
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
    let games = inputs.map_parallel(files::jobs(None), |record| {
        record.map(|record| (Encounter::of(record), record.warnings()))
    });
    let mut standings = Standings::from_iter(games.filter_map(|game| {
        let (encounter, warnings) = game.map_err(|error| tally.error(&error)).ok()?;
        tally.game(&warnings);
        encounter
    }));
    tally.finish();

    if standings.games() == 0 {
        bail!("no game has a result and the names of two different players");
    }
    let left_out = tally.good - standings.games() - standings.repeats();
    if left_out > 0 {
        let games = count(left_out, "game");
        terminal::warning(format_args!("left out {games} without a result or two different names"));
    }
    if let Some(name) = &args.player {
        standings.choose_player(name).map_err(|error| Usage(format!("--player: {error}")))?;
    }
    if let Some(player) = standings.player().filter(|_| sprt.is_some()) {
        if !standings.is_player_known() {
            terminal::warning(
                "the games do not show which engine is under test; name it with --player",
            );
        } else if standings.players().len() > 2 {
            let name = &player.name;
            terminal::note(format_args!(
                "the SPRT is of {name} against all its opponents together"
            ));
        }
    }
    print_figures(&standings, sprt.as_ref(), args.json)?;
    Ok(tally.status())
}
