//! The numbers of the evaluation, in centipawns. Tables by role run from pawn to king.

use std::ops::{Add, AddAssign, Mul, Sub};

/// A weight in the middlegame and in the endgame.
#[derive(Clone, Copy, Default)]
pub(crate) struct W(pub(crate) i32, pub(crate) i32);

impl Add for W {
    type Output = W;
    fn add(self, other: W) -> W {
        W(self.0 + other.0, self.1 + other.1)
    }
}

impl AddAssign for W {
    fn add_assign(&mut self, other: W) {
        *self = *self + other;
    }
}

impl Sub for W {
    type Output = W;
    fn sub(self, other: W) -> W {
        W(self.0 - other.0, self.1 - other.1)
    }
}

impl Mul<i32> for W {
    type Output = W;
    fn mul(self, times: i32) -> W {
        W(self.0 * times, self.1 * times)
    }
}

pub(crate) const MATERIAL: [W; 6] =
    [W(80, 105), W(335, 325), W(345, 340), W(460, 580), W(1010, 1060), W(0, 0)];

/// By distance from the nearer side of the board.
pub(crate) const FILE: [[W; 4]; 6] = [
    [W(-10, 2), W(-2, 2), W(2, -2), W(8, -4)],
    [W(-20, -18), W(-4, -6), W(4, 4), W(8, 10)],
    [W(-6, -6), W(4, -2), W(2, 2), W(2, 4)],
    [W(-6, 0), W(-4, 0), W(4, 0), W(8, -2)],
    [W(-2, -12), W(0, -4), W(0, 4), W(0, 8)],
    [W(16, -30), W(30, -6), W(-4, 6), W(-18, 10)],
];

/// By rank, counted from the owner's side.
pub(crate) const RANK: [[W; 8]; 6] = [
    [W(0, 0), W(-4, 0), W(-4, -4), W(2, -2), W(8, 6), W(16, 22), W(30, 40), W(0, 0)],
    [W(-16, -18), W(-8, -6), W(0, 0), W(10, 10), W(18, 12), W(22, 4), W(4, -6), W(-45, -18)],
    [W(-10, -8), W(4, -4), W(6, 2), W(4, 4), W(4, 6), W(8, 4), W(-8, 0), W(-24, -2)],
    [W(0, -4), W(-10, -6), W(-8, -4), W(-8, 2), W(2, 6), W(10, 6), W(18, 14), W(12, 10)],
    [W(2, -22), W(4, -16), W(0, -4), W(-4, 8), W(-4, 14), W(0, 14), W(-6, 14), W(0, 8)],
    [W(8, -34), W(-8, -10), W(-34, 2), W(-52, 12), W(-60, 22), W(-60, 26), W(-60, 14), W(-60, -14)],
];

/// For each safe square that a piece reaches beyond the usual number.
pub(crate) const MOBILITY: [W; 6] = [W(0, 0), W(6, 5), W(5, 5), W(3, 4), W(1, 3), W(0, 0)];
pub(crate) const USUAL_MOBILITY: [i32; 6] = [0, 4, 6, 6, 12, 0];

/// Danger for each attacked square next to the king, and for being able to give a safe check.
pub(crate) const KING_ATTACK: [i32; 6] = [0, 3, 3, 3, 3, 0];
pub(crate) const SAFE_CHECK: [i32; 6] = [0, 7, 4, 7, 5, 0];
/// For each file at the king, by how far ahead its nearest pawn is. The last is for none.
pub(crate) const SHELTER: [W; 4] = [W(6, 0), W(8, 0), W(0, 0), W(-18, 0)];

pub(crate) const PASSED: [W; 8] =
    [W(0, 0), W(0, 6), W(0, 10), W(4, 26), W(18, 48), W(42, 88), W(80, 130), W(0, 0)];
pub(crate) const CONNECTED: [W; 8] =
    [W(0, 0), W(2, 0), W(8, 5), W(9, 6), W(14, 12), W(26, 26), W(40, 40), W(0, 0)];
pub(crate) const ISOLATED: W = W(-8, -10);
pub(crate) const DOUBLED: W = W(-8, -18);
pub(crate) const CENTRE_PAWN: W = W(12, 0);

pub(crate) const BISHOP_PAIR: W = W(26, 50);
pub(crate) const KNIGHT_OUTPOST: W = W(22, 12);
pub(crate) const ROOK_ON_OPEN_FILE: W = W(28, 8);
pub(crate) const ROOK_ON_HALF_OPEN_FILE: W = W(12, 6);
/// For each piece attacked by a cheaper one.
pub(crate) const THREAT: W = W(38, 28);
pub(crate) const TEMPO: i32 = 12;
