//! One side of one game, as each part of a report takes it.

use shakmaty::{Color, KnownOutcome, Outcome};
use tabiya_openings::Opening;
use tabiya_pgn::Game;
use tabiya_uci_analysis::WhiteScore;

use crate::{ReviewedGame, win_percent};

/// A game that has no scores. Its result and its opening still count in a
/// [`Report`](crate::Report).
#[derive(Clone, Debug)]
pub struct UnscoredGame {
    game: Box<Game>,
    opening: Option<Opening>,
    number: u64,
    sides: Vec<Color>,
}

impl UnscoredGame {
    /// A game with its number in its file, and the sides of interest. With none named, both are.
    pub fn new(game: Game, number: u64, sides: impl IntoIterator<Item = Color>) -> UnscoredGame {
        let named: Vec<Color> = sides.into_iter().collect();
        let sides = Color::ALL.into_iter().filter(|side| named.is_empty() || named.contains(side));
        let (opening, sides) = (Opening::of_game(&game), sides.collect());
        UnscoredGame { game: Box::new(game), opening, number, sides }
    }

    /// The game as it was given.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Its number in its file.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The sides of interest, White first.
    pub fn sides(&self) -> impl Iterator<Item = Color> {
        self.sides.iter().copied()
    }
}

/// The player's side of a game, with or without scores.
#[derive(Clone, Copy)]
pub(super) struct Side<'a> {
    pub(super) game: &'a Game,
    pub(super) color: Color,
    pub(super) opening: Option<Opening>,
    /// How many games the reporter had been given before it.
    pub(super) index: u64,
    /// The game's number in its file.
    pub(super) number: u64,
}

impl<'a> Side<'a> {
    pub(super) fn of_reviewed(game: &'a ReviewedGame, color: Color, index: u64) -> Side<'a> {
        let (opening, number) = (game.context().opening, game.number());
        Side { game: game.game(), color, opening, index, number }
    }

    pub(super) fn of_unscored(game: &'a UnscoredGame, color: Color, index: u64) -> Side<'a> {
        Side { game: &game.game, color, opening: game.opening, index, number: game.number }
    }

    /// 1 for a win, a half for a draw and 0 for a loss. `None` if the game is unfinished.
    pub(super) fn points(self) -> Option<f64> {
        match self.game.result() {
            Outcome::Known(KnownOutcome::Decisive { winner }) => {
                Some(f64::from(winner == self.color))
            }
            Outcome::Known(KnownOutcome::Draw) => Some(0.5),
            Outcome::Unknown => None,
        }
    }

    /// The points that the player can expect from a position with this score.
    pub(super) fn expects(self, score: WhiteScore) -> f64 {
        let whites = win_percent(score) / 100.0;
        self.color.fold_wb(whites, 1.0 - whites)
    }
}
