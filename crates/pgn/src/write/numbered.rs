//! A line of moves for people, outside any game.

use std::fmt;

use shakmaty::{Color, san::SanPlus};

/// Displays a line with its move numbers. Its first move is `turn`'s, and has this `number`.
///
/// ```
/// use tabiya_pgn::{numbered, shakmaty::Color};
///
/// let line = ["d6", "d4", "cxd4"].map(|san| san.parse().unwrap());
/// assert_eq!(numbered(2, Color::Black, &line).to_string(), "2... d6 3. d4 cxd4");
/// ```
pub fn numbered(number: u32, turn: Color, line: &[SanPlus]) -> impl fmt::Display {
    let first = 2 * u64::from(number) + turn.fold_wb(0, 1);
    fmt::from_fn(move |f| {
        (first..).zip(line).try_for_each(|(ply, san)| match (ply == first, ply % 2 == 0) {
            (true, true) => write!(f, "{}. {san}", ply / 2),
            (true, false) => write!(f, "{}... {san}", ply / 2),
            (false, true) => write!(f, " {}. {san}", ply / 2),
            (false, false) => write!(f, " {san}"),
        })
    })
}
