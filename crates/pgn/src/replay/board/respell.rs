//! The standard spelling of the move that was just played.

use shakmaty::{
    Bitboard, Move, Role, Square,
    san::{San, Suffix},
};

use super::{
    Board,
    attack::unblocked,
    tables::{FILE_A, ORIGINS, RANK_1},
};
use crate::MoveToken;

impl Board {
    /// `token` is how the move was written, which most often is the answer. A check that
    /// `is_answered` by another move is no mate. `mv` has just been stored in parts, and copying it
    /// whole would stall the processor.
    #[inline(always)]
    pub(crate) fn respell(
        &self,
        token: MoveToken,
        mv: &Option<Move>,
        is_answered: impl FnOnce() -> bool,
    ) -> MoveToken {
        let Some(mv) = mv else { return token };
        let is_standard = token.is_plain()
            & !token.names_origin()
            & (token.is_capture() == mv.is_capture())
            & token.has_just_check_mark(self.in_check);
        if is_standard && (!self.in_check || is_answered()) { token } else { self.spell(mv) }
    }

    #[inline(never)]
    fn spell(&self, &mv: &Move) -> MoveToken {
        let san = match (mv.castling_side(), mv.from()) {
            (Some(side), _) => San::Castle(side),
            (None, None) => San::Null,
            (None, Some(from)) => {
                let (role, to, capture) = (mv.role(), mv.to(), mv.is_capture());
                let (needs_file, needs_rank) = match role {
                    Role::Pawn => (capture, false),
                    _ => needed_origin(from, self.rivals(role, from, to)),
                };
                let file = needs_file.then(|| from.file());
                let rank = needs_rank.then(|| from.rank());
                San::Normal { role, file, rank, capture, to, promotion: mv.promotion() }
            }
        };
        let suffix = self.in_check.then(|| match self.has_legal_move() {
            true => Suffix::Check,
            false => Suffix::Checkmate,
        });
        MoveToken::from(san).with_suffix(suffix)
    }

    /// The other men that could have made the move which brought a piece from `from` to `to`.
    fn rivals(&self, role: Role, from: Square, to: Square) -> u64 {
        let (role, to) = (role as usize, to as usize);
        let occupied = self.occupied() | Bitboard::from(from).0;
        let near = ORIGINS[0][0][role][to] & self.pieces[role] & self.them;
        let is_unpinned = |rival: &u64| {
            let king = usize::from(self.their_king);
            self.attackers(king, self.turn(), self.us, occupied ^ rival) == 0
        };
        let each = Bitboard(unblocked(near, to, occupied)).into_iter();
        each.map(|rival| Bitboard::from(rival).0).filter(is_unpinned).fold(0, |all, one| all | one)
    }
}

/// Whether SAN needs the file, and whether the rank, to tell a piece from its rivals.
fn needed_origin(from: Square, rivals: u64) -> (bool, bool) {
    let shares_file = rivals & FILE_A << from.file() as u32 != 0;
    let shares_rank = rivals & RANK_1 << (8 * from.rank() as u32) != 0;
    (rivals != 0 && (!shares_file || shares_rank), shares_file)
}
