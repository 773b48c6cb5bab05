//! The rarer moves: castling, promotions, en passant, a pinned rival, and a missing or false `x`.

use shakmaty::{Bitboard, CastlingSide, Move, Role};

use super::{
    Board,
    attack::unblocked,
    first, square,
    tables::{BACK_RANKS, BETWEEN, KING, LETTERS, ORIGINS, PAWN, ROLES, ROOK, WRITTEN_ORIGINS},
};
use crate::MoveToken;

/// The squares of a legal castling.
pub(super) struct Castling {
    rook: usize,
    king_to: usize,
    rook_to: usize,
}

impl Board {
    /// Plays the one legal move that fits, or leaves the board as it was.
    #[inline(always)]
    pub(crate) fn play_unusual(&mut self, token: MoveToken) -> Option<Move> {
        if let Some(side) = token.castling_side() {
            return self.castle(side);
        }
        let token = if token.is_squares_only() { self.complete(token) } else { token };
        let [to, written_origin, role] = token.indices();
        // The king's two steps, as engines write castling.
        let king = usize::from(self.our_king);
        if role == KING
            && token.is_plain()
            && self.mode.is_standard()
            && WRITTEN_ORIGINS[written_origin] == 1 << king
            && to.abs_diff(king) == 2
        {
            return self.castle(CastlingSide::from_king_side(to > king));
        }
        let target = 1u64 << to;
        let promotion = token.promotion();
        let must_promote = role == PAWN && target & BACK_RANKS != 0;
        if !token.is_from_square_to_square()
            || target & self.us != 0
            || must_promote != promotion.is_some()
            || matches!(promotion, Some(Role::Pawn | Role::King))
        {
            return None;
        }

        // A pawn with no file and no `x` goes straight, and one with only an `x` does not.
        let is_en_passant = role == PAWN && target == self.passed();
        let taken = if is_en_passant { self.last_move & self.them } else { target & self.them };
        if role == PAWN && token.origin_file().is_none() && token.is_capture() != (taken != 0) {
            return None;
        }
        let origins = ORIGINS[self.turn() as usize][usize::from(taken != 0)][role][to];
        let rivals = origins & self.pieces[role] & self.us & WRITTEN_ORIGINS[written_origin];
        let origin = self.safe_origins(unblocked(rivals, to, self.occupied()), target, taken);
        if !origin.is_power_of_two() {
            return None;
        }

        let from = first(origin);
        let victim = if taken == 0 { 0 } else { self.lift(first(taken)) };
        self.lift(from);
        self.put(promotion.map_or(role, |role| role as usize), to);
        self.rights &= !(origin | target | if role == KING { self.us } else { 0 });
        let king = if role == KING { to as u8 } else { self.our_king };
        self.hand_over(king, origin | target, taken, role == PAWN || taken != 0);
        self.look_for_check();
        let (from, to) = (square(from), square(to));
        Some(match is_en_passant {
            true => Move::EnPassant { from, to },
            false => {
                Move::Normal { role: ROLES[role]?, from, capture: ROLES[victim], to, promotion }
            }
        })
    }

    #[inline(always)]
    pub(super) fn castling(&self, side: CastlingSide) -> Option<Castling> {
        let (king, turn) = (usize::from(self.our_king) % 64, self.turn());
        let below_king = (1u64 << king) - 1;
        let wing = if side.is_king_side() { !below_king } else { below_king };
        let rook = Bitboard(self.rights & self.us & wing).first()? as usize;
        let (king_to, rook_to) = (side.king_to(turn) as usize, side.rook_to(turn) as usize);

        let others = self.occupied() ^ 1 << king ^ 1 << rook;
        let passed = BETWEEN[king][king_to];
        let needed = passed | 1 << king_to | BETWEEN[rook][rook_to] | 1 << rook_to;
        let is_attacked = |at, occupied| self.attackers(at, !turn, self.them, occupied) != 0;
        let is_legal = !self.in_check
            && needed & others == 0
            && !Bitboard(passed).into_iter().any(|at| is_attacked(at as usize, others | 1 << rook))
            // In Chess960 the rook may have shielded the king's new square.
            && !is_attacked(king_to, others | 1 << rook_to);
        is_legal.then_some(Castling { rook, king_to, rook_to })
    }

    #[inline(always)]
    fn castle(&mut self, side: CastlingSide) -> Option<Move> {
        let Castling { rook, king_to, rook_to } = self.castling(side)?;
        let king = usize::from(self.our_king);
        self.lift(king);
        self.lift(rook);
        self.put(KING, king_to);
        self.put(ROOK, rook_to);
        self.rights &= self.them;
        let path = 1 << king ^ 1 << rook ^ 1 << king_to ^ 1 << rook_to;
        self.hand_over(king_to as u8, path, 0, false);
        self.look_for_check();
        Some(Move::Castle { king: square(king), rook: square(rook) })
    }

    /// Takes a man off the board, and gives its role.
    #[inline(always)]
    fn lift(&mut self, square: usize) -> usize {
        let role = self.role_at(square);
        self.pieces[role] ^= 1 << square;
        self.letters[square % 64] = 0;
        role
    }

    #[inline(always)]
    fn put(&mut self, role: usize, square: usize) {
        self.pieces[role] |= 1 << square;
        self.letters[square % 64] = LETTERS[self.turn() as usize][role];
    }

    #[inline(always)]
    fn look_for_check(&mut self) {
        let king = usize::from(self.our_king);
        self.in_check = self.attackers(king, !self.turn(), self.them, self.occupied()) != 0;
    }
}
