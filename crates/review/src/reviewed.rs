//! A game together with its review.

use shakmaty::{ByColor, Color};
use tabiya_pgn::Game;

use crate::{AnnotateError, Explanation, GameContext, Review};

/// A game with its review: what the JSON, the page, a [`Report`](crate::Report) and puzzles are
/// made from.
///
/// ```
/// use tabiya_review::{ReviewedGame, shakmaty::Color};
///
/// let game = "1. f3 {[%eval -0.6]} e5 {[%eval -0.5]} 2. g4 {[%eval #-1]} Qh4# 0-1".parse()?;
/// let game = ReviewedGame::from_evals(game).unwrap().with_focus([Color::White]);
/// assert_eq!(game.worst_moves(), [2, 0]);
/// assert!(game.annotated()?.to_string().contains("g4 $4"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct ReviewedGame {
    game: Game,
    review: Review,
    context: GameContext,
    explanations: Vec<Option<Explanation>>,
    number: u64,
    focus: ByColor<bool>,
}

impl ReviewedGame {
    /// Joins a game and its review. The game need not be annotated.
    ///
    /// # Errors
    /// If the review is of another game.
    pub fn new(game: Game, review: Review) -> Result<ReviewedGame, AnnotateError> {
        if !review.is_of(&game) {
            return Err(AnnotateError::OtherGame);
        }
        let context = GameContext::of(&game);
        let explanations = review.explain(&game);
        Ok(ReviewedGame {
            game,
            review,
            context,
            explanations,
            number: 1,
            focus: ByColor::default(),
        })
    }

    /// A game with the review that [`Review::from_evals`] gives, if it gives one.
    pub fn from_evals(game: Game) -> Option<ReviewedGame> {
        let review = Review::from_evals(&game)?;
        ReviewedGame::new(game, review).ok()
    }

    /// Sets the game's number in its file, which is 1 unless set.
    #[must_use]
    pub fn with_number(self, number: u64) -> ReviewedGame {
        ReviewedGame { number, ..self }
    }

    /// Sets whose play is of interest. With no side named, that of both is.
    #[must_use]
    pub fn with_focus(self, sides: impl IntoIterator<Item = Color>) -> ReviewedGame {
        let mut focus = ByColor::default();
        sides.into_iter().for_each(|side| focus[side] = true);
        ReviewedGame { focus, ..self }
    }

    /// The game as it was given.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Its review.
    pub fn review(&self) -> &Review {
        &self.review
    }

    /// Its opening, phases and times.
    pub fn context(&self) -> &GameContext {
        &self.context
    }

    /// Why the move with this index has its mark, as [`Review::explain`] gives it.
    pub fn explanation(&self, index: usize) -> Option<&Explanation> {
        self.explanations.get(index)?.as_ref()
    }

    /// Its number in its file.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The sides of interest, White first.
    pub fn sides(&self) -> impl Iterator<Item = Color> + use<> {
        let focus = self.focus;
        Color::ALL.into_iter().filter(move |&side| focus[side] || !focus[!side])
    }

    /// The sides that were named.
    #[cfg(feature = "json")]
    pub(crate) fn focus(&self) -> ByColor<bool> {
        self.focus
    }

    /// The indexes of those sides' marked moves, the worst first: by their mark, and then by the
    /// winning chances that they gave away.
    pub fn worst_moves(&self) -> Vec<usize> {
        let mut marked: Vec<_> = self.marked_moves().collect();
        marked.sort_by_key(|&index| std::cmp::Reverse(self.review.severity(index)));
        marked
    }

    /// The same in the order played.
    pub(crate) fn marked_moves(&self) -> impl Iterator<Item = usize> {
        let moves = self.review.moves.iter().enumerate();
        moves
            .filter(|(_, mv)| mv.mark().is_some() && self.sides().any(|side| side == mv.mover))
            .map(|(index, _)| index)
    }

    /// The game with the review written into it.
    ///
    /// # Errors
    /// As [`Review::annotate`].
    pub fn annotated(&self) -> Result<Game, AnnotateError> {
        self.review.annotated(&self.game)
    }
}
