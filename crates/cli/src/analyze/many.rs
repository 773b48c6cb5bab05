//! The positions of a file, and the score of a test suite.

use std::{
    io::{self, Read, Write},
    process::ExitCode,
    sync::Arc,
};

use anyhow::bail;
use tabiya::{
    analysis::{EngineError, EpdError},
    client::batch::{Answer, Batch, Entry, Positions, ReadError, SuiteScore},
};

use super::{Args, LOST_RIGHTS, json, text};
use crate::{
    engine, files,
    terminal::{self, count},
};

/// A file of another kind has an error on every line.
const LINES_NAMED: usize = 20;

/// `name` is what messages call the input.
pub(super) fn run(
    args: Args,
    name: &str,
    input: impl Read + Send + 'static,
) -> anyhow::Result<ExitCode> {
    let args = Arc::new(args);
    let batch = Batch::new(args.launcher()?, args.limit())
        .lines(args.lines())
        .lines_in_tests(args.lines.map_or(1, usize::from))
        .jobs(files::jobs(args.jobs));
    let batch = args.mate().into_iter().fold(batch, Batch::with_limit);
    let shared = args.clone();
    let positions = Positions::new(input).encoding(args.encoding);
    let positions = positions.map(move |entry| after_moves(&shared, entry));

    let mut score = SuiteScore::default();
    let mut remarks = Remarks { name, ..Remarks::default() };
    for answer in batch.run(positions)? {
        let error = match (&answer.entry.position, &answer.analysis) {
            (Err(ReadError::Pgn), _) => {
                bail!("{name} is PGN, and analyze takes positions; for games, use `tabiya review`")
            }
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
            print_text(&answer, score == SuiteScore::default())?;
        }
        score.add(&answer);
        remarks.see(&args, &answer, error);
    }

    if score == SuiteScore::default() {
        bail!("{name} has no position");
    }
    remarks.finish();
    if remarks.has_test {
        print_score(score, args.json)?;
    }
    Ok(ExitCode::from(u8::from(remarks.errors > 0)))
}

/// The errors and warnings about a file's lines, of which only the first are shown.
#[derive(Default)]
struct Remarks<'a> {
    name: &'a str,
    errors: usize,
    has_test: bool,
    /// The first lines that are no test. Only a test shows that they may have been meant as such.
    untested: Vec<u64>,
    has_missed_limit: bool,
    has_lost_rights: bool,
}

impl Remarks<'_> {
    fn see(&mut self, args: &Args, answer: &Answer, error: Option<String>) {
        let place = format!("{}:{}", self.name, answer.entry.line);
        if let Some(error) = error {
            self.errors += 1;
            if self.errors <= LINES_NAMED {
                terminal::error(format_args!("{place}: {error}"));
            }
        }
        let Ok(epd) = &answer.entry.position else { return };
        self.has_test |= epd.is_test();
        if !epd.is_test() && self.untested.len() < LINES_NAMED {
            self.untested.push(answer.entry.line);
        }
        if !self.has_lost_rights && epd.as_chess960().is_some() {
            terminal::warning(format_args!("{place}: {LOST_RIGHTS}"));
            self.has_lost_rights = true;
        }
        if let (Some(engine), Some(Ok(analysis))) = (&answer.engine, &answer.analysis)
            && let Some(how) = args.missed_limit(analysis).filter(|_| !self.has_missed_limit)
        {
            terminal::warning(format_args!("{place}: {engine} {how}"));
            self.has_missed_limit = true;
        }
    }

    fn finish(&self) {
        if self.errors > LINES_NAMED {
            terminal::note(format_args!(
                "{} in all had no answer",
                count(self.errors as u64, "line")
            ));
        }
        for line in self.untested.iter().filter(|_| self.has_test) {
            let why = "it tests nothing, since it has no bm, am or dm";
            terminal::warning(format_args!("{}:{line}: {why}", self.name));
        }
    }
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
    let SuiteScore { solved, missed, left_out, points, most_points, time, .. } = score;
    let percent = |part: u64, all: u64| 100.0 * part as f64 / all.max(1) as f64;
    let tests = solved + missed;
    let mut line =
        format!("Solved {solved} of {tests} ({:.1}%), missed {missed}", percent(solved, tests));
    if left_out > 0 {
        line += &format!(", left out {}", count(left_out, "line"));
    }
    if most_points > 0 {
        line +=
            &format!("; {points} of {most_points} points ({:.1}%)", percent(points, most_points));
    }
    line += &format!("; the solutions took {:.3} s in all", time.as_secs_f64());
    if is_json {
        terminal::print(line + "\n");
        return Ok(());
    }
    writeln!(io::stdout(), "\n{line}")
}
