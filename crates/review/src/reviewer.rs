//! Asks an engine about a game, one move at a time.

use std::collections::VecDeque;

use shakmaty::Move;
use tabiya_pgn::{Game, GamePosition};
use tabiya_uci_analysis::{
    AnalysisRequest, ChessEngine, EngineAnalysis, EngineError, GameOver, History, Limit, Pending,
    Score, WhiteScore,
};

use crate::{Review, ReviewedMove, rules};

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
    ends_drawn: bool,
    /// The game up to the next move.
    history: History,
    /// What is known of that position, and then of those that forced moves lead to from it.
    findings: VecDeque<Finding>,
    /// Searches that ignored the limit, less those that kept it.
    balance: isize,
}

/// What the engine, or else the rules, make of a position.
#[derive(Clone, Debug)]
struct Finding {
    score: WhiteScore,
    best_line: Vec<Move>,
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
            start_score: rules::usual_start_score(game.start()),
            moves: Vec::new(),
        };
        let moves = game.main_line().map(|node| node.mv()).collect();
        let ends_drawn = rules::ends_drawn(game);
        Ok(Reviewer {
            limit,
            moves,
            review,
            ends_drawn,
            history,
            findings: VecDeque::new(),
            balance: 0,
        })
    }

    /// How many moves are still to judge.
    pub fn remaining(&self) -> usize {
        self.moves.len() - self.review.moves.len()
    }

    /// Judges the next move, or gives `None` after the last. Dropping the result cancels the
    /// search.
    ///
    /// It fails if the engine does, or gives no score where there is a choice of moves. After a
    /// failure or a cancel, the next call tries the same move again, with whichever engine it is
    /// given.
    pub fn next_move<'a>(
        &'a mut self,
        mut engine: impl ChessEngine + 'a,
    ) -> Pending<'a, Option<ReviewedMove>> {
        Pending::new(async move {
            self.review.engine.get_or_insert_with(|| engine.name().to_owned());
            let index = self.review.moves.len();
            let Some(&played) = self.moves.get(index) else { return Ok(None) };
            if self.findings.is_empty() {
                self.findings = self.examine(&mut engine, self.history.clone(), index).await?;
                let own = self.findings.front().map(|finding| finding.score);
                self.review.start_score = self.review.start_score.or(own);
            }
            let mut history = self.history.clone();
            history.play(played)?;
            let next = match self.findings.len() {
                2.. if played.is_some() => self.findings.split_off(1),
                _ => self.examine(&mut engine, history.clone(), index + 1).await?,
            };

            let position = GamePosition::from(self.history.position());
            let mut mv = ReviewedMove::new(&position, played);
            mv.set_best_line(&position, &self.findings[0].best_line);
            let after = (!mv.is_checkmate()).then(|| next[0].score);
            mv.judge(&position, self.review.score_before(index), after);
            self.history = history;
            self.findings = next;
            self.review.moves.push(mv.clone());
            Ok(Some(mv))
        })
    }

    /// The review of the moves judged so far.
    pub fn into_review(self) -> Review {
        Review { limit_ignored: self.balance > 0, ..self.review }
    }

    /// The finding for the position after `ply` moves. An engine may play the only legal move with
    /// no search and no score. The score then comes from the position after that move, whose
    /// finding follows in the result.
    async fn examine(
        &mut self,
        engine: &mut impl ChessEngine,
        mut history: History,
        ply: usize,
    ) -> Result<VecDeque<Finding>, EngineError> {
        let mut forced = Vec::new();
        let last = loop {
            if let Some(score) = self.settled_score(&history, ply + forced.len()) {
                break Finding { score, best_line: Vec::new() };
            }
            let request = AnalysisRequest::new(&history, self.limit);
            let is_first = ply == 0 && forced.is_empty();
            let analysis =
                engine.analyze(if is_first { request.forgetting() } else { request }).await?;
            if let Some(score) = analysis.white_score() {
                if !analysis.may_end_early() {
                    self.balance +=
                        if analysis.missed_limit(self.limit).is_some() { 1 } else { -1 };
                }
                break Finding { score, best_line: chosen_line(analysis) };
            }
            let only = rules::only_move(&history.position().into())
                .ok_or_else(|| EngineError::AnalysisFailed("the engine gave no score".into()))?;
            // Forced moves can go round in a circle.
            if history.game_over() == Some(GameOver::Repetition) {
                break Finding { score: rules::drawn(), best_line: vec![only] };
            }
            forced.push((history.turn(), only));
            history.play(only)?;
        };

        let mut findings = VecDeque::from([last]);
        for (mover, only) in forced.into_iter().rev() {
            let score = rules::before_forced_move(findings[0].score, mover);
            findings.push_front(Finding { score, best_line: vec![only] });
        }
        Ok(findings)
    }

    /// The score of a position in which the game is over.
    fn settled_score(&self, history: &History, ply: usize) -> Option<WhiteScore> {
        match history.game_over()? {
            GameOver::Checkmate => Some(WhiteScore::new(Score::Mated(0), history.turn())),
            GameOver::Stalemate => Some(rules::drawn()),
            _ => (self.ends_drawn && ply == self.moves.len()).then(rules::drawn),
        }
    }
}

/// The line of the engine's choice. After a search that ended on a bound, it is not among the top
/// moves, or goes further than the one there.
fn chosen_line(analysis: EngineAnalysis) -> Vec<Move> {
    let top_lines = analysis.top_moves.into_iter().map(|top| top.line);
    let mut lines = [analysis.best_line].into_iter().chain(top_lines);
    let line = lines.find(|line| line.first() == Some(&analysis.best_move));
    line.unwrap_or_else(|| vec![analysis.best_move])
}
