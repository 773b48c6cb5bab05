//! What the board looks up instead of working it out.

use shakmaty::{Bitboard, Color, Role, Square, attacks};

pub(super) const PAWN: usize = Role::Pawn as usize;
pub(super) const KNIGHT: usize = Role::Knight as usize;
pub(super) const BISHOP: usize = Role::Bishop as usize;
pub(super) const ROOK: usize = Role::Rook as usize;
pub(super) const QUEEN: usize = Role::Queen as usize;
pub(super) const KING: usize = Role::King as usize;

/// The role with each number. 0 is an empty square.
pub(super) const ROLES: [Option<Role>; 8] = {
    use Role::{Bishop, King, Knight, Pawn, Queen, Rook};
    [None, Some(Pawn), Some(Knight), Some(Bishop), Some(Rook), Some(Queen), Some(King), None]
};

/// The same for a man that is surely there.
pub(super) const MOVERS: [Role; 8] = {
    use Role::{Bishop, King, Knight, Pawn, Queen, Rook};
    [Pawn, Pawn, Knight, Bishop, Rook, Queen, King, Pawn]
};

/// FEN's letters, by colour and role.
pub(super) const LETTERS: [[u8; 8]; 2] = [*b"\0pnbrqk\0", *b"\0PNBRQK\0"];

/// The role of each of those letters.
pub(super) static ROLE_OF_LETTER: [u8; 256] = {
    let mut table = [0; 256];
    let mut role = PAWN;
    while role <= KING {
        table[LETTERS[0][role] as usize] = role as u8;
        table[LETTERS[1][role] as usize] = role as u8;
        role += 1;
    }
    table
};

/// From where a piece could reach a square of an empty board: by colour, capture, role and square.
pub(super) static ORIGINS: [[[[u64; 64]; 8]; 2]; 2] = {
    let mut table = [[[[0; 64]; 8]; 2]; 2];
    let mut index = 0;
    while index < 256 {
        let (color, capture, to) = (index / 128, index / 64 % 2, index % 64);
        let square = Square::new(to as u32);
        let (bit, rank) = (1u64 << to, to / 8);
        let origins = &mut table[color][capture];
        origins[PAWN][to] = match (Color::from_white(color == 1), capture) {
            (color, 1) => attacks::pawn_attacks(color.other(), square).0,
            (Color::White, _) => bit >> 8 | if rank == 3 { bit >> 16 } else { 0 },
            (Color::Black, _) => bit << 8 | if rank == 4 { bit << 16 } else { 0 },
        };
        origins[KNIGHT][to] = attacks::knight_attacks(square).0;
        origins[BISHOP][to] = attacks::bishop_attacks(square, Bitboard::EMPTY).0;
        origins[ROOK][to] = attacks::rook_attacks(square, Bitboard::EMPTY).0;
        origins[QUEEN][to] = origins[BISHOP][to] | origins[ROOK][to];
        origins[KING][to] = attacks::king_attacks(square).0;
        index += 1;
    }
    table
};

/// The squares between two squares in line. A table is faster here than shakmaty's arithmetic.
/// Entry 64 of a row stands for no square.
pub(super) static BETWEEN: [[u64; 65]; 64] = {
    let mut table = [[0; 65]; 64];
    let mut index = 0;
    while index < 64 * 64 {
        let (a, b) = (index / 64, index % 64);
        table[a][b] = attacks::between(Square::new(a as u32), Square::new(b as u32)).0;
        index += 1;
    }
    table
};

/// The squares that a piece hides from a king, by the king's square and the piece's.
#[derive(Clone, Copy)]
pub(super) struct Shadow {
    /// Those behind the piece on a rank or file.
    pub(super) straight: u64,
    /// Those behind it on a diagonal.
    pub(super) diagonal: u64,
}

pub(super) static SHADOWS: [[Shadow; 64]; 64] = {
    let mut table = [[Shadow { straight: 0, diagonal: 0 }; 64]; 64];
    let mut index = 0;
    while index < 64 * 64 {
        let (king, piece) = (index / 64, index % 64);
        let (square, blocker) = (Square::new(king as u32), Bitboard(1 << piece));
        table[king][piece] = Shadow {
            straight: ORIGINS[0][0][ROOK][king] ^ attacks::rook_attacks(square, blocker).0,
            diagonal: ORIGINS[0][0][BISHOP][king] ^ attacks::bishop_attacks(square, blocker).0,
        };
        index += 1;
    }
    table
};

pub(super) const FILE_A: u64 = 0x0101_0101_0101_0101;
pub(super) const RANK_1: u64 = 0xff;
pub(super) const BACK_RANKS: u64 = RANK_1 | RANK_1 << 56;

/// The squares that a written origin allows. The low four bits of the index are the file and the
/// high four the rank, each from 1, or 0 if it is not written.
pub(super) static WRITTEN_ORIGINS: [u64; 256] = {
    let mut table = [0; 256];
    let mut index = 0;
    while index < 9 * 9 {
        let (file, rank) = (index % 9, index / 9);
        let files = if file == 0 { !0 } else { FILE_A << (file - 1) };
        let ranks = if rank == 0 { !0 } else { RANK_1 << (8 * (rank - 1)) };
        table[rank * 16 + file] = files & ranks;
        index += 1;
    }
    table
};
