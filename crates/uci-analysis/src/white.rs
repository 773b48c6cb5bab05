//! Scores as White sees them.

use std::fmt;

use shakmaty::Color;

use crate::{Bound, Score, UciInfo, Wdl};

/// A score from White's side, as an evaluation bar or a PGN comment shows it. Greater is better for
/// White, and it displays like a [`Score`].
///
/// ```
/// use tabiya_uci_analysis::{Score, WhiteScore, shakmaty::Color};
///
/// assert_eq!(WhiteScore::new(Score::Cp(130), Color::Black).to_string(), "-1.3");
/// assert_eq!(WhiteScore::new(Score::mate(0), Color::Black).winner(), Some(Color::White));
/// ```
///
/// It is a type of its own so that it cannot be turned twice. These two differ only in the type of
/// what is turned, and only the first compiles:
///
/// ```
/// # use tabiya_uci_analysis::{Score, WhiteScore, shakmaty::Color};
/// let white = WhiteScore::new(Score::Cp(130), Color::Black);
/// WhiteScore::new(white.for_side(Color::Black), Color::Black);
/// ```
///
/// ```compile_fail,E0308
/// # use tabiya_uci_analysis::{Score, WhiteScore, shakmaty::Color};
/// let white = WhiteScore::new(Score::Cp(130), Color::Black);
/// WhiteScore::new(white, Color::Black);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct WhiteScore(Score);

impl WhiteScore {
    /// Takes the score of `side`. An engine scores for the side to move.
    pub fn new(score: Score, side: Color) -> Self {
        Self(side.fold_wb(score, -score))
    }

    /// The score as `side` sees it.
    pub fn for_side(self, side: Color) -> Score {
        side.fold_wb(self.0, -self.0)
    }

    /// White's lead in centipawns, with a mate as ±100,000.
    pub const fn centipawns(self) -> i32 {
        self.0.centipawns()
    }

    /// The moves to mate, negative when Black mates. At 0, ask [`winner`](Self::winner).
    pub const fn mate_in(self) -> Option<i32> {
        self.0.mate_in()
    }

    /// The chances of `side`, from -1 for a sure loss to 1 for a sure win, on the curve that Lichess
    /// fitted to its players' games.
    pub fn winning_chances(self, side: Color) -> f64 {
        chances(self.for_side(side).centipawns())
    }

    /// The same chances in percent, as an evaluation bar shows them. A mate counts as 10 pawns, and
    /// no score as more, so they lie between 2.5 and 97.5.
    ///
    /// ```
    /// use tabiya_uci_analysis::{Score, WhiteScore, shakmaty::Color};
    ///
    /// let score = WhiteScore::new(Score::Cp(300), Color::Black);
    /// assert_eq!(format!("{:.1}", score.win_percent(Color::White)), "24.9");
    /// ```
    pub fn win_percent(self, side: Color) -> f64 {
        50.0 + 50.0 * chances(self.for_side(side).centipawns().clamp(-TEN_PAWNS, TEN_PAWNS))
    }

    /// Who mates, or has mated.
    pub const fn winner(self) -> Option<Color> {
        match self.0 {
            Score::Cp(_) => None,
            Score::Mate(_) => Some(Color::White),
            Score::Mated(_) => Some(Color::Black),
        }
    }
}

const TEN_PAWNS: i32 = 1000;

fn chances(centipawns: i32) -> f64 {
    const SLOPE: f64 = 0.003_682_08;
    2.0 / (1.0 + (-SLOPE * f64::from(centipawns)).exp()) - 1.0
}

impl fmt::Display for WhiteScore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// White's view of an info line: those of its fields that depend on who is to move.
///
/// ```
/// use tabiya_uci_analysis::{WhitePov, parse_info, shakmaty::Color};
///
/// let info = parse_info("info score cp 31 wdl 90 900 10 pv e7e5").unwrap();
/// let white = WhitePov::new(&info, Color::Black);
/// assert_eq!((white.centipawns(), white.wdl.unwrap().win), (Some(-31), 10));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct WhitePov {
    /// White's score.
    pub score: Option<WhiteScore>,
    /// Set when that score is only a bound.
    pub bound: Option<Bound>,
    /// White's chances.
    pub wdl: Option<Wdl>,
}

impl WhitePov {
    /// Takes an info about a position in which `turn` is to move.
    pub fn new(info: &UciInfo, turn: Color) -> Self {
        Self {
            score: info.score.map(|score| WhiteScore::new(score, turn)),
            bound: info.bound.map(|bound| turn.fold_wb(bound, -bound)),
            wdl: info.wdl.map(|wdl| turn.fold_wb(wdl, -wdl)),
        }
    }

    /// White's lead in centipawns, with a mate as ±100,000.
    #[doc(alias = "white_pov_centipawns")]
    pub fn centipawns(&self) -> Option<i32> {
        self.score.map(WhiteScore::centipawns)
    }
}

/// White's view of UCI's `score cp N`, when `turn` is to move.
pub fn white_pov_cp(cp: i32, turn: Color) -> i32 {
    WhiteScore::new(Score::Cp(cp), turn).centipawns()
}

/// White's view of UCI's `score mate N`, when `turn` is to move. It is no plain number, because that
/// would lose the winner of `mate 0`.
pub fn white_pov_mate(moves: i32, turn: Color) -> WhiteScore {
    WhiteScore::new(Score::mate(moves), turn)
}
