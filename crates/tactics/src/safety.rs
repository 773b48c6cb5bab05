//! Whether a man is guarded, attacked or pinned, by looking at the board and not by playing moves.

use shakmaty::{Bitboard, Board, Role, Square, attacks};

use crate::{Man, value};

/// The order in which men matter as targets: by value, with the king above all.
pub(crate) fn importance(role: Role) -> i32 {
    if role == Role::King { i32::MAX } else { value(role) }
}

pub(crate) fn is_slider(role: Role) -> bool {
    matches!(role, Role::Bishop | Role::Rook | Role::Queen)
}

pub(crate) fn men(board: &Board, squares: Bitboard) -> impl Iterator<Item = Man> {
    squares.into_iter().filter_map(|square| Man::at(board, square))
}

pub(crate) fn attackers(board: &Board, man: Man) -> Bitboard {
    board.attacks_to(man.square, !man.piece.color, board.occupied())
}

/// Whether a man of its own could take back. One that stands behind an attacker counts, since the
/// capture opens its line.
pub(crate) fn is_guarded(board: &Board, man: Man) -> bool {
    let occupied = board.occupied() & !attackers(board, man);
    board.attacks_to(man.square, man.piece.color, occupied).any()
}

/// Whether it is attacked, and either unguarded or attacked by a cheaper man.
pub(crate) fn is_in_danger(board: &Board, man: Man) -> bool {
    let attackers = attackers(board, man);
    let is_cheaper = |other: Man| importance(other.piece.role) < importance(man.piece.role);
    attackers.any() && (men(board, attackers).any(is_cheaper) || !is_guarded(board, man))
}

/// A man that stands alone between its king and an enemy slider.
#[derive(Clone, Copy)]
pub(crate) struct Pin {
    pub(crate) pinner: Man,
    pub(crate) pinned: Man,
}

impl Pin {
    /// Whether the pinned man would still shield its king from a square.
    pub(crate) fn allows(self, square: Square) -> bool {
        attacks::aligned(self.pinner.square, self.pinned.square, square)
    }
}

/// The pins against a king.
pub(crate) fn pins(board: &Board, king: Man) -> impl Iterator<Item = Pin> {
    let (straight, diagonal) = (board.rooks_and_queens(), board.bishops_and_queens());
    let aimed = (attacks::rook_attacks(king.square, Bitboard::EMPTY) & straight)
        | (attacks::bishop_attacks(king.square, Bitboard::EMPTY) & diagonal);
    men(board, aimed & board.by_color(!king.piece.color)).filter_map(move |pinner| {
        let between = attacks::between(king.square, pinner.square) & board.occupied();
        let pinned = Man::at(board, between.single_square()?)?;
        (pinned.piece.color == king.piece.color).then_some(Pin { pinner, pinned })
    })
}
