//! Lines of moves as text.

use std::fmt;

use tabiya_pgn::{
    GamePosition,
    shakmaty::{Chess, Position, san::SanPlus},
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
        fmt::from_fn(move |f| write_numbered(f, &Chess::new(), &line))
    }

    /// Displays a line from the root with its move numbers, as in `2... d6 3. d4 cxd4`.
    pub fn numbered(&self, line: &[SanPlus]) -> impl fmt::Display {
        fmt::from_fn(|f| write_numbered(f, self.root(), line))
    }
}

fn write_numbered(f: &mut fmt::Formatter<'_>, start: &Chess, line: &[SanPlus]) -> fmt::Result {
    let first = 2 * u64::from(start.fullmoves().get()) + start.turn().fold_wb(0, 1);
    for (half_move, san) in (first..).zip(line) {
        let (number, is_white) = (half_move / 2, half_move % 2 == 0);
        match (half_move == first, is_white) {
            (true, true) => write!(f, "{number}. {san}"),
            (true, false) => write!(f, "{number}... {san}"),
            (false, true) => write!(f, " {number}. {san}"),
            (false, false) => write!(f, " {san}"),
        }?;
    }
    Ok(())
}
