//! A `ChessEngine` made by hand from an engine's raw lines, as ChessCore's adapters are. It shows
//! the parts. `Client` is the finished adapter, with deadlines and cancelling.
//!
//!     cargo run -p tabiya-uci-client --example adapter -- stockfish

use std::{env, error::Error, io};

use tabiya_uci_client::{
    AnalysisRequest, ChessEngine, EngineAnalysis, EngineError, History, Launcher, Limit, Pending,
    ScoredMove, Transport,
    analysis::{UciInfo, best_info_by_rank, parse_best_move, parse_info},
    protocol::UciPosition,
    shakmaty::{Chess, Position},
};

struct Adapter(Box<dyn Transport>);

impl Adapter {
    fn send(&mut self, line: impl ToString) -> Result<(), EngineError> {
        let closed = |error: io::Error| EngineError::EngineUnavailable(error.to_string().into());
        self.0.send(&line.to_string()).map_err(closed)
    }

    async fn search(&mut self, request: AnalysisRequest) -> Result<EngineAnalysis, EngineError> {
        self.send(format_args!("setoption name MultiPV value {}", request.lines()))?;
        self.send(UciPosition::from(request.history()))?;
        self.send(request.limits())?;

        let (output, position) = (self.0.output(), request.history().position());
        let mut infos = Vec::new();
        while let Some(line) = output.next_line().await {
            if let Some(info) = parse_info(&line) {
                infos.push(info);
            } else if parse_best_move(&line).is_some() {
                let by_rank = best_info_by_rank(infos);
                let top_moves = by_rank.values().filter_map(|info| scored(position, info));
                return EngineAnalysis::new(position, top_moves);
            }
        }
        Err(EngineError::AnalysisFailed("the engine closed its output".into()))
    }
}

fn scored(position: &Chess, info: &UciInfo) -> Option<ScoredMove> {
    let mut after = position.clone();
    let line = info.pv.iter().map_while(|uci| {
        let legal = uci.to_move(&after).ok()?;
        after.play_unchecked(legal);
        Some(legal)
    });
    Some(ScoredMove::new(position, line)?.with_score(info.score?))
}

impl ChessEngine for Adapter {
    fn name(&self) -> &str {
        "Adapter"
    }

    fn is_ready(&self) -> bool {
        true
    }

    fn analyze(&mut self, request: AnalysisRequest) -> Pending<'_, EngineAnalysis> {
        Pending::new(self.search(request))
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let program = env::args().nth(1).unwrap_or("stockfish".into());
    let mut engine = Adapter(Launcher::program(program).transport()?);
    engine.0.uci()?;

    let request = AnalysisRequest::new(History::default(), Limit::Depth(10)).with_lines(3);
    for top in engine.analyze(request).wait()?.top_moves {
        println!("{} {}", top.notation, top.white_score().ok_or("no score")?);
    }
    Ok(engine.0.quit()?)
}
