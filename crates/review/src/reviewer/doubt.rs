//! Whether a stored review with no hash of its moves was made for other moves than the game has.
//!
//! Only its scores can tell. A move is in doubt if it leaves a piece to be won, and the stored score
//! takes no notice. That is also true of a sound sacrifice, so the engine looks at the position. The
//! review is of other moves if the engine takes the piece, and gains much more than the score says.

use shakmaty::Position;
use tabiya_pgn::Game;
use tabiya_tactics::offered;
use tabiya_uci_analysis::{AnalysisRequest, ChessEngine, Limit, Pending};

use crate::{Review, explain::Turn};

/// In centipawns: a move that gives a piece away loses more than this.
const UNNOTICED: u32 = 100;
/// In points of winning chances. Two engines seldom differ by so much over a plain capture.
const CONTRADICTION: f64 = 20.0;

pub(crate) fn is_of_other_moves<'a>(
    review: &'a Review,
    game: &'a Game,
    mut engine: impl ChessEngine + 'a,
    limit: Limit,
) -> Pending<'a, bool> {
    let turns: Vec<_> = Turn::all(game).collect();
    Pending::new(async move {
        for (turn, mv) in turns.into_iter().zip(&review.moves) {
            if let (Some(played), Some(stored)) = (turn.played, mv.score)
                && mv.judgement.is_some_and(|judgement| judgement.loss < UNNOTICED)
                && let Some(piece) = offered(&turn.position, played)
                && let Ok(after) = turn.position.play(played)
                && !after.is_game_over()
            {
                let found = engine.analyze(AnalysisRequest::new(after, limit).forgetting()).await?;
                let chances = found.white_score().unwrap_or(stored).win_percent(mv.mover);
                if found.best_move.to() == piece.square
                    && stored.win_percent(mv.mover) - chances >= CONTRADICTION
                {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    })
}
