//! The numbers of the evaluation, in centipawns. Tables by role run from pawn to king.
//!
//! They began as round guesses, and were then fitted by least squares to Stockfish's shallow scores
//! of some 120,000 quiet positions from Lichess and TCEC games. The crate's page says how to fit
//! them again.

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
    [W(61, 84), W(316, 321), W(349, 347), W(393, 564), W(888, 981), W(0, 0)];

/// By distance from the nearer side of the board.
pub(crate) const FILE: [[W; 4]; 6] = [
    [W(-3, 3), W(6, 6), W(10, 2), W(8, 0)],
    [W(-11, -12), W(-3, 0), W(0, 2), W(3, 8)],
    [W(7, -5), W(15, -3), W(0, 9), W(3, 7)],
    [W(-9, 13), W(0, 12), W(1, 6), W(12, -3)],
    [W(2, -8), W(2, 1), W(-1, 0), W(1, 1)],
    [W(6, -12), W(18, 1), W(-1, 7), W(0, 2)],
];

/// By rank, counted from the owner's side.
pub(crate) const RANK: [[W; 8]; 6] = [
    [W(0, 0), W(-9, 8), W(-19, 1), W(-1, 3), W(19, 6), W(43, 30), W(37, 31), W(0, 0)],
    [W(-18, -24), W(-4, -12), W(0, -4), W(14, 11), W(10, 22), W(30, 0), W(11, 6), W(-58, -20)],
    [W(1, -16), W(3, -12), W(8, 6), W(9, 13), W(9, 18), W(31, 4), W(-15, 12), W(-25, -4)],
    [W(-18, -16), W(-17, -20), W(-16, -5), W(-18, 14), W(12, 8), W(15, 18), W(24, 18), W(15, 12)],
    [W(-2, -45), W(5, -44), W(-7, 2), W(-8, 13), W(-6, 28), W(1, 27), W(-8, 28), W(16, 8)],
    [
        W(-9, -42),
        W(-21, -21),
        W(-34, -9),
        W(-44, 9),
        W(-43, 19),
        W(-46, 42),
        W(-54, 33),
        W(-60, -5),
    ],
];

/// For each safe square that a piece reaches beyond the usual number.
pub(crate) const MOBILITY: [W; 6] = [W(0, 0), W(7, 5), W(6, 2), W(3, 4), W(3, 2), W(0, 0)];
pub(crate) const USUAL_MOBILITY: [i32; 6] = [0, 4, 6, 6, 12, 0];

/// Danger for each attacked square next to the king, and for being able to give a safe check.
pub(crate) const KING_ATTACK: [i32; 6] = [0, 12, 10, 9, 9, 0];
pub(crate) const SAFE_CHECK: [i32; 6] = [0, 35, 6, 39, 28, 0];
/// For the square of the danger, in 4096ths.
pub(crate) const DANGER: W = W(72, 32);
pub(crate) const DANGER_WITHOUT_QUEEN: W = W(33, -6);
/// For each file at the king, by how far ahead its nearest pawn is. The last is for none.
pub(crate) const SHELTER: [W; 4] = [W(16, 0), W(8, 0), W(2, -2), W(-9, 2)];

pub(crate) const PASSED: [W; 8] =
    [W(0, 0), W(1, 11), W(-16, 20), W(-8, 33), W(3, 59), W(44, 81), W(87, 121), W(0, 0)];
/// For each rank that a passed pawn is beyond the third, by what is at or near its next square.
pub(crate) const BLOCKED: W = W(-10, -12);
pub(crate) const OWN_KING_DISTANCE: W = W(1, -6);
pub(crate) const ENEMY_KING_DISTANCE: W = W(-2, 11);
pub(crate) const CONNECTED: [W; 8] =
    [W(0, 0), W(2, 4), W(18, 7), W(13, 8), W(14, 11), W(33, 34), W(52, 46), W(0, 0)];
pub(crate) const ISOLATED: W = W(-6, -7);
pub(crate) const DOUBLED: W = W(-15, -7);
pub(crate) const CENTRE_PAWN: W = W(15, -15);

pub(crate) const BISHOP_PAIR: W = W(27, 39);
pub(crate) const PAWN_ON_BISHOP_SHADE: W = W(-5, -11);
pub(crate) const KNIGHT_OUTPOST: W = W(18, 8);
pub(crate) const ROOK_ON_OPEN_FILE: W = W(26, -4);
pub(crate) const ROOK_ON_HALF_OPEN_FILE: W = W(9, 12);
/// For each piece attacked by a cheaper one.
pub(crate) const THREAT: W = W(44, 3);
pub(crate) const PAWN_THREAT: W = W(45, 34);
/// For each attacked piece or pawn that nothing defends.
pub(crate) const LOOSE_TARGET: W = W(15, 40);
pub(crate) const TEMPO: i32 = 16;
