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
    pub(crate) fn is_filler(self) -> bool {
        self.key == 0 || self.mv == 0
    }

    pub(crate) fn to_bytes(self) -> [u8; ENTRY_BYTES] {
        let Entry { key, mv, weight, learn } = self;
        let rest = u64::from(mv) << 48 | u64::from(weight) << 32 | u64::from(learn);
        (u128::from(key) << 64 | u128::from(rest)).to_be_bytes()
    }
}

/// Castling is written as the king taking its own rook, which is also what `Move::to` gives.
#[inline]
pub(crate) fn encode_move(mv: Move) -> u16 {
    let from = mv.from().map_or(0, u16::from);
    // shakmaty numbers the roles in the same order, from 1 for a pawn.
    let promotion = mv.promotion().map_or(0, |role| role as u16 - 1);
    promotion << (2 * SQUARE_BITS) | from << SQUARE_BITS | u16::from(mv.to())
}

/// The move as written, if the bits are one.
pub(super) fn to_uci(bits: u16) -> Option<UciMove> {
    let square = |bits: u16| Square::new(u32::from(bits % 64));
    let promotion = *PROMOTIONS.get(usize::from(bits >> (2 * SQUARE_BITS)))?;
    Some(UciMove::Normal { from: square(bits >> SQUARE_BITS), to: square(bits), promotion })
}

/// The move, if it is legal. This also takes castling as the king's move of two squares, which
/// some books have.
pub(crate) fn decode_move(bits: u16, position: &Chess) -> Option<Move> {
    to_uci(bits)?.to_move(position).ok()
}
