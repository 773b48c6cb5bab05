//! `tabiya export`: the chosen games in another form.

mod args;
mod destination;

use std::process::ExitCode;

use anyhow::bail;
use tabiya::{
    export::{Exporter, Per},
    openings::Opening,
    pgn::{Inputs, Output},
};

pub(crate) use self::args::Args;
use self::destination::Destination;
use crate::{
    Usage, files, filter, progress,
    tally::Tally,
    terminal::{self, count},
};

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let form = args.form()?;
    let mut filter = args.filter.to_filter()?;
    if args.add_opening {
        filter = filter.amend(Opening::add_tags);
    }
    let (mut inputs, path) = (args.read.inputs(&args.files)?, args.output.as_deref());
    let in_place = files::is_in_place(&inputs, path, args.keeps(form))?;
    let mut rejects = open_rejects(&args, &inputs)?;
    let exporter = args.exporter(form, &inputs);
    let mut destination = Destination::open(&args, &exporter, &inputs)?;
    if !files::is_terminal(path) {
        inputs = progress::of_reading(inputs);
    }

    let (jobs, renderer) = (files::jobs(args.jobs), exporter.clone());
    let mut games = filter.select_and_replay(&inputs, jobs, move |game| renderer.render(game))?;
    let mut tally = Tally::new(args.read);
    for game in &mut games {
        match game {
            Ok(entry) => {
                tally.game(&entry.warnings);
                match &entry.value {
                    Some(rendered) => destination.write(rendered)?,
                    None if in_place => bail!(Usage(files::would_drop("to a filter"))),
                    None => {}
                }
            }
            Err(error) => {
                tally.error(&error);
                if in_place {
                    bail!(files::would_drop("that could not be read"));
                }
                if let (Some(rejects), Some(record)) = (&mut rejects, error.record()) {
                    rejects.copy(&record.into())?;
                }
            }
        }
    }
    tally.finish();
    filter::report_missing_players(&games);
    let (chosen, good) = (games.games_chosen(), games.games_read());
    if in_place && games.is_cut_short() {
        bail!(Usage(files::would_drop("to a filter")));
    }
    if chosen > 0 {
        report_missing_tags(&exporter);
    }
    report_counts(chosen, good, tally.bad, args.filter.shard.is_some());

    rejects.map(Output::finish).transpose()?;
    let is_unreadable = good == 0 && tally.errors > 0;
    let why = if is_unreadable { "no game could be read" } else { "no game was chosen" };
    destination.finish((chosen == 0).then_some(why))?;
    Ok(tally.status())
}

fn open_rejects(args: &Args, inputs: &Inputs) -> anyhow::Result<Option<Output>> {
    let Some(path) = args.rejects.as_deref() else { return Ok(None) };
    files::keep_apart(inputs, args.output.as_deref(), "--rejects", path)?;
    // If these go to a pipe that closes, the main output must still be finished.
    Ok(Some(files::create(inputs, Some(path))?.ignore_closed_pipe()))
}

fn report_missing_tags(exporter: &Exporter) {
    for name in exporter.missing_tags() {
        let is_of_move = Per::of_column(name) == Per::Move;
        let hint = if is_of_move { "; in CSV it needs --per move" } else { "" };
        terminal::warning(format_args!(
            "no game had the tag {name:?}, so that column is empty{hint}"
        ));
    }
}

fn report_counts(chosen: u64, good: u64, bad: u64, is_shard: bool) {
    let all =
        format!("{}{}", count(good + bad, "game"), if is_shard { " in the shard" } else { "" });
    match bad {
        0 => terminal::note(format_args!("chose {chosen} of {all}")),
        _ => terminal::note(format_args!("chose {chosen} of {all}; {bad} could not be read")),
    }
}
