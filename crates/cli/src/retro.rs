//! `tabiya retro`: the moves that could have led to a position.

use std::{
    io::{self, BufRead, BufWriter, Write},
    process::ExitCode,
};

use anyhow::{Context, anyhow, bail};
use serde::Serialize;
use tabiya::{
    pgn::numbered,
    retro::{IllegalUnMoveError, Others, Past, RetroPosition, Rules, UnMove},
    shakmaty::{Chess, Color, Move, Position, san::SanPlus},
};

use crate::{
    engine::parse_nodes,
    terminal::{self, count},
};

/// The default work for `--past`, for each unmove, and for `--proof-game`.
const PAST_NODES: u64 = 2_000_000;
const PROOF_NODES: u64 = 500_000_000;
const PROOF_GAMES: u32 = 100;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tabiya retro '8/8/3Pk3/8/8/1B6/8/K3R3 b - -' --explain
  tabiya retro 'k1K5/8/8/8/8/8/7P/6B1 w' --past 4 --explain
  tabiya retro rnbqkbnr/pp3ppp/2p1p3/8/4P3/8/PPPP1PPP/RNBQK1NR --proof-game 8")]
pub(crate) struct Args {
    /// The position, or - to read one FEN per line from stdin
    #[arg(required = true)]
    fen: Vec<String>,
    /// Add the forward move in SAN and the earlier FEN, and with --past a history
    #[arg(long)]
    explain: bool,
    /// Keep the unmoves that have N more plies behind them, or the start position
    #[arg(long, value_name = "N", group = "search")]
    past: Option<u8>,
    /// List instead the games that reach the position in exactly so many plies
    #[arg(long, value_name = "PLIES", group = "search", conflicts_with = "explain")]
    proof_game: Option<u8>,
    /// List at most N proof games [default: 100]
    #[arg(long, value_name = "N", requires = "proof_game", value_parser = clap::value_parser!(u32).range(1..))]
    limit: Option<u32>,
    /// Give up after trying N moves [default: 2M for each unmove, and 500M for proof games]
    #[arg(long, value_name = "N", requires = "search", value_parser = parse_nodes)]
    nodes: Option<u64>,
    /// Count the sequences of N unmoves instead
    #[arg(long, value_name = "N", conflicts_with_all = ["explain", "search"])]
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
    Listed {
        unmoves: Vec<UnMove>,
        #[serde(skip_serializing_if = "Option::is_none")]
        explained: Option<Vec<Explanation>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        past: Option<u8>,
        #[serde(skip_serializing_if = "Option::is_none")]
        undecided: Option<Vec<UnMove>>,
    },
    Counted {
        depth: u8,
        count: u64,
    },
    Proved {
        plies: u8,
        games: Vec<String>,
        others: &'static str,
    },
}

#[derive(Serialize)]
struct Explanation {
    unmove: UnMove,
    san: String,
    fen: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    history: Option<History>,
}

