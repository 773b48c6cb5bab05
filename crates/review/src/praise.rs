//! Which moves deserve praise. The board rules most out, and a search of two lines decides the rest.

use std::fmt;

use shakmaty::{Chess, Color, Move, Position, san::SanPlus};
use tabiya_tactics::{exchange, offered};
use tabiya_uci_analysis::Score;

use crate::Choice;

/// In points of winning chances: how far the only good move stands above the next. A lead of 10
/// is what counts, and a short search of two lines overstates it.
const ONLY_GOOD: f64 = 15.0;
/// How far a sacrifice may fall short of the best move.
pub(crate) const NEARLY_BEST: f64 = 2.0;
/// The least winning chances of a player who is not worse.
const NOT_WORSE: f64 = 47.0;
/// Below these, even the only good move is of no use.
const NOT_LOST: f64 = 35.0;
/// A player who has this with another move was winning anyway.
const WINNING_ANYWAY: Score = Score::Cp(700);

/// A move that was hard to find. A recapture, a free capture or a book move never is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Praise {
    /// The only good move: every other is at least 15 points of winning chances below it.
    Great,
    /// A sound sacrifice of a piece, by a player who was not winning anyway.
    Brilliant,
}

impl Praise {
    /// `great` or `brilliant`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Praise::Great => "great",
            Praise::Brilliant => "brilliant",
        }
    }

    pub(crate) fn named(name: &str) -> Option<Praise> {
        [Praise::Great, Praise::Brilliant].into_iter().find(|praise| praise.as_str() == name)
    }
}

/// Its name, such as `Brilliant`.
impl fmt::Display for Praise {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["Great", "Brilliant"][*self as usize])
    }
}

/// A move that the board does not rule out.
#[derive(Clone, Copy)]
pub(crate) struct Candidate {
    san: SanPlus,
    mover: Color,
    pub(crate) is_sacrifice: bool,
}

impl Candidate {
    /// `chances` are the mover's after the move, and `previous` is the opponent's last move.
    pub(crate) fn new(
        position: &Chess,
        previous: Option<Move>,
        mv: Move,
        chances: f64,
    ) -> Option<Candidate> {
        let san = SanPlus::from_move(position.clone(), mv);
        let is_recapture = previous.is_some_and(|last| last.is_capture() && last.to() == mv.to());
        let is_obvious = is_recapture
            || position.is_check()
            || mv.is_promotion()
            || mv.is_capture() && (exchange(position, mv) > 0 || is_undefended(position, mv));
        if is_obvious || chances < NOT_LOST {
            return None;
        }
        // A piece that is merely left where it was attacked would be praised move after move.
        let is_sacrifice = offered(position, mv).is_some_and(|man| man.square == mv.to());
        let candidate = Candidate { san, mover: position.turn(), is_sacrifice };
        (is_sacrifice || !is_escape(position, mv)).then_some(candidate)
    }

    /// The praise that the engine's two best moves bear out.
    pub(crate) fn praise(self, choices: &[Choice]) -> Option<Praise> {
        let own = choices.iter().find(|choice| choice.san == self.san)?;
        let other = choices.iter().find(|choice| choice.san != self.san)?;
        let lead = other.gap(own, self.mover);
        let chances = own.score.win_percent(self.mover);
        if other.score.for_side(self.mover) >= WINNING_ANYWAY {
            None
        } else if self.is_sacrifice && lead >= -NEARLY_BEST && chances >= NOT_WORSE {
            Some(Praise::Brilliant)
        } else {
            (lead >= ONLY_GOOD && chances >= NOT_LOST).then_some(Praise::Great)
        }
    }
}

fn is_undefended(position: &Chess, capture: Move) -> bool {
    let board = position.board();
    board.attacks_to(capture.to(), !position.turn(), board.occupied()).is_empty()
}

/// Whether the man that moves could have been won where it stood.
fn is_escape(position: &Chess, mv: Move) -> bool {
    position.clone().swap_turn().is_ok_and(|theirs| {
        let wins_it =
            |&capture: &Move| Some(capture.to()) == mv.from() && exchange(&theirs, capture) > 0;
        theirs.capture_moves().iter().any(wins_it)
    })
}
