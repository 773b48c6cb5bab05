//! Tactics that move an enemy man: onto a bad square, off its post, or off the board.

use shakmaty::{Position, Role};

use crate::{
    Tactic, Theme,
    line::Step,
    safety::{attackers, importance, is_guarded},
    value,
};

pub(super) fn attraction(step: Step<'_>) -> Option<Tactic> {
    let (reply, attack) = step.sequel()?;
    let lured = reply.arrived();
    let is_attacked = attackers(attack.board_after(), lured).contains(attack.to());
    let is_won = || attack.sequel().is_some_and(|(_, capture)| capture.to() == lured.square);
    let pays = match reply.mv.role() {
        Role::King => true,
        Role::Queen | Role::Rook => is_won(),
        _ => false,
    };
    (reply.takes_last_mover() && is_attacked && pays)
        .then(|| Tactic::new(Theme::Attraction, step.ply, step.arrived(), [reply.leaving()]))
}

pub(super) fn deflection(step: Step<'_>) -> Option<Tactic> {
    let (reply, blow) = step.sequel()?;
    let (guard, square) = (reply.leaving(), blow.to());
    if !(blow.mv.is_capture() || blow.mv.is_promotion()) || square == reply.to() {
        return None;
    }
    // A capture that wins more than it risks needs no guard out of the way.
    if blow.mv.capture().is_some_and(|role| importance(role) > importance(blow.mv.role())) {
        return None;
    }
    // An even trade forces nothing: the guard is just one of the men that it costs.
    let is_offer = step.mv.capture().map_or(0, value) < value(step.arrived().piece.role);
    let is_forced = if reply.takes_last_mover() { is_offer } else { step.after().is_check() };
    let watched = reply.board_before().attacks_from(guard.square);
    // A rook behind a pawn guards the square in front of it too.
    let is_behind_pawn = blow.mv.is_promotion()
        && guard.square.file() == square.file()
        && watched.contains(blow.from());
    let guarded = (watched.contains(square) || is_behind_pawn) && square != step.to();
    let guards_still = reply.board_after().attacks_from(reply.to()).contains(square);
    (is_forced && guarded && !guards_still)
        .then(|| Tactic::new(Theme::Deflection, step.ply, step.arrived(), [guard]))
}

pub(super) fn capturing_defender(step: Step<'_>) -> Option<Tactic> {
    let (guard, (reply, blow)) = (step.taken()?, step.sequel()?);
    let square = blow.to();
    let guarded = step.board_before().attacks_from(guard.square).contains(square);
    // A check, or a second capture by the same man, would have done without the guard's going.
    let needs_no_help = step.after().is_check() || blow.from() == step.to();
    if !guarded || square == step.to() || square == reply.to() || needs_no_help {
        return None;
    }
    let wins = blow.taken().is_some_and(|man| {
        blow.mv.role() != Role::King
            && importance(man.piece.role) <= importance(blow.mv.role())
            && !is_guarded(blow.board_before(), man)
    });
    (wins || blow.after().is_checkmate())
        .then(|| Tactic::new(Theme::CapturingDefender, step.ply, step.arrived(), [guard]))
}
