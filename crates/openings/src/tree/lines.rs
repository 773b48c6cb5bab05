//! Lines of moves as text.

use std::fmt;

use tabiya_pgn::{
    GamePosition, numbered,
    shakmaty::{Color, Position, san::SanPlus},
};

use crate::Tree;

impl Tree {
    /// Displays the moves from the start of chess to the root, as in `1. e4 c5 2. Nf3`. That is
    /// nothing, unless the root was set by [`moves`](crate::TreeOptions::moves).
    pub fn root_line(&self) -> impl fmt::Display + use<> {
        let mut position = GamePosition::default();
        let play = |&mv| {
            let san = position.san(mv);
            position.advance_unchecked(mv);
            san
        };
        let line: Vec<_> = self.root.line.iter().map(play).collect();
        fmt::from_fn(move |f| write!(f, "{}", numbered(1, Color::White, &line)))
    }

    /// Displays a line from the root with its move numbers, as in `2... d6 3. d4 cxd4`.
    pub fn numbered(&self, line: &[SanPlus]) -> impl fmt::Display {
        numbered(self.root().fullmoves().get(), self.root().turn(), line)
    }
}
