//! `tabiya export`: the chosen games in another form.

mod args;

use std::{path::Path, process::ExitCode};

use tabiya::{
    export::{ExportError, SplitSummary, Step},
    openings::Opening,
};

pub(crate) use self::args::Args;
use crate::{
    Usage, files, filter, progress,
    tally::Tally,
    terminal::{self, count},
};

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let export = args.to_export();
    export.form().map_err(with_status)?;
    let mut filter = args.filter.to_filter()?;
    if args.add_opening {
        filter = filter.amend(Opening::add_tags);
    }
    let mut inputs = args.read.inputs(&args.files)?;
    if !files::is_terminal(export.output.as_deref()) {
        inputs = progress::of_reading(inputs);
    }

    let mut run = export.start(&inputs, &filter, terminal::data()).map_err(with_status)?;
    let mut tally = Tally::new(args.read);
    while let Some(step) = run.step().map_err(with_status)? {
        match step {
            Step::Game(warnings) => tally.game(&warnings),
            Step::BadGame(error) => tally.error(&error),
            _ => {}
        }
    }
    tally.finish();
    run.doubts().iter().for_each(terminal::warning);
    let games = run.selection();
    filter::report_duplicates(games);
    report_counts(games.games_chosen(), games.games_read(), tally.bad, args.filter.shard.is_some());

    if let Some((summary, folder)) = run.finish().map_err(with_status)?.zip(export.output) {
        report_split(summary, &folder);
    }
    Ok(tally.status())
}

/// The error as the type by which `main` knows its exit status.
fn with_status(error: ExportError) -> anyhow::Error {
    match error {
        ExportError::Usage(why) => Usage(why).into(),
        ExportError::Io(error) => error.into(),
        other => other.into(),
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

fn report_split(summary: SplitSummary, folder: &Path) {
    let (files, folder) = (count(summary.written as u64, "file"), folder.display());
    match summary.replaced {
        0 => terminal::note(format_args!("wrote {files} in {folder}")),
        old => terminal::note(format_args!("wrote {files} in {folder}, replacing {old}")),
    }
    if summary.unknown > 0 {
        let games = count(summary.unknown, "game");
        terminal::note(format_args!("{games} had no value of that tag to split by"));
    }
    if summary.others > 0 {
        let others = count(summary.others as u64, "such file");
        terminal::warning(format_args!("{folder} also holds {others} not from this run"));
    }
}
