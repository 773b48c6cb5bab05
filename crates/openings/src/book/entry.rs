//! The 16 bytes of a book's entry: key, move, weight and learning data, each big-endian.

use tabiya_pgn::shakmaty::{Chess, Move, Role, Square, uci::UciMove};

pub(super) const ENTRY_BYTES: usize = 16;

/// A move has the square that it goes to in its low six bits, then the square that it comes from,
/// then the piece that a pawn becomes as an index into `PROMOTIONS`.
const SQUARE_BITS: u16 = 6;
const PROMOTIONS: [Option<Role>; 5] =
    [None, Some(Role::Knight), Some(Role::Bishop), Some(Role::Rook), Some(Role::Queen)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub(crate) key: u64,
    pub(crate) mv: u16,
    pub(crate) weight: u16,
    pub(crate) learn: u32,
}

impl Entry {
    pub(super) fn from_bytes(bytes: [u8; ENTRY_BYTES]) -> Entry {
        let bits = u128::from_be_bytes(bytes);
        Entry {
            key: (bits >> 64) as u64,
            mv: (bits >> 48) as u16,
            weight: (bits >> 32) as u16,
            learn: bits as u32,
        }
    }

    /// Some books open with a text under the key 0, and some blank a move to delete it.
    pub(super) fn is_filler(self) -> bool {
        self.key == 0 || self.mv == 0
    }

    /// The move as written, if the bits are one. Castling is the king taking its own rook.
    pub(super) fn uci(self) -> Option<UciMove> {
        let square = |bits: u16| Square::new(u32::from(bits % 64));
        let promotion = *PROMOTIONS.get(usize::from(self.mv >> (2 * SQUARE_BITS)))?;
        Some(UciMove::Normal {
            from: square(self.mv >> SQUARE_BITS),
            to: square(self.mv),
            promotion,
        })
    }

    /// This also takes castling as a king's move of two squares, which some books have.
    pub(super) fn legal_move(self, position: &Chess) -> Option<Move> {
        self.uci()?.to_move(position).ok()
    }
}
