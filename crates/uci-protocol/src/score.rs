//! Scores, and how they turn with the point of view.

use alloc::format;
use core::{cmp::Ordering, fmt, ops::Neg};

/// How good a position is for one side, which in UCI is the side to move.
///
/// Negating gives the other side's score, and a greater score is a better one. It displays in pawns
/// with one decimal, or with two under `{:.2}`.
///
/// ```
/// use tabiya_uci_protocol::Score;
///
/// assert_eq!(Score::Cp(134).to_string(), "+1.3");
/// assert_eq!(format!("{:.2}", -Score::Cp(134)), "-1.34");
/// assert_eq!(Score::mate(-3).to_string(), "-M3");
/// assert!(Score::Mate(2) > Score::Mate(5) && Score::Mate(5) > Score::Cp(900));
///
/// // `mate 0` has no sign, but it has a loser.
/// assert_eq!(Score::mate(0), Score::Mated(0));
/// assert_eq!(-Score::mate(0), Score::Mate(0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Score {
    /// Hundredths of a pawn, on the engine's own scale.
    Cp(i32),
    /// This side mates in so many moves; at 0 it has mated. The side to move never has, so UCI has
    /// no spelling for `Mate(0)`, and an info line prints it as `mate 1` to keep the winner.
    Mate(u32),
    /// This side is mated in so many moves; at 0 it is checkmated.
    Mated(u32),
}

impl Score {
    /// UCI's `mate N`: the side mates if `moves` is positive, and is mated otherwise.
    pub const fn mate(moves: i32) -> Self {
        if moves > 0 { Self::Mate(moves.unsigned_abs()) } else { Self::Mated(moves.unsigned_abs()) }
    }

    /// The score in centipawns, with a mate as ±100,000.
    pub const fn centipawns(self) -> i32 {
        match self {
            Self::Cp(cp) => cp,
            Self::Mate(_) => 100_000,
            Self::Mated(_) => -100_000,
        }
    }

    /// The moves to mate, negative when this side is mated. A 0 does not say who won: the variant
    /// does.
    pub const fn mate_in(self) -> Option<i32> {
        match self {
            Self::Cp(_) => None,
            Self::Mate(moves) => Some(0_i32.saturating_add_unsigned(moves)),
            Self::Mated(moves) => Some(0_i32.saturating_sub_unsigned(moves)),
        }
    }

    fn merit(self) -> (i8, i64) {
        match self {
            Self::Mated(moves) => (-1, moves.into()),
            Self::Cp(cp) => (0, cp.into()),
            Self::Mate(moves) => (1, -i64::from(moves)),
        }
    }
}

impl Neg for Score {
    type Output = Self;

    #[doc(alias = "negated")]
    fn neg(self) -> Self {
        match self {
            Self::Cp(cp) => Self::Cp(cp.saturating_neg()),
            Self::Mate(moves) => Self::Mated(moves),
            Self::Mated(moves) => Self::Mate(moves),
        }
    }
}

impl Ord for Score {
    fn cmp(&self, other: &Self) -> Ordering {
        self.merit().cmp(&other.merit())
    }
}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (ahead, text) = match *self {
            Self::Mate(moves) => (true, format!("M{moves}")),
            Self::Mated(moves) => (false, format!("M{moves}")),
            Self::Cp(cp) => {
                let (decimals, unit) =
                    if f.precision().is_some_and(|digits| digits > 1) { (2, 1) } else { (1, 10) };
                let size = (cp.unsigned_abs() + unit / 2) / unit;
                let ahead = cp > 0 || size == 0;
                let plus = if ahead && !f.sign_plus() { "+" } else { "" };
                let pawn = 100 / unit;
                (ahead, format!("{plus}{}.{:0decimals$}", size / pawn, size % pawn))
            }
        };
        // `pad` would take the precision for a length, and cut the text.
        f.pad_integral(ahead, "", &text)
    }
}

/// Marks a score as one side of a window, not as the true value. Negating swaps the sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Bound {
    /// `lowerbound`: the true score is at least this good.
    Lower,
    /// `upperbound`: the true score is at most this good.
    Upper,
}

impl Neg for Bound {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Lower => Self::Upper,
            Self::Upper => Self::Lower,
        }
    }
}

/// One side's chances, per mille. Negating gives the other side's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Wdl {
    /// The chance of a win.
    pub win: u32,
    /// The chance of a draw.
    pub draw: u32,
    /// The chance of a loss.
    pub loss: u32,
}

impl Neg for Wdl {
    type Output = Self;

    fn neg(self) -> Self {
        Self { win: self.loss, draw: self.draw, loss: self.win }
    }
}
