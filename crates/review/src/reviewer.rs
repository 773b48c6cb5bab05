//! Asks an engine about a game, one move at a time.

use shakmaty::{Move, Position};
use tabiya_pgn::Game;
use tabiya_uci_analysis::{
    AnalysisRequest, ChessEngine, EngineAnalysis, EngineError, GameOver, History, Limit, Pending,
    Score, UciMove, WhiteScore,
};

use crate::{
    Review, ReviewedMove,
    review::{STALEMATE, usual_start_score},
};

/// A review in progress, for callers who show each move as it is judged, cancel, or replace an
/// engine that died.
///
/// The engine forgets earlier games at the first move and then keeps what it learns, so with a
/// node or depth limit the same game always gets the same review.
///
/// ```
/// use tabiya_review::{Review, Reviewer, analysis::{ChessEngine, EngineError, Limit}, pgn::Game};
///
/// fn with_progress(game: &Game, mut engine: impl ChessEngine) -> Result<Review, EngineError> {
///     let mut reviewer = Reviewer::new(game, Limit::Depth(12))?;
///     while let Some(mv) = reviewer.next_move(&mut engine).wait()? {
///         println!("{} {:?}, {} to go", mv.san, mv.mark(), reviewer.remaining());
///     }
///     Ok(reviewer.into_review())
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Reviewer {
    limit: Limit,
    moves: Vec<Option<Move>>,
    review: Review,
    /// The game up to the next move, and the engine's view of that position.
    history: History,
    analysis: Option<EngineAnalysis>,
    /// Searches that ignored the limit, less those that kept it.
    balance: isize,
}

impl Reviewer {
    /// Starts a review of the main line, with this limit for each position.
    ///
    /// # Errors
    /// [`EngineError::InvalidPosition`] if the game is neither chess nor Chess960, and
    /// [`EngineError::InvalidOption`] for a limit that would never end.
    pub fn new(game: &Game, limit: Limit) -> Result<Reviewer, EngineError> {
        if limit == Limit::Infinite {
            return Err(EngineError::InvalidOption("a review needs a limit that ends".into()));
        }
        let variant =
            || EngineError::InvalidPosition("only chess and Chess960 can be analysed".into());
        let history = History::from(game.start().as_chess().ok_or_else(variant)?);
        let review = Review {
            engine: None,
            limit: Some(limit),
            limit_ignored: false,
            start_score: usual_start_score(game.start()),
            moves: Vec::new(),
        };
        let moves = game.main_line().map(|node| node.mv()).collect();
        Ok(Reviewer { limit, moves, review, history, analysis: None, balance: 0 })
    }

    /// How many moves are still to judge.
    pub fn remaining(&self) -> usize {
        self.moves.len() - self.review.moves.len()
    }

    /// Judges the next move, or gives `None` after the last. Dropping the result cancels the
    /// search.
    ///
    /// It fails if the engine does, or gives no score. After a failure or a cancel, the next call
    /// tries the same move again, with whichever engine it is given.
    pub fn next_move<'a>(
        &'a mut self,
        mut engine: impl ChessEngine + 'a,
    ) -> Pending<'a, Option<ReviewedMove>> {
        Pending::new(async move {
            self.review.engine.get_or_insert_with(|| engine.name().to_owned());
            let Some(&played) = self.moves.get(self.review.moves.len()) else { return Ok(None) };
            if self.review.moves.is_empty() && self.analysis.is_none() {
                let request = AnalysisRequest::new(&self.history, self.limit).forgetting();
                self.analysis = self.search(&mut engine, request).await?;
                let own = self.analysis.as_ref().and_then(EngineAnalysis::white_score);
                self.review.start_score = self.review.start_score.or(own);
            }
            let mut history = self.history.clone();
            history.play(played)?;
            let next = self.search(&mut engine, AnalysisRequest::new(&history, self.limit)).await?;

            let mut mv = ReviewedMove::new(&self.history.position().into(), played);
            if let Some(EngineAnalysis { position, best_move, top_moves, .. }) = &self.analysis {
                mv.best_move = Some(UciMove::from_move(*best_move, history.castling_mode()));
                mv.best_line = match top_moves.iter().find(|top| top.mv == *best_move) {
                    Some(top) => top.san_line.iter().take(12).copied().collect(),
                    None => vec![shakmaty::san::SanPlus::from_move(position.clone(), *best_move)],
                };
            }
            let after = match &next {
                Some(analysis) => analysis.white_score(),
                None => {
                    history.position().is_stalemate().then(|| WhiteScore::new(STALEMATE, mv.mover))
                }
            };
            mv.judge(
                self.review.moves.last().map_or(self.review.start_score, |last| last.score),
                after,
            );
            (self.history, self.analysis) = (history, next);
            self.review.moves.push(mv.clone());
            Ok(Some(mv))
        })
    }

    /// The review of the moves judged so far.
    pub fn into_review(self) -> Review {
        Review { limit_ignored: self.balance > 0, ..self.review }
    }

    /// `None` if there is no legal move.
    async fn search(
        &mut self,
        engine: &mut impl ChessEngine,
        request: AnalysisRequest,
    ) -> Result<Option<EngineAnalysis>, EngineError> {
        if matches!(request.history().game_over(), Some(GameOver::Checkmate | GameOver::Stalemate))
        {
            return Ok(None);
        }
        let analysis = engine.analyze(request).await?;
        match analysis.score {
            None => return Err(EngineError::AnalysisFailed("the engine gave no score".into())),
            // A mate, a dead draw or a forced answer to a check may rightly end a search early.
            Some(Score::Cp(cp)) if cp != 0 && !analysis.position.is_check() => {
                self.balance += if ignores(self.limit, &analysis) { 1 } else { -1 };
            }
            Some(_) => {}
        }
        Ok(Some(analysis))
    }
}

fn ignores(limit: Limit, analysis: &EngineAnalysis) -> bool {
    analysis.cut_off
        || match limit {
            // Engines look at the count only now and then.
            Limit::Nodes(limit) => {
                let most = limit.saturating_mul(4).max(50_000);
                analysis.nodes.is_some_and(|nodes| nodes < limit / 10 || nodes > most)
            }
            Limit::Depth(limit) => analysis.depth.is_some_and(|depth| depth.abs_diff(limit) > 1),
            _ => false,
        }
}
