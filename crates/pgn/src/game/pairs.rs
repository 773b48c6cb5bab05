//! The main line as a score sheet shows it.

use shakmaty::{Position, san::SanPlus};

use crate::{Game, Node};

/// One numbered row of a score sheet, from [`Game::move_pairs`].
///
/// ```
/// let game: tabiya_pgn::Game = "1. e4 e5 {Solid.} 2. Nf3 1-0".parse()?;
/// let pairs: Vec<_> = game.move_pairs().collect();
/// let (san, node) = pairs[0].black.unwrap();
/// assert_eq!((san.to_string().as_str(), node.comments().next()), ("e5", Some("Solid.")));
/// assert!(pairs[1].number == 2 && pairs[1].black.is_none());
/// # Ok::<(), tabiya_pgn::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct MovePair<'a> {
    /// The move number.
    pub number: u32,
    /// White's move, and its node with the comments. `None` in the first row if Black starts.
    pub white: Option<(SanPlus, Node<'a>)>,
    /// Black's move. `None` in the last row if White moved last.
    pub black: Option<(SanPlus, Node<'a>)>,
}

impl Game {
    /// The main line in numbered pairs.
    pub fn move_pairs(&self) -> impl Iterator<Item = MovePair<'_>> {
        let (mut position, mut line) = (self.start.clone(), self.main_line().peekable());
        std::iter::from_fn(move || {
            let number = line.peek().map(|_| position.fullmoves().get())?;
            let [white, black] = shakmaty::Color::ALL.map(|color| {
                let node = line.next_if(|node| node.mover() == color)?;
                let san = position.san(node.mv());
                position.advance_unchecked(node.mv());
                Some((san, node))
            });
            Some(MovePair { number, white, black })
        })
    }
}
