//! One move, judged from the scores before and after it.

use std::fmt;

use shakmaty::Color;
use tabiya_pgn::Nag;
use tabiya_uci_analysis::{Score, WhiteScore};

/// How bad a move is. Worse is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Mark {
    /// `?!`: it gives away 5 points of [`win_percent`] or more.
    Inaccuracy,
    /// `?`: 10 points or more.
    Mistake,
    /// `??`: 15 points or more.
    Blunder,
}

impl Mark {
    /// `inaccuracy`, `mistake` or `blunder`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Mark::Inaccuracy => "inaccuracy",
            Mark::Mistake => "mistake",
            Mark::Blunder => "blunder",
        }
    }

    /// The mark of a move, whose loss of winning chances counts `weight` times.
    pub(crate) fn between(
        before: WhiteScore,
        after: WhiteScore,
        mover: Color,
        weight: f64,
    ) -> Option<Mark> {
        let by_margin = |margin: i32| match margin {
            1000.. => Mark::Inaccuracy,
            701.. => Mark::Mistake,
            _ => Mark::Blunder,
        };
        // These chances run from -1 to 1, so 0.1 of them is 5 points.
        let loss = before.winning_chances(mover) - after.winning_chances(mover);
        match (before.for_side(mover), after.for_side(mover)) {
            (Score::Cp(_), Score::Cp(_)) => match weight * loss {
                0.3.. => Some(Mark::Blunder),
                0.2.. => Some(Mark::Mistake),
                0.1.. => Some(Mark::Inaccuracy),
                _ => None,
            },
            (Score::Cp(before), Score::Mated(_)) => Some(by_margin(before.saturating_neg())),
            (Score::Mate(_), Score::Cp(after)) => Some(by_margin(after)),
            (Score::Mate(_), Score::Mated(_)) => Some(Mark::Blunder),
            _ => None,
        }
    }
}

impl From<Mark> for Nag {
    fn from(mark: Mark) -> Nag {
        match mark {
            Mark::Inaccuracy => Nag::INACCURACY,
            Mark::Mistake => Nag::MISTAKE,
            Mark::Blunder => Nag::BLUNDER,
        }
    }
}

/// Its name, such as `Blunder`.
impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["Inaccuracy", "Mistake", "Blunder"][*self as usize])
    }
}

/// What a move cost its player.
///
/// ```
/// use tabiya_review::{Judgement, Mark, analysis::{Score, WhiteScore}, shakmaty::Color};
///
/// let score = |cp| WhiteScore::new(Score::Cp(cp), Color::White);
/// let judgement = Judgement::new(score(-51), score(-162), Color::White);
/// assert_eq!((judgement.mark, judgement.loss), (Some(Mark::Inaccuracy), 111));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Judgement {
    /// The mark, if it is bad enough for one. Walking into a mate, or letting one slip, is a
    /// blunder unless the game is decided anyway, by 7 or by 10 pawns.
    pub mark: Option<Mark>,
    /// From 0 to 100.
    pub accuracy: f64,
    /// Centipawns lost, with both scores held within ±1,000.
    pub loss: u32,
}

impl Judgement {
    /// Judges a move by `mover` from the scores alone. A [`Review`](crate::Review) also spares
    /// the engine's own choice, and the only legal move, any mark.
    pub fn new(before: WhiteScore, after: WhiteScore, mover: Color) -> Judgement {
        let drop = before.win_percent(mover) - after.win_percent(mover);
        let capped = |score: WhiteScore| score.for_side(mover).centipawns().clamp(-1000, 1000);
        // The curve is 1 higher than its fit, to allow for the engine's own error.
        let curve = 103.166_810_071_164_9 * (-0.043_544_153_867_539_51 * drop).exp()
            - 3.166_924_740_191_411;
        Judgement {
            mark: Mark::between(before, after, mover, 1.0),
            accuracy: (curve + 1.0).clamp(0.0, 100.0),
            loss: (capped(before) - capped(after)).max(0).unsigned_abs(),
        }
    }
}

/// White's winning chances in percent. A mate counts as 10 pawns, and no score as more, so they
/// lie between 2.5 and 97.5.
pub fn win_percent(score: WhiteScore) -> f64 {
    score.win_percent(Color::White)
}