/// Play that ends in the position.
#[derive(Serialize)]
struct History {
    fen: String,
    moves: String,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut out = BufWriter::new(terminal::data());
    let fen = args.fen.join(" ");
    if fen != "-" {
        let is_whole = print(&read(&fen, &args)?, &args, &mut out)?;
        return Ok(if is_whole { ExitCode::SUCCESS } else { ExitCode::FAILURE });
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
                if !print(&position, &args, &mut out)? {
                    status = ExitCode::FAILURE;
                }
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
    // A composer's diagram does not say whose move it is. The length of the game does.
    let turn = args.proof_game.map(|plies| Color::from_white(plies.is_multiple_of(2)));
    let fen = match turn.filter(|_| fen.split_whitespace().count() == 1) {
        Some(turn) => &format!("{} {}", fen.trim(), turn.char()),
        None => fen,
    };
    let rules = if args.lenient { Rules::Lenient } else { Rules::Exact };
    let position = RetroPosition::from_fen(fen, rules).map_err(|error| {
        match RetroPosition::from_fen(fen, Rules::Lenient) {
            Ok(_) => anyhow!("{error} (--lenient allows this)"),
            Err(_) => error.into(),
        }
    })?;
    if let Some(turn) = turn.filter(|&turn| turn != position.turn()) {
        bail!("after so many plies {turn} is to move, but the FEN has {}", position.turn());
    }
    Ok(position)
}

/// The moves as in PGN, counted from 1.
fn movetext(mut position: Chess, moves: impl IntoIterator<Item = Move>) -> String {
    let turn = position.turn();
    let play = |m| SanPlus::from_move_and_play_unchecked(&mut position, m);
    numbered(1, turn, &Vec::from_iter(moves.into_iter().map(play))).to_string()
}

fn history(
    position: &RetroPosition,
    unmoves: impl IntoIterator<Item = UnMove>,
) -> Result<History, IllegalUnMoveError> {
    let (mut position, mut moves) = (position.clone(), Vec::new());
    for unmove in unmoves {
        moves.push(unmove.to_move(&position)?);
        position = position.retract(unmove)?;
    }
    Ok(History {
        fen: position.to_string(),
        moves: movetext(position.to_chess(), moves.into_iter().rev()),
    })
}

fn list(position: &RetroPosition, args: &Args) -> Result<Answer, IllegalUnMoveError> {
    let mut all = position.legal_unmoves();
    all.sort_by_cached_key(UnMove::to_retro_uci);
    let (mut unmoves, mut explained, mut undecided) = (Vec::new(), Vec::new(), Vec::new());
    for unmove in all {
        let mut earlier = position.clone();
        earlier.retract_unchecked(unmove);
        let past = match earlier.past(args.past.unwrap_or(0), args.nodes.unwrap_or(PAST_NODES)) {
            Past::Found(past) => past,
            Past::None => continue,
            Past::GaveUp => {
                undecided.push(unmove);
                continue;
            }
        };
        unmoves.push(unmove);
        if args.explain {
            let san = SanPlus::from_move(earlier.to_chess(), unmove.to_move(position)?).to_string();
            let history = args
                .past
                .map(|_| history(position, [unmove].into_iter().chain(past)))
                .transpose()?;
            explained.push(Explanation { unmove, san, fen: earlier.to_string(), history });
        }
    }
    let (explained, undecided) = (args.explain.then_some(explained), args.past.map(|_| undecided));
    Ok(Answer::Listed { unmoves, explained, past: args.past, undecided })
}

/// Also says on stderr whether the games are all.
fn prove(position: &RetroPosition, plies: u8, args: &Args) -> (Answer, Others) {
    let most = args.limit.unwrap_or(PROOF_GAMES) as usize;
    let found = position.proof_games(plies, most, args.nodes.unwrap_or(PROOF_NODES));
    let pgn = |moves| format!("{} *", movetext(Chess::default(), moves)).trim_start().to_owned();
    let mut games: Vec<String> = found.games.into_iter().map(pgn).collect();
    games.sort();
    let number = count(games.len() as u64, "game");
    let others = match found.others {
        Others::None => {
            terminal::note(format_args!("exactly {number}"));
            "none"
        }
        Others::More => {
            terminal::note(format_args!("more than {number}; --limit lists more"));
            "more"
        }
        Others::GaveUp => {
            terminal::warning(format_args!("gave up after {number}; --nodes searches longer"));
            "unknown"
        }
    };
    (Answer::Proved { plies, games, others }, found.others)
}

/// Whether the answer is whole, since no search gave up.
fn print(position: &RetroPosition, args: &Args, out: &mut impl Write) -> anyhow::Result<bool> {
    let (answer, mut is_whole) = if let Some(depth) = args.perft {
        (Answer::Counted { depth, count: position.perft(depth.into()) }, true)
    } else if let Some(plies) = args.proof_game {
        let (answer, others) = prove(position, plies, args);
        (answer, others != Others::GaveUp)
    } else {
        (list(position, args)?, true)
    };
    if let Answer::Listed { undecided: Some(undecided), .. } = &answer {
        for unmove in undecided {
            terminal::warning(format_args!(
                "gave up on {unmove}, which may have a past; --nodes searches longer"
            ));
            is_whole = false;
        }
    }
    match answer {
        answer if args.json => {
            let (fen, rules) = (position.to_string(), position.rules());
            let report = Report { version: 1, fen, rules, answer };
            writeln!(out, "{}", serde_json::to_string(&report)?)?;
        }
        Answer::Listed { explained: Some(explained), .. } => {
            for Explanation { unmove, san, fen, history } in explained {
                let history = history.map(|History { fen, moves }| format!("\t{fen}\t{moves}"));
                writeln!(out, "{unmove}\t{san}\t{fen}{}", history.unwrap_or_default())?;
            }
        }
        Answer::Listed { unmoves, .. } => {
            unmoves.iter().try_for_each(|unmove| writeln!(out, "{unmove}"))?;
        }
        Answer::Counted { count, .. } => writeln!(out, "{count}")?,
        Answer::Proved { games, .. } => {
            games.iter().try_for_each(|game| writeln!(out, "{game}"))?
        }
    }
    out.flush()?;
    Ok(is_whole)
}
