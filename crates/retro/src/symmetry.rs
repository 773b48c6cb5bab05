//! Flips and rotations, by which a tablebase stores one position in place of eight.

use shakmaty::{Board, Square};

use crate::{EnPassant, RetroPosition, UnMove};

/// A flip or a rotation of the board, as shakmaty's `Square` has them. The colours stay.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub enum Symmetry {
    /// a1 goes to a8.
    FlipVertical,
    /// a1 goes to h1.
    FlipHorizontal,
    /// a8 goes to h1, and a1 stays.
    FlipDiagonal,
    /// a1 goes to h8, and a8 stays.
    FlipAntiDiagonal,
    /// A quarter turn clockwise: a1 goes to a8, and a8 to h8.
    Rotate90,
    /// Half a turn.
    Rotate180,
    /// A quarter turn the other way.
    Rotate270,
}

impl Symmetry {
    /// All seven.
    pub const ALL: [Symmetry; 7] = [
        Symmetry::FlipVertical,
        Symmetry::FlipHorizontal,
        Symmetry::FlipDiagonal,
        Symmetry::FlipAntiDiagonal,
        Symmetry::Rotate90,
        Symmetry::Rotate180,
        Symmetry::Rotate270,
    ];

    /// Where a square goes.
    #[inline]
    pub const fn square(self, square: Square) -> Square {
        match self {
            Symmetry::FlipVertical => square.flip_vertical(),
            Symmetry::FlipHorizontal => square.flip_horizontal(),
            Symmetry::FlipDiagonal => square.flip_diagonal(),
            Symmetry::FlipAntiDiagonal => square.flip_anti_diagonal(),
            Symmetry::Rotate90 => square.rotate_90(),
            Symmetry::Rotate180 => square.rotate_180(),
            Symmetry::Rotate270 => square.rotate_270(),
        }
    }

    fn board(self, mut board: Board) -> Board {
        match self {
            Symmetry::FlipVertical => board.flip_vertical(),
            Symmetry::FlipHorizontal => board.flip_horizontal(),
            Symmetry::FlipDiagonal => board.flip_diagonal(),
            Symmetry::FlipAntiDiagonal => board.flip_anti_diagonal(),
            Symmetry::Rotate90 => board.rotate_90(),
            Symmetry::Rotate180 => board.rotate_180(),
            Symmetry::Rotate270 => board.rotate_270(),
        }
        board
    }
}

impl UnMove {
    /// The unmove with both its squares flipped or rotated.
    #[inline]
    #[must_use]
    pub const fn transform(&self, symmetry: Symmetry) -> UnMove {
        UnMove::new(symmetry.square(self.from), symmetry.square(self.to), self.kind())
    }
}

impl RetroPosition {
    /// The position flipped or rotated, if play from it is then the same. A castling right allows
    /// no symmetry, and pawns allow only [`Symmetry::FlipHorizontal`].
    ///
    /// Its unmoves are this one's, [transformed](UnMove::transform), but for un-castling and for
    /// those that bring back a pawn.
    ///
    /// ```
    /// use tabiya_retro::{RetroPosition, Symmetry};
    ///
    /// let position: RetroPosition = "8/8/8/8/8/2k5/P7/K7 w".parse()?;
    /// let flipped = position.transform(Symmetry::FlipHorizontal).unwrap();
    /// assert_eq!(flipped.to_string(), "8/8/8/8/8/5k2/7P/7K w - - 0 1");
    /// assert_eq!(position.transform(Symmetry::Rotate90), None);
    /// # Ok::<(), tabiya_retro::RetroPositionError>(())
    /// ```
    pub fn transform(&self, symmetry: Symmetry) -> Option<RetroPosition> {
        let pawns_allow = symmetry == Symmetry::FlipHorizontal || self.board.pawns().is_empty();
        (pawns_allow && self.castling_rights.is_empty()).then(|| RetroPosition {
            board: symmetry.board(self.board.clone()),
            en_passant: self.en_passant.map(|square| symmetry.square(square)),
            ..*self
        })
    }

    /// The same position for the other colour: flipped from top to bottom, with the colours, the
    /// turn and the stocks swapped. Its unmoves are this one's, [mirrored](UnMove::mirror).
    #[must_use]
    pub fn mirror(&self) -> RetroPosition {
        RetroPosition {
            board: self.board.clone().into_mirrored(),
            turn: !self.turn,
            castling_rights: self.castling_rights.flip_vertical(),
            en_passant: self.en_passant.map(Square::flip_vertical),
            rules: self.rules,
            stocks: self.stocks.map(|stocks| stocks.into_swapped()),
        }
    }
}

impl EnPassant {
    fn map(self, change: impl FnOnce(Square) -> Square) -> EnPassant {
        match self {
            EnPassant::Possible(square) => EnPassant::Possible(change(square)),
            other => other,
        }
    }
}
