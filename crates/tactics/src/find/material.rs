//! Themes that lie in what is taken and given, and when.

use shakmaty::{Position, Role};

use crate::{Tactic, Theme, exchange::SACRIFICE, line::Step, safety::is_guarded, value};

pub(super) fn hanging_piece(step: Step<'_>) -> Option<Tactic> {
    let taken = step.taken().filter(|man| step.is_first() && man.piece.role != Role::Pawn)?;
    let paid = step.previous().and_then(|mistake| mistake.mv.capture()).map_or(0, value);
    let is_recapture = step.takes_last_mover() && paid >= value(taken.piece.role);
    let is_kept = step.sequel().is_none_or(|(_, next)| next.lead() >= step.lead());
    (!is_guarded(step.board_before(), taken) && !is_recapture && is_kept)
        .then(|| Tactic::new(Theme::HangingPiece, step.ply, step.arrived(), [taken]))
}

pub(super) fn intermezzo(step: Step<'_>) -> Option<Tactic> {
    let (last, (reply, recapture)) = (step.previous()?, step.sequel()?);
    let target = recapture.taken().filter(|&man| last.mv.is_capture() && man == last.arrived())?;
    // A move that draws a guard away prepares the capture, and does not just put it off.
    let moves_guard = reply.board_before().attacks_from(reply.from()).contains(target.square);
    (step.to() != target.square && !moves_guard && step.before().is_legal(recapture.mv))
        .then(|| Tactic::new(Theme::Intermezzo, step.ply, step.arrived(), [target]))
}

/// A deficit that comes of the opponent's promoting was not the solver's choice.
pub(super) fn sacrifice(step: Step<'_>) -> Option<Tactic> {
    let (reply, next) = step.sequel()?;
    let given = reply.taken()?;
    let line = step.line;
    let start = line.lead(line.solution().next()?.before());
    let opponent_promotes =
        || line.solution().filter_map(Step::next).any(|reply| reply.mv.is_promotion());
    (start - next.lead() >= SACRIFICE && !opponent_promotes())
        .then(|| Tactic::new(Theme::Sacrifice, step.ply, given, []))
}

pub(super) fn promotion(step: Step<'_>) -> Option<Tactic> {
    step.mv.is_promotion().then(|| Tactic::new(Theme::Promotion, step.ply, step.arrived(), []))
}
