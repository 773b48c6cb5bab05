//! Who attacks what, and whether the side to move has a move at all.

use std::hint::select_unpredictable;

use shakmaty::{Bitboard, Color, Square};

use super::{
    Board, first, square,
    tables::{BETWEEN, BISHOP, KING, KNIGHT, ORIGINS, PAWN, QUEEN, ROOK, SHADOWS},
};

/// Those of `pieces` that have a free path to `square`. They are seldom more than two, and asking
/// for two is faster than a magic look-up, whose table does not fit in the cache.
#[inline(always)]
pub(super) fn unblocked(pieces: u64, square: usize, occupied: u64) -> u64 {
    let paths = &BETWEEN[square % 64];
    let lowest_if_free = |pieces: u64| {
        let is_free = paths[pieces.trailing_zeros() as usize] & occupied == 0;
        select_unpredictable(is_free, pieces & pieces.wrapping_neg(), 0)
    };
    let mut free = lowest_if_free(pieces);
    let mut rest = pieces & pieces.wrapping_sub(1);
    loop {
        free |= lowest_if_free(rest);
        rest &= rest.wrapping_sub(1);
        if rest == 0 {
            return free;
        }
    }
}

impl Board {
    /// Those of `men`, which are of `color`, that attack `square`.
    #[inline(always)]
    pub(super) fn attackers(&self, square: usize, color: Color, men: u64, occupied: u64) -> u64 {
        let pieces = &self.pieces;
        let reach = |role: usize| ORIGINS[0][0][role][square % 64];
        let steppers = reach(KNIGHT) & pieces[KNIGHT]
            | reach(KING) & pieces[KING]
            | ORIGINS[color as usize][1][PAWN][square % 64] & pieces[PAWN];
        let sliders = reach(ROOK) & (pieces[ROOK] | pieces[QUEEN])
            | reach(BISHOP) & (pieces[BISHOP] | pieces[QUEEN]);
        steppers & men | unblocked(sliders & men, square, occupied)
    }

    /// The rooks, bishops and queens that aim at `king` through `from`, whatever else is between.
    #[inline(always)]
    pub(super) fn aiming_through(&self, king: u8, from: usize) -> u64 {
        let shadow = SHADOWS[usize::from(king) % 64][from % 64];
        let queens = self.pieces[QUEEN];
        shadow.straight & (self.pieces[ROOK] | queens)
            | shadow.diagonal & (self.pieces[BISHOP] | queens)
    }

    /// Whether our king is safe once the man on `origin` stands on `target`, and `taken` is gone.
    #[inline(always)]
    pub(super) fn is_safe(&self, origin: u64, target: u64, taken: u64) -> bool {
        let is_king = origin & self.pieces[KING] != 0;
        let king = select_unpredictable(is_king, first(target), usize::from(self.our_king));
        let occupied = self.occupied() & !(origin | taken) | target;
        self.attackers(king, !self.turn(), self.them & !taken, occupied) == 0
    }

    /// Those of our men on `origins` that may go to `target`.
    pub(super) fn safe_origins(&self, origins: u64, target: u64, taken: u64) -> u64 {
        let each = Bitboard(origins).into_iter().map(|from| Bitboard::from(from).0);
        each.filter(|&origin| self.is_safe(origin, target, taken)).fold(0, |all, one| all | one)
    }

    /// Our pawns that attack the square that a pawn has just stepped over.
    #[inline(always)]
    pub(super) fn en_passant_pawns(&self) -> u64 {
        let passed = self.passed();
        let origins = ORIGINS[self.turn() as usize][1][PAWN][first(passed)];
        select_unpredictable(passed != 0, origins & self.pieces[PAWN] & self.us, 0)
    }

    /// The en passant square, if a pawn may take there.
    #[inline(always)]
    pub(crate) fn legal_ep_square(&self) -> Option<Square> {
        let pawns = self.en_passant_pawns();
        let can_take =
            pawns != 0 && self.safe_origins(pawns, self.passed(), self.last_move & self.them) != 0;
        can_take.then(|| square(first(self.passed())))
    }

    /// The squares in front of these pawns of ours, if they are empty.
    fn steps(&self, pawns: u64) -> u64 {
        self.turn().fold_wb(pawns << 8, pawns >> 8) & !self.occupied()
    }

    /// Our men that could go to `to` if our king did not matter, en passant and castling aside.
    fn movers(&self, to: usize) -> u64 {
        let (turn, occupied) = (self.turn(), self.occupied());
        if self.them >> to & 1 == 1 {
            return self.attackers(to, turn, self.us, occupied);
        }
        let pawns = self.pieces[PAWN] & self.us;
        let stepping = unblocked(ORIGINS[turn as usize][0][PAWN][to] & pawns, to, occupied);
        stepping | self.attackers(to, turn, self.us & !pawns, occupied)
    }

    pub(crate) fn has_legal_move(&self) -> bool {
        let king = usize::from(self.our_king);
        let cannot_be_pinned = self.us & !ORIGINS[0][0][QUEEN][king];
        if !self.in_check && self.steps(cannot_be_pinned & self.pieces[PAWN]) != 0 {
            return true;
        }
        let mut refuges = Bitboard(ORIGINS[0][0][KING][king] & !self.us).into_iter();
        if refuges.any(|to| self.is_safe(1 << king, 1 << to as u32, 1 << to as u32)) {
            return true;
        }
        let can_reach = |to: Square| {
            let target = Bitboard::from(to).0;
            self.safe_origins(self.movers(to as usize) & !(1 << king), target, target) != 0
        };
        let checkers = self.attackers(king, !self.turn(), self.them, self.occupied());
        let helpful = if checkers == 0 { !0 } else { checkers | BETWEEN[king][first(checkers)] };
        Bitboard(helpful & !self.us).into_iter().any(can_reach)
            || self.legal_ep_square().is_some()
            // In Chess960 a king that has no step can still have a way to castle.
            || self.rights & self.us != 0 && self.can_castle()
    }

    fn can_castle(&self) -> bool {
        shakmaty::CastlingSide::ALL.into_iter().any(|side| self.castling(side).is_some())
    }

    pub(crate) fn is_checkmate(&self) -> bool {
        self.in_check && !self.has_legal_move()
    }
}
