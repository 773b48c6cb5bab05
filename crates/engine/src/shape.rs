//! The shape of the network, which the engine and its trainer share.
//!
//! Each side has a view of the board: the sum of one row of [`WIDTH`] weights for each man. The
//! sums of both views are clipped to the range from 0 to 1 and squared. A head, chosen by the
//! number of men, weighs these into one value for the side to move.
//!
//! The file holds the rows as `i8`, and then for each head, as little-endian `i16`, its weights for
//! the side to move, those for the other side, and its bias.

use shakmaty::{Color, File, Piece, Rank, Square};

/// The sums in a view.
pub const WIDTH: usize = 512;
/// The ways to put a piece on a square.
pub const PLACINGS: usize = 12 * 64;
/// A man's worth depends on where the king is, so each zone of the king has its own rows.
pub const ZONES: usize = 4;
/// The number of heads.
pub const HEADS: usize = 8;
/// The integer that stands for 1 in a row.
pub const ROW_ONE: i16 = 128;
/// The integer that stands for 1 in a head.
pub const HEAD_ONE: i16 = 1024;
/// The teacher's centipawns for an output of 1.
pub const OUTPUT_CENTIPAWNS: i16 = 300;

/// The head for a board with this many men.
#[inline]
pub fn head(men: usize) -> usize {
    ((men - 1) / 4).min(HEADS - 1)
}

/// How one side sees the board: playing upwards, with its king on the left half.
#[derive(Clone, Copy, Debug)]
pub struct Viewpoint {
    side: Color,
    is_mirrored: bool,
    /// Which set of rows applies.
    pub zone: usize,
}

impl Viewpoint {
    pub(crate) const COUNT: usize = 2 * 2 * ZONES;

    /// The viewpoint of `side`, whose king is on `king`.
    #[inline]
    pub fn new(side: Color, king: Square) -> Viewpoint {
        let zone = match (side.relative_rank(king.rank()), king.file()) {
            (Rank::First, File::A | File::B | File::G | File::H) => 0,
            (Rank::First, _) => 1,
            (Rank::Second, _) => 2,
            _ => 3,
        };
        Viewpoint { side, is_mirrored: king.file() >= File::E, zone }
    }

    pub(crate) fn index(self) -> usize {
        (self.zone * 2 + self.side as usize) * 2 + usize::from(self.is_mirrored)
    }

    /// The row for a man.
    #[inline]
    pub fn row(self, piece: Piece, square: Square) -> usize {
        let square = if self.side.is_black() { square.flip_vertical() } else { square };
        let square = if self.is_mirrored { square.flip_horizontal() } else { square };
        let kind = usize::from(piece.color != self.side) * 6 + piece.role as usize - 1;
        self.zone * PLACINGS + kind * 64 + square as usize
    }
}
