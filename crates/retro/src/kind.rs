//! What an unmove does besides moving a piece.

use shakmaty::Role;

/// What an [`UnMove`](crate::UnMove) does besides moving a piece back.
///
/// Each value is one prefix of retro-UCI, so none can bring back a king, or a pawn on the last
/// rank by an unpromotion.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum MoveKind {
    /// Nothing comes back: `e4e2`. Un-castling is the king's step of two files: `g1e1`.
    Normal,
    /// An enemy piece comes back on the square that is left: `Re2e4`.
    Uncapture(Victim),
    /// The piece turns back into a pawn, and may leave an enemy piece behind: `Ue8e7`, `UNe8d7`.
    Unpromotion(Option<Officer>),
    /// An enemy pawn comes back beside the retracted one: `Ed6e5`.
    EnPassant,
}

/// A piece that can be captured: any but the king.
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Victim {
    /// `P`
    Pawn,
    /// `N`
    Knight,
    /// `B`
    Bishop,
    /// `R`
    Rook,
    /// `Q`
    Queen,
}

/// A piece that a promoting pawn can capture: neither king nor pawn.
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Officer {
    /// `N`
    Knight,
    /// `B`
    Bishop,
    /// `R`
    Rook,
    /// `Q`
    Queen,
}

impl Victim {
    pub(crate) const ALL: [Victim; 5] =
        [Victim::Pawn, Victim::Knight, Victim::Bishop, Victim::Rook, Victim::Queen];

    /// The victim of this role, or `None` for a king.
    pub fn from_role(role: Role) -> Option<Victim> {
        Victim::ALL.into_iter().find(|&victim| Role::from(victim) == role)
    }
}

impl Officer {
    pub(crate) const ALL: [Officer; 4] =
        [Officer::Knight, Officer::Bishop, Officer::Rook, Officer::Queen];

    /// The officer of this role, or `None` for a king or a pawn.
    pub fn from_role(role: Role) -> Option<Officer> {
        Officer::ALL.into_iter().find(|&officer| Role::from(officer) == role)
    }
}

impl From<Victim> for Role {
    #[inline]
    fn from(victim: Victim) -> Role {
        match victim {
            Victim::Pawn => Role::Pawn,
            Victim::Knight => Role::Knight,
            Victim::Bishop => Role::Bishop,
            Victim::Rook => Role::Rook,
            Victim::Queen => Role::Queen,
        }
    }
}

impl From<Officer> for Role {
    #[inline]
    fn from(officer: Officer) -> Role {
        match officer {
            Officer::Knight => Role::Knight,
            Officer::Bishop => Role::Bishop,
            Officer::Rook => Role::Rook,
            Officer::Queen => Role::Queen,
        }
    }
}
