//! What a position is worth to the side to move.

use tabiya_uci_server::protocol::Score;

/// Centipawns, or for a mate, [`MATE`] less its distance from the root in plies.
pub(crate) type Value = i32;

pub(crate) const MAX_PLY: usize = 100;
pub(crate) const MAX_EVAL: Value = 20_000;
pub(crate) const MATE: Value = 30_000;
pub(crate) const INFINITY: Value = MATE + 1;

pub(crate) fn is_mate(value: Value) -> bool {
    value.abs() > MATE - 1000
}

pub(crate) fn to_score(value: Value) -> Score {
    let moves = (MATE - value.abs() + 1) / 2;
    if is_mate(value) { Score::mate(value.signum() * moves) } else { Score::Cp(value) }
}
