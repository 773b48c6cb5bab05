//! `tabiya analyze`: an engine's best lines in one position.

mod json;
mod text;

use std::{
    io::{self, BufRead, Read},
    num::NonZeroUsize,
    process::ExitCode,
    time::Duration,
};

use anyhow::Context;
use tabiya::{
    client::{AnalysisRequest, EngineAnalysis, History, Limit},
    shakmaty::{Position, san::SanPlus},
};

use crate::{
    engine::{self, EngineArgs, LimitArgs},
    terminal,
};

/// Show an engine's best lines in a position
///
/// Scores are from White's side. With no limit the search takes 3 seconds.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tabiya analyze --moves e4 c5 Nf3 --lines 3 --depth 18")]
pub(crate) struct Args {
    /// The position, or - to read it from stdin [default: the start position]
    fen: Option<String>,
    /// Play these moves first, in SAN or in UCI's spelling
    #[arg(long, value_name = "MOVE", num_args = 1..)]
    moves: Vec<String>,
    /// How many of the best moves to show [default: 3]
    #[arg(long, value_name = "K")]
    lines: Option<NonZeroUsize>,
    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    limit: LimitArgs,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let game = game(&args)?;
    let engine = args.engine.choose()?;
    if game.position().legal_moves().is_empty() {
        if args.json {
            json::print(&game, None)?
        } else {
            text::print_position(&game)?
        }
        return Ok(ExitCode::SUCCESS);
    }

    let mut client = engine.start().map_err(engine::blame)?;
    let limit = args.limit.limit().unwrap_or(Limit::Time(Duration::from_secs(3)));
    let request = AnalysisRequest::new(&game, limit).with_lines(args.lines.map_or(3, usize::from));
    let (search, name) = (client.analyze(request), client.name());
    let analysis = if args.json {
        let analysis = search.wait()?;
        json::print(&game, Some((name, &analysis)))?;
        analysis
    } else {
        text::print_position(&game)?;
        text::follow(name, search)?
    };

    if args.lines.is_some_and(|lines| lines.get() > 1) && client.option("MultiPV").is_none() {
        terminal::note(format_args!("{name} gives only one line"));
    }
    if let Some(how) = missed(limit, &analysis) {
        terminal::warning(format_args!("{name} {how}"));
    }
    Ok(ExitCode::SUCCESS)
}

fn game(args: &Args) -> anyhow::Result<History> {
    let mut game = match args.fen.as_deref() {
        None | Some("startpos") => History::default(),
        Some("-") => {
            let mut fen = String::new();
            io::stdin().lock().take(1024).read_line(&mut fen).context("cannot read stdin")?;
            History::from_fen(fen.trim())?
        }
        Some(fen) => History::from_fen(fen)?,
    };
    let words = args.moves.iter().flat_map(|moves| moves.split([' ', '\t', '\r', '\n', ',']));
    for word in words.map(without_number).filter(|word| !word.is_empty()) {
        if let Ok(m) = word.parse() {
            game.play_uci(m)?;
            continue;
        }
        let context = || format!("cannot play {word:?}");
        let spelt = word.trim_end_matches(['!', '?']).replace('0', "O");
        let san = spelt.parse::<SanPlus>().with_context(context)?.san;
        game.play(san.to_move(game.position()).with_context(context)?)?;
    }
    Ok(game)
}

/// Drops the `12.` or `12...` that pasted movetext has.
fn without_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.starts_with('.') { rest.trim_start_matches('.') } else { word }
}

/// How the search missed its limit. An engine may well stop early at a mate or a forced move.
fn missed(limit: Limit, analysis: &EngineAnalysis) -> Option<String> {
    let decided = analysis.score.is_some_and(|score| score.mate_in().is_some())
        || analysis.position.legal_moves().len() == 1;
    match (limit, analysis.nodes) {
        _ if analysis.cut_off => Some("did not end its search in time, and was stopped".into()),
        (Limit::Nodes(asked), Some(nodes)) if nodes < asked / 10 && !decided => {
            Some(format!("searched only {nodes} of {asked} nodes"))
        }
        _ => None,
    }
}
