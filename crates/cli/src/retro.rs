//! `tabiya retro`: the moves that could have led to a position.

use std::{
    io::{self, BufRead, BufWriter, Write},
    process::ExitCode,
};

use anyhow::{Context, anyhow};
use serde::Serialize;
use tabiya::{
    retro::{IllegalUnMoveError, RetroPosition, Rules, UnMove},
    shakmaty::san::SanPlus,
};

use crate::terminal;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tabiya retro '8/8/3Pk3/8/8/1B6/8/K3R3 b - -' --explain")]
pub(crate) struct Args {
    /// The position, or - to read one FEN per line from stdin
    #[arg(required = true)]
    fen: Vec<String>,
    /// Add the forward move in SAN and the earlier FEN
    #[arg(long)]
    explain: bool,
    /// Count the sequences of N unmoves instead
    #[arg(long, value_name = "N", conflicts_with = "explain")]
    perft: Option<u8>,
    /// Allow impossible checks and too much material, as tablebases do
    #[arg(long)]
    lenient: bool,
    /// Print one line of JSON per position
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    version: u32,
    fen: String,
    rules: Rules,
    #[serde(flatten)]
    answer: Answer,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Answer {
    Listed { unmoves: Vec<UnMove> },
    Explained { unmoves: Vec<UnMove>, explained: Vec<Explanation> },
    Counted { depth: u8, count: u64 },
}

#[derive(Serialize)]
struct Explanation {
    unmove: UnMove,
    san: String,
    fen: String,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut out = BufWriter::new(terminal::data());
    let fen = args.fen.join(" ");
    if fen != "-" {
        print(&read(&fen, &args)?, &args, &mut out)?;
        return Ok(ExitCode::SUCCESS);
    }

    let (mut status, mut separator) = (ExitCode::SUCCESS, "");
    for (number, line) in (1_u64..).zip(io::stdin().lock().split(b'\n')) {
        let line = line.context("cannot read stdin")?;
        if line.trim_ascii().is_empty() {
            continue;
        }
        match read(&String::from_utf8_lossy(&line), &args) {
            Ok(position) => {
                out.write_all(separator.as_bytes())?;
                print(&position, &args, &mut out)?;
                separator = if args.json || args.perft.is_some() { "" } else { "\n" };
            }
            Err(error) => {
                terminal::error(format_args!("line {number}: {error}"));
                status = ExitCode::FAILURE;
            }
        }
    }
    Ok(status)
}

fn read(fen: &str, args: &Args) -> anyhow::Result<RetroPosition> {
    let rules = if args.lenient { Rules::Lenient } else { Rules::Exact };
    RetroPosition::from_fen(fen, rules).map_err(|error| {
        match RetroPosition::from_fen(fen, Rules::Lenient) {
            Ok(_) => anyhow!("{error} (--lenient allows this)"),
            Err(_) => error.into(),
        }
    })
}

fn answer(position: &RetroPosition, args: &Args) -> Result<Answer, IllegalUnMoveError> {
    if let Some(depth) = args.perft {
        return Ok(Answer::Counted { depth, count: position.perft(depth.into()) });
    }
    let mut unmoves = position.legal_unmoves();
    unmoves.sort_by_cached_key(UnMove::to_retro_uci);
    if !args.explain {
        return Ok(Answer::Listed { unmoves });
    }
    let explain = |&unmove: &UnMove| {
        let earlier = position.retract(unmove)?;
        let san = SanPlus::from_move(earlier.to_chess(), unmove.to_move(position)?);
        Ok(Explanation { unmove, san: san.to_string(), fen: earlier.to_string() })
    };
    let explained = unmoves.iter().map(explain).collect::<Result<_, _>>()?;
    Ok(Answer::Explained { unmoves, explained })
}

fn print(position: &RetroPosition, args: &Args, out: &mut impl Write) -> anyhow::Result<()> {
    match answer(position, args)? {
        answer if args.json => {
            let (fen, rules) = (position.to_string(), position.rules());
            let report = Report { version: 1, fen, rules, answer };
            writeln!(out, "{}", serde_json::to_string(&report)?)?;
        }
        Answer::Listed { unmoves } => {
            unmoves.iter().try_for_each(|unmove| writeln!(out, "{unmove}"))?;
        }
        Answer::Explained { explained, .. } => {
            for Explanation { unmove, san, fen } in explained {
                writeln!(out, "{unmove}\t{san}\t{fen}")?;
            }
        }
        Answer::Counted { count, .. } => writeln!(out, "{count}")?,
    }
    Ok(out.flush()?)
}
