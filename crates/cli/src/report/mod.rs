//! `tabiya report`.

mod args;
mod list;
mod plan;
mod text;

use std::{
    io::{ErrorKind, Write},
    path::Path,
    process::ExitCode,
};

use anyhow::{anyhow, bail};
use tabiya::{
    export::Form,
    pgn::Inputs,
    review::{ReportWriter, ReviewedGame},
};

pub(crate) use self::args::Args;
use crate::{
    Usage, files, filter, progress,
    tally::Tally,
    terminal::{self, count},
};

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let filter = args.filter.to_filter()?;
    let inputs = args.read.inputs(&args.files)?;
    let path = files::or_stdout(args.output.as_deref());
    let json = Form::of_path(path) == Some(Form::Jsonl) || args.json;
    Form::misnamed(path).iter().for_each(terminal::warning);
    let mut writer = writer(&inputs, &args)?;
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
    filter::report_doubts(&selection);
    selection.one_person_each()?;

    let puzzles = writer.puzzles();
    // Its files come first, since the reader of stdout may have left.
    let (report, notes) = writer.finish()?;
    if report.total.games == 0 {
        bail!("no game was chosen, so nothing is written");
    }
    notes.iter().for_each(terminal::warning);
    if args.puzzles.is_some() {
        let mistakes = count(report.total.mistakes + report.total.blunders, "mistake");
        terminal::note(format_args!("wrote {} from {mistakes}", count(puzzles, "puzzle")));
    }
    let text = if json { report.to_json() + "\n" } else { text::report(&report) };
    match files::is_terminal(args.output.as_deref()) && !json {
        true => anstream::stdout().write_all(text.as_bytes())?,
        false => write!(output, "{}", anstream::adapter::strip_str(&text))?,
    }
    output.finish()?;
    Ok(tally.status())
}

/// What is wrong with the outputs or the repertoire is reported before any game is read.
fn writer(inputs: &Inputs, args: &Args) -> anyhow::Result<ReportWriter> {
    let (html, puzzles) = (args.html.as_deref(), args.puzzles.as_deref());
    let others: Vec<&Path> = html.into_iter().chain(puzzles).collect();
    let repertoire_files = args.repertoire_files()?;
    for inputs in repertoire_files.iter().chain([inputs]) {
        inputs
            .check_outputs(files::or_stdout(args.output.as_deref()), false, &others)
            .map_err(files::usage)?;
    }
    let repertoire = args.repertoire(&repertoire_files)?;

    let open = |path: Option<&Path>| path.map(|path| files::create(inputs, Some(path))).transpose();
    let writer =
        ReportWriter::new(open(html)?, open(puzzles)?).map_err(|error| match error.kind() {
            ErrorKind::InvalidInput => anyhow!(Usage(error.to_string())),
            _ => error.into(),
        })?;
    Ok(repertoire
        .into_iter()
        .fold(writer, ReportWriter::repertoire)
        .choose_puzzles(args.puzzle_choice()))
}
