//! One test binary, because linking is slow.

mod annotate;
#[cfg(feature = "batch")]
mod batch;
mod context;
mod engine;
#[cfg(feature = "json")]
mod json;
mod method;
mod stored;
mod verdicts;

use tabiya_review::{
    analysis::{AnalysisRequest, ChessEngine, EngineAnalysis, Pending, Score, ScoredMove},
    pgn::{Game, Reader},
    shakmaty::{Position, san::San},
};

fn game(text: &str) -> Game {
    text.parse().unwrap()
}

fn fixture(name: &str) -> std::path::PathBuf {
    std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/review").join(name)
}

fn games(path: impl AsRef<std::path::Path>) -> Vec<Game> {
    Reader::open(path).unwrap().games().map(Result::unwrap).collect()
}

fn shared(name: &str) -> std::path::PathBuf {
    std::path::Path::new(&std::env::var_os("TABIYA_SHARED").expect("TABIYA_SHARED is set"))
        .join(name)
}

/// In a script, an answer that has a move and no score.
const NO_SCORE: i32 = i32::MAX;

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
        let top = ScoredMove::new(&start, line)
            .map(|top| if white == NO_SCORE { top } else { top.with_score(score) });
        Pending::ready(EngineAnalysis::new(&start, top).map(|mut analysis| {
            analysis.nodes = Some(1000);
            analysis
        }))
    }
}
