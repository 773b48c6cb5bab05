//! The main line as a score sheet shows it.

use std::iter::{FusedIterator, Peekable};

use shakmaty::Color;

use crate::{Game, MainLine, Node};

/// One numbered row of a score sheet, from [`Game::move_pairs`].
///
/// ```
/// let game: tabiya_pgn::Game = "1. e4 e5 {Solid.} 2. Nf3 1-0".parse()?;
/// let pairs: Vec<_> = game.move_pairs().collect();
/// let e5 = pairs[0].black.unwrap();
/// assert_eq!((e5.san().to_string().as_str(), e5.comments().next()), ("e5", Some("Solid.")));
/// assert!(pairs[1].number == 2 && pairs[1].black.is_none());
/// # Ok::<(), tabiya_pgn::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct MovePair<'a> {
    /// The move number.
    pub number: u32,
    /// White's move with its comments. `None` in the first row if Black starts.
    pub white: Option<Node<'a>>,
    /// Black's move with its comments. `None` in the last row if White moved last.
    pub black: Option<Node<'a>>,
}

/// The rows of a score sheet, from [`Game::move_pairs`].
#[derive(Clone, Debug)]
pub struct MovePairs<'a>(Peekable<MainLine<'a>>);

impl Game {
    /// The main line in numbered pairs.
    pub fn move_pairs(&self) -> MovePairs<'_> {
        MovePairs(self.main_line().peekable())
    }
}

impl<'a> Iterator for MovePairs<'a> {
    type Item = MovePair<'a>;

    fn next(&mut self) -> Option<MovePair<'a>> {
        let number = self.0.peek()?.number();
        let [white, black] = Color::ALL.map(|side| self.0.next_if(|node| node.mover() == side));
        Some(MovePair { number, white, black })
    }
}

impl FusedIterator for MovePairs<'_> {}
