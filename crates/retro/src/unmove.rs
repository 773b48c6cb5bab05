//! A move written backwards, apart from any position.

use shakmaty::{CastlingSide, Color, File, Move, Role, Square};

use crate::{MoveKind, Officer, Victim};

/// A move played backwards: the piece that stands on `from` goes back to `to`.
///
/// An `UnMove` is syntax only. A [`RetroPosition`](crate::RetroPosition) says whether it is legal.
/// Under the feature `serde` it is stored as its retro-UCI string.
///
/// ```
/// use tabiya_retro::{UnMove, shakmaty::{Move, Role, Square}};
///
/// let (from, to) = (Square::F3, Square::E5);
/// let capture = Some(Role::Pawn);
/// let nxe5 = Move::Normal { role: Role::Knight, from, to, capture, promotion: None };
/// assert_eq!(UnMove::try_from(nxe5)?.to_string(), "Pe5f3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub struct UnMove {
    /// Where the piece stands now.
    pub from: Square,
    /// Where it stood before.
    pub to: Square,
    kind: MoveKind,
}

impl UnMove {
    /// An unmove of any shape, legal or not.
    #[inline]
    pub const fn new(from: Square, to: Square, move_kind: MoveKind) -> UnMove {
        UnMove { from, to, kind: move_kind }
    }

    /// What it does besides moving the piece.
    #[inline]
    pub const fn kind(&self) -> MoveKind {
        self.kind
    }

    /// Whether an enemy piece comes back, as it does in en passant too.
    #[inline]
    pub fn is_uncapture(&self) -> bool {
        self.uncapture().is_some()
    }

    /// The enemy piece that comes back. In en passant it is a pawn.
    #[inline]
    pub fn uncapture(&self) -> Option<Role> {
        match self.kind {
            MoveKind::Normal => None,
            MoveKind::Uncapture(victim) => Some(victim.into()),
            MoveKind::Unpromotion(officer) => officer.map(Role::from),
            MoveKind::EnPassant => Some(Role::Pawn),
        }
    }

    /// Whether the piece turns back into a pawn.
    #[inline]
    pub const fn is_unpromotion(&self) -> bool {
        matches!(self.kind, MoveKind::Unpromotion(_))
    }

    /// Whether it takes back an en passant capture.
    #[inline]
    pub const fn is_en_passant(&self) -> bool {
        matches!(self.kind, MoveKind::EnPassant)
    }

    /// Where the enemy piece comes back: on `from`, or in en passant beside `to`.
    ///
    /// ```
    /// use tabiya_retro::{UnMove, shakmaty::Square};
    ///
    /// assert_eq!("Pb6a5".parse::<UnMove>()?.uncapture_square(), Some(Square::B6));
    /// assert_eq!("Eb6a5".parse::<UnMove>()?.uncapture_square(), Some(Square::B5));
    /// assert_eq!("b6b5".parse::<UnMove>()?.uncapture_square(), None);
    /// # Ok::<(), tabiya_retro::ParseRetroUciError>(())
    /// ```
    #[inline]
    pub fn uncapture_square(&self) -> Option<Square> {
        if self.is_en_passant() {
            Some(Square::from_coords(self.from.file(), self.to.rank()))
        } else {
            self.is_uncapture().then_some(self.from)
        }
    }

    /// The same unmove for the other colour: both squares flipped from top to bottom.
    #[inline]
    #[must_use]
    pub const fn mirror(&self) -> UnMove {
        UnMove::new(self.from.flip_vertical(), self.to.flip_vertical(), self.kind)
    }
}

/// A move that retro-UCI cannot write: a drop, Chess960 castling, or the capture of a king.
#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
#[error("{0} has no unmove: retro-UCI holds only the moves of standard chess")]
pub struct TryFromMoveError(Move);

/// The unmove that takes a move back. [`UnMove::to_move`] goes the other way.
impl TryFrom<Move> for UnMove {
    type Error = TryFromMoveError;

    fn try_from(m: Move) -> Result<UnMove, TryFromMoveError> {
        reverse(m).ok_or(TryFromMoveError(m))
    }
}

fn reverse(m: Move) -> Option<UnMove> {
    match m {
        Move::Normal { from, to, capture, promotion, .. } => {
            let kind = match (promotion, capture) {
                (None, None) => MoveKind::Normal,
                (None, Some(role)) => MoveKind::Uncapture(Victim::from_role(role)?),
                (Some(_), None) => MoveKind::Unpromotion(None),
                (Some(_), Some(role)) => MoveKind::Unpromotion(Some(Officer::from_role(role)?)),
            };
            Some(UnMove::new(to, from, kind))
        }
        Move::EnPassant { from, to } => Some(UnMove::new(to, from, MoveKind::EnPassant)),
        Move::Castle { king, rook } => {
            let side = m.castling_side()?;
            let color = Color::ALL.into_iter().find(|&c| home(c, side) == (king, rook))?;
            Some(UnMove::new(side.king_to(color), king, MoveKind::Normal))
        }
        Move::Put { .. } => None,
    }
}

/// The squares of king and rook before standard castling.
pub(crate) fn home(color: Color, side: CastlingSide) -> (Square, Square) {
    let corner = if side.is_king_side() { File::H } else { File::A };
    (Square::from_coords(File::E, color.backrank()), Square::from_coords(corner, color.backrank()))
}
