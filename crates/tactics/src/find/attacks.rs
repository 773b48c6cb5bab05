//! Attacks that cannot be met: on two men at once, or on one that cannot move.

use shakmaty::{Move, Position, Role};

use crate::{
    Man, Tactic, Theme,
    line::Step,
    safety::{importance, is_guarded, is_in_danger, men, pins},
    value,
};

pub(super) fn fork(step: Step<'_>) -> Option<Tactic> {
    let (board, forker) = (step.board_after(), step.arrived());
    step.sequel()?;
    let pieces = board.by_color(!forker.piece.color) & !board.pawns();
    let attacked = board.attacks_from(forker.square) & pieces;
    if step.mv.role() == Role::King || !attacked.more_than_one() || is_in_danger(board, forker) {
        return None;
    }
    // A piece that could take the forker is offered a trade, and is not won.
    let is_threatened = |man: &Man| {
        importance(man.piece.role) > importance(forker.piece.role)
            || !(is_guarded(board, *man) || board.attacks_from(man.square).contains(forker.square))
    };
    let targets: Vec<Man> = men(board, attacked).filter(is_threatened).collect();
    (targets.len() > 1).then(|| Tactic::new(Theme::Fork, step.ply, forker, targets))
}

pub(super) fn double_check(step: Step<'_>) -> Option<Tactic> {
    let is_double = step.after().checkers().more_than_one();
    is_double.then(|| Tactic::new(Theme::DoubleCheck, step.ply, step.arrived(), step.enemy_king()))
}

/// The piece may try to flee, and be taken where it went.
pub(super) fn trapped_piece(step: Step<'_>) -> Option<Tactic> {
    let (reply, capture) = step.sequel()?;
    let taken = capture.taken().filter(|man| man.piece.role != Role::Pawn)?;
    let victim = if capture.takes_last_mover() { reply.leaving() } else { taken };
    let (position, board) = (step.after(), step.board_after());
    // In check or in a pin, it is not for want of squares that the piece stays.
    let is_pinned = pins(board, step.enemy_king()?).any(|pin| pin.pinned == victim);
    if victim.piece != taken.piece || position.is_check() || is_pinned {
        return None;
    }
    let escapes = |mv: &Move| {
        let mut after = position.clone();
        after.play_unchecked(*mv);
        mv.capture().is_some_and(|role| value(role) >= value(victim.piece.role))
            || !is_in_danger(after.board(), Man { square: mv.to(), ..victim })
    };
    let its_own = |mv: &&Move| mv.from() == Some(victim.square) && !mv.is_castle();
    let is_trapped =
        is_in_danger(board, victim) && !position.legal_moves().iter().filter(its_own).any(escapes);
    is_trapped.then(|| Tactic::new(Theme::TrappedPiece, step.ply, step.arrived(), [victim]))
}
