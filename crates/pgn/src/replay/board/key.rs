//! The Polyglot key, from the key of the ply before where that was asked for too.

use std::{cell::Cell, sync::LazyLock};

use shakmaty::{
    Bitboard, CastlingSide, Color, File, Move, Role, Square,
    zobrist::{Zobrist64, ZobristValue},
};

use super::{Board, first, tables::LETTERS};

/// shakmaty's numbers, laid out for the board.
struct Numbers {
    /// By colour, role and square. Role 0 is an empty square, and has zeros.
    men: [[[u64; 64]; 8]; 2],
    white_turn: u64,
}

static NUMBERS: LazyLock<Numbers> = LazyLock::new(|| {
    let mut men = [[[0; 64]; 8]; 2];
    for color in Color::ALL {
        for role in Role::ALL {
            men[color as usize][role as usize] =
                Square::ALL.map(|square| Zobrist64::zobrist_for_piece(square, role.of(color)).0);
        }
    }
    Numbers { men, white_turn: Zobrist64::zobrist_for_white_turn().0 }
});

/// The last key that was asked for on a line, without its part for en passant.
#[derive(Default)]
pub(crate) struct KeyCache {
    ply: Cell<i64>,
    rights: Cell<u64>,
    key: Cell<u64>,
}

impl Board {
    /// `mv` is the move that led here.
    #[inline(always)]
    pub(crate) fn key(&self, mv: Option<Move>, cache: &KeyCache) -> u64 {
        let follows = cache.ply.get() + 1 == self.ply;
        let mut key = match mv {
            Some(Move::Normal { role, from, capture, to, promotion: None }) if follows => {
                let numbers = &*NUMBERS;
                let moved = &numbers.men[!self.turn() as usize][role as usize];
                let victim = capture.map_or(0, |role| role as usize);
                let mut key = cache.key.get()
                    ^ numbers.white_turn
                    ^ moved[from as usize]
                    ^ moved[to as usize]
                    ^ numbers.men[self.turn() as usize][victim][to as usize];
                if cache.rights.get() != self.rights {
                    key ^= self.lost_rights_key(cache.rights.get(), role, from);
                }
                key
            }
            _ if cache.ply.get() == self.ply => cache.key.get(),
            _ => self.whole_key(),
        };
        cache.ply.set(self.ply);
        cache.rights.set(self.rights);
        cache.key.set(key);
        // Polyglot counts en passant even for a pinned pawn.
        if self.en_passant_pawns() != 0 {
            let file = File::new(first(self.passed()) as u32 % 8);
            key ^= Zobrist64::zobrist_for_en_passant_file(file).0;
        }
        key
    }

    #[inline(never)]
    fn whole_key(&self) -> u64 {
        let numbers = &*NUMBERS;
        let mut key = self.turn().fold_wb(numbers.white_turn, 0);
        for square in Bitboard(self.occupied()).into_iter().map(usize::from) {
            let role = self.role_at(square);
            let is_white = self.letters[square] == LETTERS[Color::White as usize][role];
            key ^= numbers.men[usize::from(is_white)][role][square];
        }
        key ^ self.rights_key(self.rights, self.their_king)
    }

    /// For the rights that the last move ended. A king's are told by where it stood before.
    #[inline(never)]
    fn lost_rights_key(&self, before: u64, role: Role, from: Square) -> u64 {
        let their_king = if role == Role::King { from as u8 } else { self.their_king };
        self.rights_key(before ^ self.rights, their_king)
    }

    fn rights_key(&self, rooks: u64, their_king: u8) -> u64 {
        Bitboard(rooks).into_iter().fold(0, |key, rook| {
            let color = Color::from_white(rook <= Square::H1);
            let king = if color == self.turn() { self.our_king } else { their_king };
            let side = CastlingSide::from_king_side(rook as u8 > king);
            key ^ Zobrist64::zobrist_for_castling_right(color, side).0
        })
    }
}
