//! Un-castling and en passant, which change more than two squares.

use shakmaty::{Bitboard, Board, CastlingSide, Color, Rank, Square, attacks};

use crate::{
    MoveKind, RetroPosition, Rules, UnMove,
    generate::{ahead, behind},
    unmove::home,
};

/// Whether `color` could legally capture a pawn that has just crossed this square.
pub(crate) fn can_capture_en_passant(board: &Board, color: Color, crossed: Square) -> bool {
    let capturers = attacks::pawn_attacks(!color, crossed) & board.by_piece(color.pawn());
    if capturers.is_empty() || crossed.rank() != color.relative_rank(Rank::Sixth) {
        return false;
    }
    let Some(king) = board.king_of(color) else { return false };
    let victim = behind(crossed.into(), color);
    capturers.into_iter().any(|capturer| {
        let occupied = (board.occupied() & !victim).without(capturer).with(crossed);
        (board.attacks_to(king, !color, occupied) & !victim).is_empty()
    })
}

pub(crate) fn uncastlings(
    board: &Board,
    us: Color,
    our_king: Square,
    their_king: Square,
    out: &mut Vec<UnMove>,
) {
    for side in CastlingSide::ALL {
        let rook = side.rook_to(us);
        if our_king != side.king_to(us) || !board.by_piece(us.rook()).contains(rook) {
            continue;
        }
        let (king_home, rook_home) = home(us, side);
        let others = board.occupied().without(our_king).without(rook);
        if others.intersects(attacks::between(king_home, rook_home).with(king_home).with(rook_home))
        {
            continue;
        }
        let occupied = others.with(king_home).with(rook_home);
        // The king crossed the square where the rook now stands.
        let attacked = |square| board.attacks_to(square, !us, occupied).any();
        let checking = (board.attacks_to(their_king, us, occupied) & others).any()
            || attacks::rook_attacks(rook_home, occupied).contains(their_king);
        if !attacked(king_home) && !attacked(rook) && !checking {
            out.push(UnMove::new(our_king, king_home, MoveKind::Normal));
        }
    }
}

/// The en passant unmoves of our pawn on `from`, which is on its sixth rank.
pub(crate) fn en_passants(
    position: &RetroPosition,
    from: Square,
    our_king: Square,
    their_king: Square,
    out: &mut Vec<UnMove>,
) {
    let (board, us) = (&position.board, !position.turn);
    let (victim, victim_home) = (behind(from.into(), us), ahead(from.into(), us));
    if board.occupied().intersects(victim | victim_home) {
        return;
    }
    for to in attacks::pawn_attacks(!us, from) & !board.occupied() {
        let occupied = board.occupied().without(from).with(to) | victim;
        if board.attacks_to(their_king, us, occupied).without(from).any()
            || attacks::pawn_attacks(us, to).contains(their_king)
        {
            continue;
        }
        // Their double push came just before, so it must explain any check to our king.
        let sliders = board.attacks_to(our_king, !us, occupied);
        let explained = sliders.is_empty()
            || (!sliders.more_than_one()
                && (attacks::pawn_attacks(us, our_king) & victim) == Bitboard::EMPTY
                && board.attacks_to(our_king, !us, occupied ^ victim ^ victim_home).is_empty());
        if explained || position.rules == Rules::Lenient {
            out.push(UnMove::new(from, to, MoveKind::EnPassant));
        }
    }
}
