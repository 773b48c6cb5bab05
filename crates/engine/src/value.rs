//! What a position is worth to the side to move.

use std::ops::Neg;

use tabiya_uci_server::protocol::Score;

/// Centipawns, or for a mate, [`MATE`] less its distance from the root in plies.
pub(crate) type Value = i32;

pub(crate) const MAX_PLY: usize = 100;
pub(crate) const MATE: Value = 30_000;
pub(crate) const INFINITY: Value = MATE + 1;

/// The values that matter. The side to move has `alpha` elsewhere, and its opponent can avoid any
/// line that gives it `beta`.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    pub(crate) alpha: Value,
    pub(crate) beta: Value,
}

impl Window {
    /// Asks only whether the value is above `alpha`.
    pub(crate) fn null(alpha: Value) -> Window {
        Window { alpha, beta: alpha + 1 }
    }

    /// Whether an exact value is wanted, as it is along the principal variation.
    pub(crate) fn is_open(self) -> bool {
        self.beta - self.alpha > 1
    }

    /// What still matters once a move has reached `value`.
    pub(crate) fn above(self, value: Value) -> Window {
        Window { alpha: self.alpha.max(value), ..self }
    }
}

/// The same window for the opponent.
impl Neg for Window {
    type Output = Window;

    fn neg(self) -> Window {
        Window { alpha: -self.beta, beta: -self.alpha }
    }
}

pub(crate) fn is_mate(value: Value) -> bool {
    value.abs() > MATE - 1000
}

pub(crate) fn to_score(value: Value) -> Score {
    let moves = (MATE - value.abs() + 1) / 2;
    if is_mate(value) { Score::mate(value.signum() * moves) } else { Score::Cp(value) }
}
