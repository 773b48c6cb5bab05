//! Asks an engine about a game, one move at a time.
//!
//! Which search comes next follows from the answers so far and from nothing else. So a review can
//! stop after any search and go on with another engine, and a game always gets the same review.

#[cfg(feature = "batch")]
mod doubt;
mod lists;
mod looks;
mod search;
mod tables;

use shakmaty::Move;
use tabiya_openings::Opening;
use tabiya_pgn::{Game, GamePosition};
use tabiya_uci_analysis::{ChessEngine, EngineError, History, Limit, Pending};

#[cfg(feature = "batch")]
pub(crate) use self::doubt::is_of_other_moves;
use self::search::Finding;
pub(crate) use self::tables::Tables;
use crate::{Choice, Review, ReviewedMove, rules};

/// A review in progress, for callers who show each move as it is judged, cancel, or replace an
/// engine that died.
///
/// Each position gets one search with the limit. A move that looks bad gets a second, deeper look
/// on both sides before it is marked, and then the engine lists its best moves. In all, that takes
/// about twice the limit for each position, and more in a game full of mistakes.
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
    tables: Tables,
    moves: Vec<Option<Move>>,
    book_plies: usize,
    ends_drawn: bool,
    review: Review,
    /// The game up to the next move.
    history: History,
    /// What is known of each position from the start, up to a few moves beyond the next.
    findings: Vec<Finding>,
    /// The lists of best moves that have been made for the next move.
    lists: Vec<Vec<Choice>>,
    /// Searches that ignored the limit, less those that kept it.
    balance: isize,
    /// How many answers have been taken in.
    steps: usize,
}

impl Reviewer {
    /// Starts a review of the main line, with this limit for the first look at each position.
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
        Ok(Reviewer {
            limit,
            tables: Tables::default(),
            moves: game.main_line().map(|node| node.mv()).collect(),
            book_plies: Opening::named_plies(game),
            ends_drawn: rules::ends_drawn(game),
            review: Review {
                limit: Some(limit),
                ..Review::new(rules::usual_start_score(game.start()), Vec::new())
            },
            history,
            findings: Vec::new(),
            lists: Vec::new(),
            balance: 0,
            steps: 0,
        })
    }

    /// Settles the endings that these tables hold: a move that keeps the result gets no mark, and
    /// one that gives it away is a blunder. A damaged table fails the move that needs it.
    #[cfg(feature = "syzygy")]
    #[must_use]
    pub fn syzygy(self, tables: tabiya_uci_analysis::Tablebases) -> Reviewer {
        self.with_tables(tables.into())
    }

    #[cfg(any(feature = "batch", feature = "syzygy"))]
    pub(crate) fn with_tables(self, tables: Tables) -> Reviewer {
        Reviewer { tables, ..self }
    }

    /// How many moves are still to judge.
    pub fn remaining(&self) -> usize {
        self.moves.len() - self.review.moves.len()
    }

    /// It grows with each search, and so tells an engine that gets on from one that is stuck.
    #[cfg(feature = "batch")]
    pub(crate) fn steps(&self) -> usize {
        self.steps
    }

    /// Judges the next move, or gives `None` after the last. The searches run a few moves ahead of
    /// it. Dropping the result cancels the search.
    ///
    /// It fails if the engine does, or gives no score where there is a choice of moves. After a
    /// failure or a cancel, the next call tries the same search again, with whichever engine it is
    /// given.
    pub fn next_move<'a>(
        &'a mut self,
        mut engine: impl ChessEngine + 'a,
    ) -> Pending<'a, Option<ReviewedMove>> {
        Pending::new(async move {
            self.review.engine.get_or_insert_with(|| engine.name().to_owned());
            let index = self.review.moves.len();
            let Some(&played) = self.moves.get(index) else { return Ok(None) };
            while let Some(look) = self.next_look() {
                self.look(&mut engine, look).await?;
                self.steps += 1;
            }
            self.review.start_score.get_or_insert(self.findings[0].score);
            self.undo_false_alarm(index);

            let mut mv = self.judged(index);
            if mv.mark().is_some() {
                self.add_choices(&mut engine, &mut mv).await?;
            } else {
                mv.praise = self.praise(&mut engine, &mv).await?;
            }
            self.history.play(played)?;
            self.lists.clear();
            self.review.moves.push(mv.clone());
            Ok(Some(mv))
        })
    }

    /// The review of the moves judged so far.
    pub fn into_review(self) -> Review {
        Review { limit_ignored: self.balance > 0, ..self.review }
    }

    /// The next move, by the findings on both sides of it.
    fn judged(&self, index: usize) -> ReviewedMove {
        let (before, after) = (&self.findings[index], &self.findings[index + 1]);
        let mut position = GamePosition::from(self.history.position());
        let mut mv =
            ReviewedMove::new(&position, self.moves[index], position.san(self.moves[index]));
        mv.set_best_line(&position, &before.line);
        let score = (!mv.is_checkmate()).then_some(after.score);
        mv.judge(&position, self.review.score_before(index), score);
        mv.set_mark(self.mark(index));
        if mv.mark().is_some() {
            position.advance_unchecked(self.moves[index]);
            mv.reply_line = rules::in_san(&position, &after.line);
        }
        mv
    }

    /// The game up to the position after `ply` moves, which is not before the next move.
    fn history_at(&self, ply: usize) -> Result<History, EngineError> {
        let mut history = self.history.clone();
        self.moves[self.review.moves.len()..ply].iter().try_for_each(|&mv| history.play(mv))?;
        Ok(history)
    }
}
