//! A puzzle finder: positions after a blunder in which only one move wins, written as EPD.
//!
//!     cargo run --release -p tabiya --example puzzles -- games.pgn [ENGINE] > puzzles.epd

use std::{
    env,
    error::Error,
    io::{self, Write},
};

use tabiya::{
    client::{AnalysisRequest, Client, EngineAnalysis, Limit, Score, ScoredMove},
    pgn::{ErrorKind, Reader},
    review::{Mark, Review},
    shakmaty::{EnPassantMode, Position, fen::Epd},
};

/// A quick search finds the blunders, and a longer one checks what follows them.
const SCAN: Limit = Limit::Nodes(20_000);
const CHECK: Limit = Limit::Nodes(200_000);
/// The gap keeps out positions whose second move nearly wins too.
const WINS: Score = Score::Cp(300);
const DOES_NOT_WIN: Score = Score::Cp(100);

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = env::args_os().skip(1);
    let reader = Reader::open(args.next().ok_or("usage: puzzles FILE [ENGINE]")?)?;
    let mut engine = args
        .next()
        .map_or_else(|| Client::in_process(tabiya::engine::run), Client::spawn)
        .wait()?;

    for (number, game) in (1..).zip(reader.games()) {
        let game = match game {
            Ok(game) => game,
            Err(error) if matches!(error.kind(), ErrorKind::Io(_)) => return Err(error.into()),
            Err(error) => {
                eprintln!("skipped {error}");
                continue;
            }
        };
        if game.start().as_chess().is_none() {
            eprintln!("skipped game {number}: engines play only chess and Chess960");
            continue;
        }
        // Games that Lichess has analysed bring their own scores.
        let review = match Review::from_evals(&game) {
            Some(review) => review,
            None => Review::from_engine(&game, &mut engine, SCAN).wait()?,
        };

        for (played, (node, position)) in review.moves.iter().zip(game.positions().skip(1)) {
            if played.mark() != Some(Mark::Blunder) || position.legal_moves().len() < 2 {
                continue;
            }
            let request = AnalysisRequest::from_game(&game, node.id(), CHECK)?;
            let analysis = engine.analyze(request.with_lines(2).forgetting()).wait()?;
            if let Some(best) = only_win(&analysis) {
                let epd = Epd::from_position(&position, EnPassantMode::Legal);
                let dots = played.mover.fold_wb(".", "...");
                let id = format!("game {number}, after {}{dots} {}", played.number, played.san);
                writeln!(io::stdout(), "{epd} bm {}; id \"{id}\";", best.notation)?;
            }
        }
    }
    Ok(())
}

/// The best move, if it wins and the second best does not. Scores are for the side to move.
fn only_win(analysis: &EngineAnalysis) -> Option<&ScoredMove> {
    let [best, second] = &analysis.top_moves[..] else { return None };
    (best.score? >= WINS && second.score? <= DOES_NOT_WIN).then_some(best)
}
