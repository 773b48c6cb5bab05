//! The `--json` form, which docs/cli/analyze.md describes.

use std::io::Write;

use serde::Serialize;
use tabiya::{
    analysis::{EngineAnalysis, GameOver, History, ScoredMove, UciMove, Wdl, WhiteScore},
    client::batch::Answer,
    shakmaty::{EnPassantMode, Move, fen::Fen, san::SanPlus},
};

use crate::terminal;

#[derive(Serialize)]
struct Report<'a> {
    fen: String,
    game_over: Option<GameOver>,
    engine: Option<&'a str>,
    depth: Option<u32>,
    nodes: Option<u64>,
    time_ms: Option<u128>,
    score: Option<WhiteScore>,
    best_move: Option<Spellings>,
    lines: Vec<Line>,
}

#[derive(Serialize)]
struct Spellings {
    uci: UciMove,
    san: String,
}

#[derive(Serialize)]
struct Line {
    score: Option<WhiteScore>,
    wdl: Option<Wdl>,
    probability: Option<f64>,
    depth: Option<u32>,
    uci: Vec<UciMove>,
    san: Vec<String>,
}

/// A line of a file.
#[derive(Serialize)]
struct Numbered<'a> {
    #[serde(flatten)]
    report: Option<Report<'a>>,
    line: u64,
    id: Option<&'a str>,
    solved: Option<bool>,
    found: Option<Found>,
    points: Option<u32>,
    error: Option<&'a str>,
}

#[derive(Serialize)]
struct Found {
    time_ms: u128,
    depth: Option<u32>,
    nodes: Option<u64>,
}

/// `found` is the engine's name and its analysis, unless there was no move to search.
pub(super) fn print(game: &History, found: Option<(&str, &EngineAnalysis)>) -> anyhow::Result<()> {
    print_line(&report(game, found))
}

pub(super) fn print_answer(answer: &Answer, error: Option<&str>) -> anyhow::Result<()> {
    let epd = answer.entry.position.as_ref().ok();
    let analysis = answer.analysis.as_ref().and_then(|result| result.as_ref().ok());
    print_line(&Numbered {
        report: epd.map(|epd| report(epd.history(), answer.engine.as_deref().zip(analysis))),
        line: answer.entry.line,
        id: epd.and_then(|epd| epd.id()),
        solved: answer.solved(),
        found: answer.found.map(|found| Found {
            time_ms: found.time.as_millis(),
            depth: found.depth,
            nodes: found.nodes,
        }),
        points: answer.points(),
        error,
    })
}

fn print_line(value: &impl Serialize) -> anyhow::Result<()> {
    Ok(writeln!(terminal::data(), "{}", serde_json::to_string(value)?)?)
}

fn report<'a>(game: &History, found: Option<(&'a str, &EngineAnalysis)>) -> Report<'a> {
    let (engine, analysis) = found.unzip();
    let uci = |m: Move| UciMove::from_move(m, game.castling_mode());
    let line = |top: &ScoredMove| Line {
        score: top.white_score(),
        wdl: top.white_wdl(),
        probability: top.probability,
        depth: top.depth,
        uci: top.line.iter().copied().map(uci).collect(),
        san: top.san_line.iter().map(SanPlus::to_string).collect(),
    };
    Report {
        fen: Fen::from_position(game.position(), EnPassantMode::Legal).to_string(),
        game_over: game.game_over(),
        engine,
        depth: analysis.and_then(|a| a.depth),
        nodes: analysis.and_then(|a| a.nodes),
        time_ms: analysis.and_then(|a| a.time).map(|time| time.as_millis()),
        score: analysis.and_then(EngineAnalysis::white_score),
        best_move: analysis.map(|a| Spellings {
            uci: uci(a.best_move),
            san: SanPlus::from_move(a.position.clone(), a.best_move).to_string(),
        }),
        lines: analysis.iter().flat_map(|a| &a.top_moves).map(line).collect(),
    }
}
