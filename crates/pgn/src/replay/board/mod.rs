//! A board that plays moves as they are written, with few branches and no move list.
//!
//! It only accepts a move or declines it. shakmaty says what is wrong with a declined one, and is
//! this board's oracle in tests.

mod attack;
mod fen;
mod key;
mod play;
mod respell;
mod tables;
mod unusual;

use std::num::NonZeroU32;

use shakmaty::{
    Bitboard, ByColor, ByRole, CastlingMode, Chess, Color, Position, Role, Setup, Square,
};

pub(crate) use self::key::KeyCache;
use self::tables::{LETTERS, PAWN, ROLE_OF_LETTER};
use crate::position::playable;

#[derive(Clone)]
pub(crate) struct Board {
    /// By role. Entry 0 takes the writes of a move that captures nothing.
    pieces: [u64; 8],
    /// Each square's letter in a FEN, or 0.
    letters: [u8; 64],
    /// The men of the side to move, and the other side's.
    us: u64,
    them: u64,
    our_king: u8,
    their_king: u8,
    in_check: bool,
    /// The rooks that may castle.
    rights: u64,
    /// The two squares of the last move.
    last_move: u64,
    /// Twice the move number, plus one if Black is to move.
    ply: i64,
    /// What `ply` was after the last capture or pawn move.
    last_progress: i64,
    mode: CastlingMode,
}

/// The lowest square of a set that is not empty.
#[inline(always)]
fn first(squares: u64) -> usize {
    squares.trailing_zeros() as usize % 64
}

#[inline(always)]
fn square(index: usize) -> Square {
    Square::new(index as u32)
}

impl Board {
    pub(crate) fn new(chess: &Chess) -> Board {
        let board = chess.board();
        let mut pieces = [0; 8];
        let mut letters = [0; 64];
        for (square, piece) in board {
            pieces[piece.role as usize] |= Bitboard::from(square).0;
            letters[square as usize] = LETTERS[piece.color as usize][piece.role as usize];
        }
        let passed = chess.maybe_ep_square().map_or(0, |square| Bitboard::from(square).0);
        let ply = 2 * i64::from(chess.fullmoves().get()) + i64::from(chess.turn().is_black());
        Board {
            pieces,
            letters,
            us: chess.us().0,
            them: chess.them().0,
            our_king: first(chess.our(Role::King).0) as u8,
            their_king: first(chess.their(Role::King).0) as u8,
            in_check: chess.is_check(),
            rights: chess.castles().castling_rights().0,
            last_move: passed << 8 | passed >> 8,
            ply,
            last_progress: ply - i64::from(chess.halfmoves()),
            mode: chess.castles().mode(),
        }
    }

    #[inline(always)]
    pub(crate) fn turn(&self) -> Color {
        Color::from_white(self.ply & 1 == 0)
    }

    #[inline(always)]
    pub(crate) fn fullmoves(&self) -> u32 {
        u32::try_from(self.ply >> 1).unwrap_or(u32::MAX)
    }

    #[inline(always)]
    pub(crate) fn halfmoves(&self) -> u32 {
        u32::try_from(self.ply - self.last_progress).unwrap_or(u32::MAX)
    }

    #[inline(always)]
    pub(crate) fn is_check(&self) -> bool {
        self.in_check
    }

    #[inline(always)]
    pub(crate) fn castling_rights(&self) -> Bitboard {
        Bitboard(self.rights)
    }

    #[inline(always)]
    pub(crate) fn castling_mode(&self) -> CastlingMode {
        self.mode
    }

    #[inline(always)]
    pub(crate) fn occupied(&self) -> u64 {
        self.us | self.them
    }

    #[inline(always)]
    fn role_at(&self, square: usize) -> usize {
        usize::from(ROLE_OF_LETTER[usize::from(self.letters[square % 64])]) % 8
    }

    /// The square that a pawn has just stepped over, if any.
    #[inline(always)]
    fn passed(&self) -> u64 {
        let by_pawn = self.last_move & self.pieces[PAWN] != 0;
        (self.last_move << 8 & self.last_move >> 8) * u64::from(by_pawn)
    }

    #[inline(always)]
    pub(crate) fn men(&self) -> shakmaty::Board {
        let roles = ByRole::new_with(|role| Bitboard(self.pieces[role as usize]));
        let own = |color| Bitboard(if color == self.turn() { self.us } else { self.them });
        shakmaty::Board::try_from_bitboards(roles, ByColor::new_with(own))
            .expect("legal moves keep the board consistent")
    }

    pub(crate) fn to_chess(&self) -> Chess {
        let setup = Setup {
            board: self.men(),
            turn: self.turn(),
            castling_rights: self.castling_rights(),
            ep_square: Bitboard(self.passed()).first(),
            halfmoves: self.halfmoves(),
            fullmoves: NonZeroU32::new(self.fullmoves()).unwrap_or(NonZeroU32::MIN),
            ..Setup::empty()
        };
        playable(setup.position(self.mode)).expect("legal moves keep a position playable")
    }
}

#[cfg(test)]
mod tests;
