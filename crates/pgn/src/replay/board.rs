//! A board that plays regular SAN with almost no branches and no move list.
//!
//! It finds the piece from the attackers of the target square, makes the move, and then looks at
//! both kings. Whatever is unusual, from a pinned rival to en passant, it leaves to shakmaty.

use std::{hint::select_unpredictable, num::NonZeroU32};

use shakmaty::{
    Bitboard, ByColor, ByRole, CastlingMode, CastlingSide, Chess, Color, Move, Position, Role,
    Setup, Square, attacks,
};

use super::Rules;
use crate::{GamePosition, MoveToken, position::playable};

const PAWN: usize = Role::Pawn as usize;
const KNIGHT: usize = Role::Knight as usize;
const BISHOP: usize = Role::Bishop as usize;
const ROOK: usize = Role::Rook as usize;
const QUEEN: usize = Role::Queen as usize;
const KING: usize = Role::King as usize;

/// By role; 0 is an empty square.
const ROLES: [Option<Role>; 8] = {
    use Role::{Bishop, King, Knight, Pawn, Queen, Rook};
    [None, Some(Pawn), Some(Knight), Some(Bishop), Some(Rook), Some(Queen), Some(King), None]
};

/// From where a piece could reach a square of an empty board: by colour, capture, role and square.
/// No pawn reaches the last rank, since that is a promotion.
static ORIGINS: [[[[u64; 64]; 8]; 2]; 2] = {
    let mut table = [[[[0; 64]; 8]; 2]; 2];
    let mut index = 0;
    while index < 256 {
        let (color, capture, to) = (index / 128, index / 64 % 2, index % 64);
        let (square, bit, rank) = (Square::new(to as u32), 1u64 << to, to / 8);
        let origins = &mut table[color][capture];
        origins[PAWN][to] = match (Color::from_white(color == 1), capture, rank) {
            (_, _, 0 | 7) => 0,
            (color, 1, _) => attacks::pawn_attacks(color.other(), square).0,
            (Color::White, _, _) => bit >> 8 | if rank == 3 { bit >> 16 } else { 0 },
            (Color::Black, _, _) => bit << 8 | if rank == 4 { bit << 16 } else { 0 },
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
static BETWEEN: [[u64; 64]; 64] = {
    let mut table = [[0; 64]; 64];
    let mut index = 0;
    while index < 64 * 64 {
        let (a, b) = (index / 64, index % 64);
        table[a][b] = attacks::between(Square::new(a as u32), Square::new(b as u32)).0;
        index += 1;
    }
    table
};

/// The squares that a written file or rank allows, by its number from 1. None written allows all.
const fn lines(first: u64, step: usize) -> [u64; 16] {
    let mut masks = [!0; 16];
    let mut line = 0;
    while line < 8 {
        masks[line + 1] = first << (line * step);
        line += 1;
    }
    masks
}
static FILES: [u64; 16] = lines(0x0101_0101_0101_0101, 1);
static RANKS: [u64; 16] = lines(0xff, 8);

#[derive(Clone)]
pub(super) struct Board {
    /// By role. Entry 0 takes the writes of a move that captures nothing.
    pieces: [u64; 8],
    roles: [u8; 64],
    us: u64,
    them: u64,
    /// Our king's square, and theirs.
    kings: [u8; 2],
    /// The rooks that may castle, unless their king has moved.
    rights: u64,
    /// Every square that a move has left or entered.
    touched: u64,
    /// The two squares of the last move, if a pawn made it.
    pawn_move: u64,
    halfmoves: u32,
    /// Twice the move number, plus one if Black is to move.
    ply: u64,
    mode: CastlingMode,
}

#[inline(always)]
fn first(bits: u64) -> usize {
    (bits | 1 << 63).trailing_zeros() as usize
}

/// Those of `pieces` that have a free path to `square`. They are seldom more than two, and asking
/// for two is faster than a magic look-up, whose table does not fit in the cache.
#[inline(always)]
fn unblocked(pieces: u64, square: usize, occupied: u64) -> u64 {
    let paths = &BETWEEN[square];
    let (lowest, mut rest) = (pieces & pieces.wrapping_neg(), pieces & pieces.wrapping_sub(1));
    let mut free = select_unpredictable(paths[first(pieces)] & occupied == 0, lowest, 0);
    loop {
        free |=
            select_unpredictable(paths[first(rest)] & occupied == 0, rest & rest.wrapping_neg(), 0);
        rest &= rest.wrapping_sub(1);
        if rest == 0 {
            return free;
        }
    }
}

impl Board {
    pub(super) fn new(chess: &Chess) -> Board {
        let (board, turn) = (chess.board(), chess.turn());
        let (mut pieces, mut roles) = ([0; 8], [0; 64]);
        for role in Role::ALL {
            pieces[role as usize] = board.by_role(role).0;
            board.by_role(role).for_each(|square| roles[square as usize] = role as u8);
        }
        let passed = chess.maybe_ep_square().map_or(0, |square| Bitboard::from(square).0);
        Board {
            pieces,
            roles,
            us: chess.us().0,
            them: chess.them().0,
            kings: [chess.our(Role::King), chess.their(Role::King)].map(|king| first(king.0) as u8),
            rights: chess.castles().castling_rights().0,
            touched: 0,
            pawn_move: passed << 8 | passed >> 8,
            halfmoves: chess.halfmoves(),
            ply: 2 * u64::from(chess.fullmoves().get()) + u64::from(turn.is_black()),
            mode: chess.castles().mode(),
        }
    }

    #[inline(always)]
    fn turn(&self) -> Color {
        Color::from_white(self.ply.is_multiple_of(2))
    }

    /// The castling rights of the side with this king and these pieces.
    fn rights(&self, king: u8, own: u64) -> u64 {
        let moved = self.touched >> king & 1 == 1;
        if moved { 0 } else { self.rights & !self.touched & own }
    }

    /// Whether one of `enemies` attacks `square`, where a piece of `color` stands.
    #[inline(always)]
    fn is_attacked(&self, square: u8, color: Color, enemies: u64, occupied: u64) -> bool {
        let (square, pieces) = (usize::from(square & 63), &self.pieces);
        let reach = |role: usize| ORIGINS[0][0][role][square];
        let steppers = reach(KNIGHT) & pieces[KNIGHT]
            | reach(KING) & pieces[KING]
            | attacks::pawn_attacks(color, Square::new(square as u32)).0 & pieces[PAWN];
        let sliders = reach(ROOK) & (pieces[ROOK] | pieces[QUEEN])
            | reach(BISHOP) & (pieces[BISHOP] | pieces[QUEEN]);
        steppers & enemies | unblocked(sliders & enemies, square, occupied) != 0
    }

    /// Whether our king is safe, and theirs in check exactly if the move says so.
    #[inline(always)]
    fn kings_agree(&self, token: MoveToken, king: u8, us: u64, them: u64) -> bool {
        let exposed = self.is_attacked(king, self.turn(), them, us | them);
        let checks = self.is_attacked(self.kings[1], !self.turn(), us, us | them);
        !exposed & (checks == token.says_check())
    }

    #[inline(always)]
    fn hand_over(&mut self, king: u8, us: u64, them: u64) {
        (self.us, self.them, self.kings) = (them, us, [self.kings[1], king]);
        self.ply += 1;
    }

    /// Castling with king and rook on their usual squares.
    fn castle(&mut self, token: MoveToken) -> Option<Move> {
        let side = token.castling_side().filter(|_| token.suffix().is_none())?;
        let (king, turn, occupied) = (self.kings[0], self.turn(), self.us | self.them);
        if king % 8 != 4 {
            return None;
        }
        let (rook, passed, end) = match side {
            CastlingSide::KingSide => (king + 3, king + 1, king + 2),
            CastlingSide::QueenSide => (king - 4, king - 1, king - 2),
        };
        let attacked = [king, passed]
            .iter()
            .any(|&square| self.is_attacked(square, turn, self.them, occupied));
        let path = BETWEEN[usize::from(king)][usize::from(rook)];
        if self.rights(king, self.us) >> rook & 1 == 0 || path & occupied != 0 || attacked {
            return None;
        }
        let (kings, rooks) = (1 << king | 1 << end, 1 << rook | 1 << passed);
        let us = self.us ^ kings ^ rooks;
        self.pieces[KING] ^= kings;
        self.pieces[ROOK] ^= rooks;
        if !self.kings_agree(token, end, us, self.them) {
            self.pieces[KING] ^= kings;
            self.pieces[ROOK] ^= rooks;
            return None;
        }
        for (square, role) in [(king, 0), (rook, 0), (end, KING), (passed, ROOK)] {
            self.roles[usize::from(square)] = role as u8;
        }
        self.touched |= kings | rooks;
        (self.pawn_move, self.halfmoves) = (0, self.halfmoves.saturating_add(1));
        self.hand_over(end, us, self.them);
        Some(Move::Castle { king: Square::new(king.into()), rook: Square::new(rook.into()) })
    }
}

impl Rules for Board {
    #[inline(always)]
    fn play_regular(&mut self, token: MoveToken) -> Option<Move> {
        if !token.is_plain() {
            return None;
        }
        let [to, file, rank, role] = token.indices();
        let (target, occupied, capture) = (1u64 << to, self.us | self.them, token.is_capture());
        let origins = ORIGINS[self.turn() as usize][usize::from(capture)][role][to];
        let rivals = origins & self.pieces[role] & self.us & FILES[file] & RANKS[rank];

        let origin = unblocked(rivals, to, occupied);
        let taken = target & self.them;
        let fits = (target & self.us == 0) & ((taken != 0) == capture);
        if !fits | (origin == 0) | (origin & origin.wrapping_sub(1) != 0) {
            return None;
        }

        let (from, victim) = (first(origin), usize::from(self.roles[to] & 7));
        let (path, king) =
            (origin | target, select_unpredictable(role == KING, to as u8, self.kings[0]));
        let (us, them) = (self.us ^ path, self.them ^ taken);
        self.pieces[victim] ^= target;
        self.pieces[role] ^= path;
        if !self.kings_agree(token, king, us, them) {
            self.pieces[victim] ^= target;
            self.pieces[role] ^= path;
            return None;
        }
        (self.roles[from], self.roles[to]) = (0, role as u8);
        self.touched |= path;
        self.pawn_move = path * u64::from(role == PAWN);
        self.halfmoves = self.halfmoves.saturating_add(1) * u32::from(!capture & (role != PAWN));
        self.hand_over(king, us, them);
        Some(Move::Normal {
            role: ROLES[role].unwrap_or(Role::Pawn),
            from: Square::new(from as u32),
            capture: ROLES[victim],
            to: Square::new(to as u32),
            promotion: None,
        })
    }

    fn play_castling(&mut self, token: MoveToken) -> Option<Move> {
        self.castle(token)
    }

    #[inline(always)]
    fn move_number(&self) -> u32 {
        u32::try_from(self.ply / 2).unwrap_or(u32::MAX)
    }

    fn to_position(&self) -> GamePosition {
        let turn = self.turn();
        let roles = ByRole::new_with(|role| Bitboard(self.pieces[role as usize]));
        let colors =
            ByColor::new_with(|color| Bitboard(if color == turn { self.us } else { self.them }));
        let setup = shakmaty::Board::try_from_bitboards(roles, colors).ok().map(|board| Setup {
            board,
            turn,
            castling_rights: Bitboard(
                self.rights(self.kings[0], self.us) | self.rights(self.kings[1], self.them),
            ),
            ep_square: Bitboard(self.pawn_move << 8 & self.pawn_move >> 8).first(),
            halfmoves: self.halfmoves,
            fullmoves: NonZeroU32::new(self.move_number()).unwrap_or(NonZeroU32::MIN),
            ..Setup::empty()
        });
        let chess = setup.and_then(|setup| playable(setup.position::<Chess>(self.mode)));
        chess.expect("legal moves keep a position playable").into()
    }

    fn set(&mut self, position: GamePosition) {
        if let Some(chess) = position.as_chess() {
            *self = Board::new(chess);
        }
    }
}

#[cfg(test)]
mod tests;
