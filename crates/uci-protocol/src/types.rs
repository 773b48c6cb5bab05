//! The files, ranks, squares and pieces of a [`UciMove`].
//!
//! ```
//! use tabiya_uci_protocol::{UciMove, types::{File, Piece, Rank, Square}};
//!
//! let m: UciMove = "e7e8q".parse()?;
//! let (e7, e8) = (Square::new(File::E, Rank::Seventh), Square::new(File::E, Rank::Eighth));
//! assert_eq!((m.origin(), m.target(), m.promotion()), (Some(e7), Some(e8), Some(Piece::Queen)));
//! assert_eq!(UciMove::new(e7, e8, Some(Piece::Queen)), m);
//! # Ok::<(), tabiya_uci_protocol::ParseError>(())
//! ```

use core::fmt::{self, Write};

use crate::{UciMove, uci_move::Parts};

macro_rules! lettered {
    ($(#[$doc:meta])* $name:ident: $($variant:ident $letter:literal),*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        pub enum $name {$(
            #[doc = concat!("`", $letter, "`")]
            #[cfg_attr(feature = "serde", serde(rename = $letter))]
            $variant,
        )*}

        impl $name {
            /// Every value, in order. `value as usize` is its index here.
            pub const ALL: [Self; [$($letter),*].len()] = [$(Self::$variant),*];
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self { $(Self::$variant => $letter),* })
            }
        }
    };
}

lettered! {
    /// A column of the board.
    File: A "a", B "b", C "c", D "d", E "e", F "f", G "g", H "h"
}

lettered! {
    /// A row of the board.
    Rank: First "1", Second "2", Third "3", Fourth "4", Fifth "5", Sixth "6", Seventh "7", Eighth "8"
}

lettered! {
    /// A kind of piece, of either colour.
    Piece: Pawn "p", Knight "n", Bishop "b", Rook "r", Queen "q", King "k"
}

/// A square of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Square {
    /// Its column.
    pub file: File,
    /// Its row.
    pub rank: Rank,
}

impl Square {
    /// The square where a file and a rank meet.
    pub const fn new(file: File, rank: Rank) -> Self {
        Self { file, rank }
    }

    /// The square numbered 0 for a1, 1 for b1, and so on to 63 for h8.
    pub fn from_index(index: u8) -> Option<Self> {
        let index = usize::from(index);
        Some(Self::new(File::ALL[index % 8], *Rank::ALL.get(index / 8)?))
    }

    /// The number that [`from_index`](Self::from_index) takes.
    pub const fn index(self) -> u8 {
        self.rank as u8 * 8 + self.file as u8
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(char::from(b'a' + self.file as u8))?;
        f.write_char(char::from(b'1' + self.rank as u8))
    }
}

fn piece(number: u8) -> Option<Piece> {
    Some(Piece::ALL[usize::from(number.checked_sub(1)?)])
}

impl UciMove {
    /// A move from one square to another.
    pub fn new(origin: Square, target: Square, promotion: Option<Piece>) -> Self {
        let promotion = promotion.map_or(0, |piece| piece as u8 + 1);
        Self::from_parts(Parts::Normal { from: origin.index(), to: target.index(), promotion })
    }

    /// The square that is left. A drop and the null move have none.
    pub fn origin(self) -> Option<Square> {
        let Parts::Normal { from, .. } = self.parts() else { return None };
        Square::from_index(from)
    }

    /// The square that is reached. The null move has none.
    pub fn target(self) -> Option<Square> {
        let (Parts::Normal { to, .. } | Parts::Drop { to, .. }) = self.parts() else { return None };
        Square::from_index(to)
    }

    /// What the pawn becomes.
    pub fn promotion(self) -> Option<Piece> {
        let Parts::Normal { promotion, .. } = self.parts() else { return None };
        piece(promotion)
    }

    /// The piece that is dropped.
    pub fn dropped(self) -> Option<Piece> {
        let Parts::Drop { piece: number, .. } = self.parts() else { return None };
        piece(number)
    }
}
