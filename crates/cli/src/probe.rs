//! `tabiya probe`: tests how well an engine speaks UCI.

use std::{
    ffi::OsString,
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
    time::Duration,
};

use anstyle::{AnsiColor, Style};
use tabiya::client::probe::{self, Check, Level, Report, Verdict};

use crate::{
    engine::{self, parse_time},
    terminal::{self, BOLD, DIM, RED, YELLOW, escape},
};

/// Test how well an engine speaks UCI
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  tabiya probe ./my-engine\n  tabiya probe gnuchess --engine-arg=--uci --json"
)]
pub(crate) struct Args {
    /// The engine to test; a NAME is looked up in PATH and in /usr/games
    #[arg(value_name = "builtin|NAME|PATH")]
    engine: OsString,
    /// Pass an argument to the engine's program, such as --engine-arg=--uci; may be repeated
    #[arg(long, value_name = "ARG", allow_hyphen_values = true)]
    engine_arg: Vec<OsString>,
    /// Run the engine's program in this folder, where it looks for its network or book
    #[arg(long, value_name = "DIR")]
    engine_dir: Option<PathBuf>,
    /// How long to wait for an answer, such as 500ms or 10s
    #[arg(long, value_name = "T", default_value = "3s", value_parser = parse_time)]
    timeout: Duration,
    /// Print the report as one line of JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let engine = engine::launcher(Some(&args.engine), &args.engine_arg, args.engine_dir.as_ref())?;
    let mut out = anstream::stdout();
    let mut written = Ok(());
    let report = probe::run(
        || engine.transport(),
        args.timeout,
        |check| {
            if !args.json && written.is_ok() {
                written = write_row(&mut out, check);
            }
        },
    )?;
    written?;
    if args.json {
        terminal::data().write_all((serde_json::to_string(&report)? + "\n").as_bytes())?;
    } else {
        write_findings(&mut out, &report)?;
    }
    Ok(ExitCode::from(u8::from(report.failures(Level::Protocol).next().is_some())))
}

fn label(check: &Check) -> (Style, &'static str) {
    match (check.verdict, check.level) {
        (Verdict::Pass, _) => (AnsiColor::Green.on_default(), "pass"),
        (Verdict::Fail, Level::Protocol) => (RED, "FAIL"),
        (Verdict::Fail, _) => (YELLOW, "advice"),
        _ => (DIM, "skip"),
    }
}

fn write_row(out: &mut impl Write, check: &Check) -> io::Result<()> {
    let (style, label) = label(check);
    let skipped = check.reason.as_ref().filter(|_| check.verdict == Verdict::Skip);
    let text = escape(skipped.unwrap_or(&check.description));
    writeln!(out, "{style}{label:6}{style:#}  {:22}  {text}", check.id)
}

fn write_findings(out: &mut impl Write, report: &Report) -> io::Result<()> {
    for check in report.failures(Level::Protocol).chain(report.failures(Level::Advice)) {
        let (style, label) = label(check);
        let reason = escape(check.reason.as_deref().unwrap_or_default());
        writeln!(out, "\n{style}{label}{style:#} {BOLD}{}{BOLD:#}: {reason}", check.id)?;
        for line in &check.exchange {
            let style = if line.starts_with('#') { DIM } else { Style::new() };
            writeln!(out, "  {style}{}{style:#}", escape(line))?;
        }
    }
    let count = |verdict| report.checks.iter().filter(|check| check.verdict == verdict).count();
    writeln!(
        out,
        "\n{BOLD}{}{BOLD:#}: {} passed, {} against the protocol, {} against advice, {} skipped",
        escape(report.engine.as_deref().unwrap_or("The engine")),
        count(Verdict::Pass),
        report.failures(Level::Protocol).count(),
        report.failures(Level::Advice).count(),
        count(Verdict::Skip),
    )
}
