//! A theme where it happens on the board.

use std::{cmp::Reverse, fmt, iter};

use shakmaty::{Board, Piece, Square};

use crate::Theme;

/// A piece or a pawn on its square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Man {
    /// Its colour and role.
    pub piece: Piece,
    /// Where it stands.
    pub square: Square,
}

impl Man {
    pub(crate) fn at(board: &Board, square: Square) -> Option<Man> {
        board.piece_at(square).map(|piece| Man { piece, square })
    }
}

/// One theme of a line, with the men that take part. It displays as Lichess's name for the theme.
///
/// | Theme | The move at `ply` | `by` | `targets` |
/// |---|---|---|---|
/// | Mates, double check | Checks | A man that checks | The king |
/// | Hanging piece | Takes it | The man that takes | The piece |
/// | Fork | Forks | The man that forks | Two or more |
/// | Skewer | Makes the front piece move | The piece that attacks | The front piece, and the one behind |
/// | Discovered attack | Steps aside | The piece behind | What that attacks |
/// | Trapped piece | Leaves it no square | The man that moved | The piece |
/// | Pin | Makes use of it | The piece that pins | The king, and the pinned man |
/// | Attraction, deflection | Lures or drives | The man that moved | The man that will answer |
/// | Capturing the defender | Takes the guard | The man that takes | The guard |
/// | Intermezzo | Comes in between | The man that moved | The man that is taken next |
/// | Sacrifice | Leaves it to be taken | The man that is given up | None |
/// | Promotion | Promotes | The new piece | None |
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Tactic {
    /// Its kind.
    pub theme: Theme,
    /// The solver's key move, as an index into the moves of the line.
    pub ply: usize,
    /// The solver's man that does the work, where it stands after that move.
    pub by: Man,
    /// The men that it is aimed at, where they stand before that move, the dearest first.
    pub targets: Vec<Man>,
}

impl Tactic {
    pub(crate) fn new(
        theme: Theme,
        ply: usize,
        by: Man,
        targets: impl IntoIterator<Item = Man>,
    ) -> Tactic {
        let mut targets: Vec<Man> = targets.into_iter().collect();
        targets.sort_by_key(|man| Reverse(man.piece.role));
        Tactic { theme, ply, by, targets }
    }

    /// The square of [`by`](Tactic::by), and then those of the targets.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        self.men().map(|man| man.square)
    }

    /// The pieces, in the order of [`squares`](Tactic::squares).
    pub fn pieces(&self) -> impl Iterator<Item = Piece> {
        self.men().map(|man| man.piece)
    }

    fn men(&self) -> impl Iterator<Item = &Man> {
        iter::once(&self.by).chain(&self.targets)
    }
}

impl fmt::Display for Tactic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.theme.fmt(f)
    }
}
