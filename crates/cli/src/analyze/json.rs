//! The `--json` form, which docs/cli/analyze.md describes.

use std::io::Write;

use serde::Serialize;
use tabiya::{
    analysis::{EngineAnalysis, GameOver, History, ScoredMove, UciMove, Wdl, WhiteScore},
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

/// `found` is the engine's name and its analysis, unless there was no move to search.
pub(super) fn print(game: &History, found: Option<(&str, &EngineAnalysis)>) -> anyhow::Result<()> {
    let (engine, analysis) = found.unzip();
    let uci = |m: Move| UciMove::from_move(m, game.castling_mode());
    let line = |top: &ScoredMove| Line {
        score: top.score.map(|score| WhiteScore::new(score, game.turn())),
        wdl: top.wdl.map(|wdl| game.turn().fold_wb(wdl, -wdl)),
        probability: top.probability,
        depth: top.depth,
        uci: top.line.iter().copied().map(uci).collect(),
        san: top.san_line.iter().map(SanPlus::to_string).collect(),
    };
    let report = Report {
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
    };
    Ok(writeln!(terminal::data(), "{}", serde_json::to_string(&report)?)?)
}
