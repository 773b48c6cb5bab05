//! From a PGN game to a request, and between a score and the `[%eval]` of a comment.

use shakmaty::{Color, EnPassantMode, fen::Fen};
use tabiya_pgn::{Eval, Game, MoveToken, NodeId};

use crate::{AnalysisRequest, EngineError, History, Limit, Score, WhiteScore};

impl AnalysisRequest {
    /// Asks about the position after a node's move, with all the moves that led to it. The node
    /// may be in a variation.
    ///
    /// The line is replayed from the start. To follow a whole game, keep a [`History`] and
    /// [`play`](History::play) each node's move on it.
    ///
    /// ```
    /// use tabiya_pgn::Game;
    /// use tabiya_uci_analysis::{AnalysisRequest, Limit};
    ///
    /// let game: Game = "1. e4 e5 2. Nf3 *".parse()?;
    /// let last = game.main_line().last().unwrap().id();
    /// let request = AnalysisRequest::from_game(&game, last, Limit::Depth(12))?;
    /// assert_eq!(request.history().moves().len(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`EngineError::InvalidPosition`] if the game is neither chess nor Chess960, or has no such
    /// node.
    pub fn from_game(game: &Game, node: NodeId, limit: Limit) -> Result<Self, EngineError> {
        Ok(Self::new(history_at(game, node)?, limit))
    }
}

/// The position after a node's move, with all the moves that led to it. The node may be in a
/// variation.
///
/// # Errors
/// [`EngineError::InvalidPosition`] if the game is neither chess nor Chess960, or has no such node.
#[doc(alias = "from_game", alias = "from_node")]
pub fn history_at(game: &Game, node: NodeId) -> Result<History, EngineError> {
    let invalid = |why: &str| EngineError::InvalidPosition(why.into());
    let start = game.start().as_chess();
    let start = start.ok_or_else(|| invalid("only chess and Chess960 can be analysed"))?;
    let node = game.node(node).ok_or_else(|| invalid("the game has no such node"))?;
    let line: Vec<_> = std::iter::successors(Some(node), |node| node.parent()).collect();
    let mut history = History::from(start);
    line.iter().rev().skip(1).try_for_each(|node| history.play(node.mv()))?;
    Ok(history)
}

/// Plays moves as someone would type or paste them, in any spelling that a PGN file may have.
///
/// ```
/// use tabiya_uci_analysis::{History, play_line};
///
/// let mut game = History::default();
/// play_line(&mut game, "1. e4 c7-c5 2. g1f3! 0000")?;
/// assert!(game.turn().is_white());
/// # Ok::<(), tabiya_uci_analysis::EngineError>(())
/// ```
///
/// # Errors
/// [`EngineError::InvalidPosition`] if a word is no move, or no legal one. The legal moves before an
/// illegal one stay played.
pub fn play_line(history: &mut History, moves: &str) -> Result<(), EngineError> {
    let tokens = MoveToken::parse_line(moves);
    for token in tokens.map_err(|error| EngineError::InvalidPosition(error.to_string()))? {
        let m = token.to_move(history.position()).map_err(|error| {
            let fen = Fen::from_position(history.position(), EnPassantMode::Legal);
            EngineError::InvalidPosition(format!(
                "cannot play \"{token}\": {error} {token} in {fen}"
            ))
        })?;
        history.play(m)?;
    }
    Ok(())
}

impl From<WhiteScore> for Eval {
    fn from(score: WhiteScore) -> Eval {
        match score.for_side(Color::White) {
            Score::Cp(centipawns) => Eval::Centipawns(centipawns),
            Score::Mate(moves) => Eval::Mate { winner: Color::White, moves },
            Score::Mated(moves) => Eval::Mate { winner: Color::Black, moves },
        }
    }
}

impl From<Eval> for WhiteScore {
    fn from(eval: Eval) -> WhiteScore {
        match eval {
            Eval::Centipawns(centipawns) => WhiteScore::new(Score::Cp(centipawns), Color::White),
            Eval::Mate { winner, moves } => WhiteScore::new(Score::Mate(moves), winner),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::UciPosition;

    #[test]
    fn a_request_follows_the_line_of_its_node() {
        let mut game: Game = "1. e4 e5 (1... c5 2. Nf3) 2. -- d5 *".parse().unwrap();
        let sent = |game: &Game, node| {
            let request = AnalysisRequest::from_game(game, node, Limit::Infinite);
            request.map(|request| UciPosition::from(request.history()).to_string())
        };
        let c5 = game.root().next().unwrap().children().nth(1).unwrap();
        let (nf3, d5) = (c5.next().unwrap().id(), game.main_line().last().unwrap().id());
        assert_eq!(sent(&game, NodeId::ROOT).unwrap(), "position startpos");
        assert_eq!(sent(&game, nf3).unwrap(), "position startpos moves e2e4 c7c5 g1f3");
        assert!(sent(&game, d5).unwrap().ends_with(" b KQkq - 1 2 moves d7d5"));
        game.remove(nf3).unwrap();
        assert!(matches!(sent(&game, nf3), Err(EngineError::InvalidPosition(_))));
    }

    #[test]
    fn blacks_scores_go_into_pgn_and_back() {
        for (score, text) in
            [(Score::Cp(40), "-0.4"), (Score::mate(3), "#-3"), (Score::mate(0), "#0")]
        {
            let score = WhiteScore::new(score, Color::Black);
            assert_eq!(Eval::from(score).to_string(), text);
            assert_eq!(WhiteScore::from(text.parse::<Eval>().unwrap()), score);
        }
    }
}
