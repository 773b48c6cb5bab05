//! One test binary, because linking is slow.

mod annotate;
mod engine;
mod method;

use tabiya_review::{
    analysis::{AnalysisRequest, ChessEngine, EngineAnalysis, Pending, Score, ScoredMove},
    pgn::Game,
    shakmaty::{Position, san::San},
};

fn game(text: &str) -> Game {
    text.parse().unwrap()
}

/// Gives White's scores and best lines from a script, one per search. An empty entry fails.
struct Scripted {
    script: Vec<(i32, &'static str)>,
    requests: Vec<AnalysisRequest>,
}

fn scripted(script: &[(i32, &'static str)]) -> Scripted {
    Scripted { script: script.to_vec(), requests: Vec::new() }
}

impl ChessEngine for Scripted {
    fn name(&self) -> &str {
        "Script"
    }

    fn is_ready(&self) -> bool {
        true
    }

    fn analyze(&mut self, request: AnalysisRequest) -> Pending<'_, EngineAnalysis> {
        let (start, (white, line)) = (request.history().position().clone(), self.script.remove(0));
        self.requests.push(request);
        let mut position = start.clone();
        let line = line.split_whitespace().map(|san| {
            let mv = san.parse::<San>().unwrap().to_move(&position).unwrap();
            position.play_unchecked(mv);
            mv
        });
        let score = Score::Cp(start.turn().fold_wb(white, -white));
        let top = ScoredMove::new(&start, line).map(|top| top.with_score(score));
        Pending::ready(EngineAnalysis::new(&start, top).map(|mut analysis| {
            analysis.nodes = Some(1000);
            analysis
        }))
    }
}
