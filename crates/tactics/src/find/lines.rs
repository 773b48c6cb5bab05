//! Tactics along a rank, a file or a diagonal.

use shakmaty::{Bitboard, Board, Position, Role, attacks};

use crate::{
    Man, Tactic, Theme,
    line::Step,
    safety::{Pin, attackers, importance, is_guarded, is_in_danger, is_slider, men, pins},
    value,
};

pub(super) fn skewer(step: Step<'_>) -> Option<Tactic> {
    let (reply, capture) = step.sequel()?;
    let (front, behind) = (reply.leaving(), capture.taken()?);
    let is_skewer = is_slider(capture.mv.role())
        && attacks::between(capture.from(), capture.to()).contains(front.square)
        && !capture.takes_last_mover()
        && importance(front.piece.role) > importance(behind.piece.role)
        && is_in_danger(capture.board_before(), behind)
        && !capture.after().is_checkmate();
    is_skewer.then(|| Tactic::new(Theme::Skewer, step.ply, capture.leaving(), [front, behind]))
}

pub(super) fn discovered_attack(step: Step<'_>) -> Option<Tactic> {
    if step.mv.is_castle() {
        return None;
    }
    // A double check is a theme of its own.
    let uncovered = step.after().checkers().single_square().filter(|&square| square != step.to());
    if let Some(checker) = uncovered.and_then(|square| Man::at(step.board_after(), square)) {
        return Some(Tactic::new(Theme::DiscoveredAttack, step.ply, checker, step.enemy_king()));
    }
    let (_, capture) = step.sequel()?;
    let target = capture.taken()?;
    let is_discovered = attacks::between(capture.from(), capture.to()).contains(step.from())
        && capture.from() != step.to()
        && !capture.takes_last_mover();
    is_discovered
        .then(|| Tactic::new(Theme::DiscoveredAttack, step.ply, capture.leaving(), [target]))
}

pub(super) fn pin(step: Step<'_>) -> Option<Tactic> {
    let king = step.enemy_king()?;
    let is_used = |&pin: &Pin| stops_capture(step, pin) || stops_escape(step, pin);
    let pin = pins(step.board_after(), king).find(is_used)?;
    Some(Tactic::new(Theme::Pin, step.ply, pin.pinner, [king, pin.pinned]))
}

/// Whether the pinned man would win something if it could leave its line.
fn stops_capture(step: Step<'_>, pin: Pin) -> bool {
    let board = step.board_after();
    let attacked = board.attacks_from(pin.pinned.square) & board.by_color(pin.pinner.piece.color);
    let is_worth_taking =
        |man: Man| value(man.piece.role) > value(pin.pinned.piece.role) || !is_guarded(board, man);
    men(board, attacked).filter(|man| !pin.allows(man.square)).any(is_worth_taking)
}

/// Whether the pinned man is about to be lost, and would run if it could.
fn stops_escape(step: Step<'_>, pin: Pin) -> bool {
    let (board, pinned) = (step.board_after(), pin.pinned);
    let is_dearer = value(pinned.piece.role) > value(pin.pinner.piece.role);
    let can_take_pinner = attackers(board, pin.pinner).contains(pinned.square);
    let could_run = || reach(board, pinned).into_iter().any(|square| !pin.allows(square));
    is_dearer || (!can_take_pinner && !is_guarded(board, pinned) && could_run())
}

/// The squares that a man could step to or capture on, if its king did not matter.
fn reach(board: &Board, man: Man) -> Bitboard {
    let (color, attacked) = (man.piece.color, board.attacks_from(man.square));
    if man.piece.role != Role::Pawn {
        return attacked & !board.by_color(color);
    }
    let ahead = Bitboard::from(man.square).shift(color.fold_wb(8, -8));
    (attacked & board.by_color(!color)) | (ahead & !board.occupied())
}
