//! What men are worth, and what a run of captures on one square wins.

use shakmaty::{Board, Chess, Color, Move, Position, Role, Square};

use crate::Man;

/// The least loss, in pawns, that is a sacrifice: a rook for a knight, or a knight for a pawn.
pub(crate) const SACRIFICE: i32 = 2;

/// What a man is worth in pawns: 1, 3, 3, 5 and 9. The king, which is never taken, counts as 0.
pub const fn value(role: Role) -> i32 {
    match role {
        Role::Pawn => 1,
        Role::Knight | Role::Bishop => 3,
        Role::Rook => 5,
        Role::Queen => 9,
        Role::King => 0,
    }
}

/// A side's material less the other's.
pub(crate) fn balance(board: &Board, side: Color) -> i32 {
    let count = |role: Role, color| board.by_piece(role.of(color)).count() as i32;
    Role::ALL.into_iter().map(|role| value(role) * (count(role, side) - count(role, !side))).sum()
}

/// What a move adds to the mover's balance at once.
pub(crate) fn worth(mv: Move) -> i32 {
    mv.capture().map_or(0, value) + mv.promotion().map_or(0, |role| value(role) - value(Role::Pawn))
}

/// What a legal move wins, in pawns, if both sides then capture on its square for as long as that
/// pays. It is negative if the move loses material.
///
/// Only legal captures count, so a pinned man guards nothing. Other squares are not looked at.
pub fn exchange(position: &Chess, mv: Move) -> i32 {
    let mut position = position.clone();
    let mut worths = Vec::new();
    let mut next = position.is_legal(mv).then_some(mv);
    while let Some(mv) = next {
        worths.push(worth(mv));
        position.play_unchecked(mv);
        next = cheapest_capture(&position, mv.to());
    }
    // From the last capture back: each side answers only if it gains by that.
    worths.into_iter().rev().fold(0, |answer, worth| worth - answer.max(0))
}

fn cheapest_capture(position: &Chess, square: Square) -> Option<Move> {
    let board = position.board();
    if board.attacks_to(square, position.turn(), board.occupied()).is_empty() {
        return None;
    }
    let captures = position.capture_moves().into_iter().filter(|mv| mv.to() == square);
    captures.min_by_key(|&mv| (mv.role(), -worth(mv)))
}

/// The capture whose [`exchange`] wins the most for the side to move, and how much that is.
pub(crate) fn best_capture(position: &Chess, among: impl Fn(Move) -> bool) -> Option<(Move, i32)> {
    let captures = position.capture_moves().into_iter().filter(|&mv| among(mv));
    let gains = captures.map(|mv| (mv, exchange(position, mv)));
    gains.filter(|&(_, gain)| gain > 0).max_by_key(|&(_, gain)| gain)
}

/// The piece that a legal move leaves to be won, if that costs the mover two pawns' worth or more
/// beyond what the move took. It need not be the piece that moved, and is never a pawn.
pub fn offered(position: &Chess, mv: Move) -> Option<Man> {
    let after = position.clone().play(mv).ok()?;
    let (capture, loss) = best_capture(&after, |capture| capture.capture() != Some(Role::Pawn))?;
    Man::at(after.board(), capture.to()).filter(|_| loss - worth(mv) >= SACRIFICE)
}
