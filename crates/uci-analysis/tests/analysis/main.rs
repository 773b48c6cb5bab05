//! The analysis crate from outside.

mod accumulator;
mod engine;
#[cfg(feature = "pgn")]
mod epd;
mod output;
#[cfg(feature = "pgn")]
mod same_rules;
#[cfg(feature = "serde")]
mod stored;
#[cfg(feature = "syzygy")]
mod syzygy;

use tabiya_uci_analysis::{
    Accumulator, EngineAnalysis, EngineError, History, protocol::UciResponse, shakmaty::Chess,
};

fn after(moves: &str) -> Chess {
    let mut game = History::default();
    moves.split_whitespace().for_each(|m| game.play_uci(m.parse().unwrap()).unwrap());
    game.position().clone()
}

/// Each update of a search, and last its result if `output` has a `bestmove`.
fn follow(
    position: &Chess,
    lines: usize,
    output: &str,
) -> Result<Vec<EngineAnalysis>, EngineError> {
    let (mut search, mut seen) = (Accumulator::new(position, lines), Vec::new());
    for line in output.lines() {
        match line.parse() {
            Ok(UciResponse::Info(info)) if search.push(&info) => seen.extend(search.analysis()),
            Ok(UciResponse::BestMove(best)) => {
                return search.finish(&best).map(|last| [seen, vec![last]].concat());
            }
            _ => {}
        }
    }
    Ok(seen)
}
