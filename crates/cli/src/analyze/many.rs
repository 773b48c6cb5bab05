//! The positions of a file, and the score of a test suite.

use std::{
    io::{self, Read, Write},
    process::ExitCode,
    sync::Arc,
};

use anyhow::bail;
use tabiya::{
    analysis::{EngineError, EpdError},
    client::batch::{Answer, Batch, Entry, Positions, SuiteScore},
};

use super::{Args, DEFAULT_LINES, json, text};
use crate::{
    engine, files,
    terminal::{self, count},
};

/// A file of another kind has an error on every line.
const ERRORS_SHOWN: u64 = 20;

/// `name` is what messages call the input.
pub(super) fn run(
    args: Args,
    name: &str,
    input: impl Read + Send + 'static,
) -> anyhow::Result<ExitCode> {
    let args = Arc::new(args);
    let batch = Batch::new(args.engine.launcher()?, args.limit())
        .lines(args.lines.map_or(DEFAULT_LINES, usize::from))
        .lines_in_tests(args.lines.map_or(1, usize::from))
        .jobs(files::jobs(args.jobs));
    let shared = args.clone();
    let positions = Positions::new(input).map(move |entry| after_moves(&shared, entry));

    let mut score = SuiteScore::default();
    let (mut answers, mut errors, mut has_warned) = (0, 0, false);
    for answer in batch.run(positions)? {
        let error = match (&answer.entry.position, &answer.analysis) {
            (Err(error), _) => Some(error.to_string()),
            // The engine did not start, so no other position would fare better.
            (_, Some(Err(error))) if answer.engine.is_none() => {
                return Err(engine::explain(EngineError::clone(error)));
            }
            (_, Some(Err(error))) => Some(error.to_string()),
            _ => None,
        };
        if args.json {
            json::print_answer(&answer, error.as_deref())?;
        } else {
            print_text(&answer, answers == 0)?;
        }
        answers += 1;
        score.add(&answer);
        if let Some(error) = error {
            errors += 1;
            if errors <= ERRORS_SHOWN {
                terminal::error(format_args!("{name}:{}: {error}", answer.entry.line));
            }
        }
        if let (Some(engine), Some(Ok(analysis))) = (&answer.engine, &answer.analysis)
            && let Some(how) = analysis.missed_limit(args.limit()).filter(|_| !has_warned)
        {
            terminal::warning(format_args!("{name}:{}: {engine} {how}", answer.entry.line));
            has_warned = true;
        }
    }

    if answers == 0 {
        bail!("{name} has no position");
    }
    if errors > ERRORS_SHOWN {
        terminal::note(format_args!("{} in all had no answer", count(errors, "line")));
    }
    print_score(score, args.json)?;
    Ok(ExitCode::from(u8::from(errors > 0)))
}

/// The operations speak of the position before the moves, so they are dropped.
fn after_moves(args: &Args, mut entry: Entry) -> Entry {
    if !args.moves.is_empty()
        && let Ok(epd) = &entry.position
    {
        entry.position = match args.after_moves(epd.history()) {
            Ok(game) => Ok(game.into()),
            Err(error) => Err(EpdError::Operation(error.to_string()).into()),
        };
    }
    entry
}

fn print_text(answer: &Answer, is_first: bool) -> io::Result<()> {
    let Ok(epd) = &answer.entry.position else { return Ok(()) };
    let analysis = answer.analysis.as_ref().and_then(|result| result.as_ref().ok());
    if epd.is_test() {
        return text::print_test(answer, epd, analysis.map(|analysis| analysis.best_move));
    }
    if !is_first {
        writeln!(io::stdout())?;
    }
    text::print_position(epd.history())?;
    let found = answer.engine.as_ref().zip(analysis);
    found.map_or(Ok(()), |(engine, analysis)| text::print_analysis(engine, analysis))
}

/// With JSON, stdout has one line for each position and no other.
fn print_score(score: SuiteScore, is_json: bool) -> io::Result<()> {
    let SuiteScore { solved, missed, time, .. } = score;
    let tests = solved + missed;
    if tests == 0 {
        return Ok(());
    }
    let percent = 100.0 * solved as f64 / tests as f64;
    let line = format!(
        "Solved {solved} of {tests} ({percent:.1}%), missed {missed}; the solutions took {:.3} s in all",
        time.as_secs_f64()
    );
    if is_json {
        terminal::print(line + "\n");
        return Ok(());
    }
    writeln!(io::stdout(), "\n{line}")
}
