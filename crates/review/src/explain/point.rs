//! The point of an engine's line: the mate or the material that it can be trusted to prove.

use shakmaty::{Chess, Move};
use tabiya_tactics::{Gain, Line, Tactic};
use tabiya_uci_analysis::Score;

/// An engine's line is ever less certain as it goes on, so material must be won within these plies.
const MOST_PLIES_FOR_A_PIECE: usize = 7;
const MOST_PLIES_FOR_A_PAWN: usize = 5;

/// The move that led to a position. It tells a free piece from a recapture.
pub(crate) struct LastMove {
    pub(crate) before: Chess,
    pub(crate) mv: Move,
}

/// Plies count from the first move of the side that gains.
pub(crate) struct Point {
    pub(crate) gain: Gain,
    /// How many plies make the point.
    pub(crate) len: usize,
    pub(crate) themes: Vec<Tactic>,
    /// It only gets back what the last move took.
    pub(crate) takes_back: bool,
}

impl Point {
    /// Of the answer to a mistake, which `line` begins with. `score` is the answering side's.
    pub(crate) fn of_answer(position: &Chess, line: &[Move], score: Score) -> Option<Point> {
        let gain = Line::after_mistake(position, line).gain()?;
        let len = gain.len - 1;
        let themes = themes_after(position, &line[..gain.len]);
        Point { gain, len, themes, takes_back: false }.if_proved(score)
    }

    /// Of a line of the side to move, whose score it is.
    pub(crate) fn of_line(
        last: Option<&LastMove>,
        position: &Chess,
        line: &[Move],
        score: Score,
    ) -> Option<Point> {
        let gain = Line::new(position, line).gain()?;
        let len = gain.len;
        let taken = last.and_then(|last| last.mv.capture()).map_or(0, tabiya_tactics::value);
        let takes_back = gain.mate.is_none() && gain.pawns <= taken;
        let themes = match last {
            Some(last) => themes_after(&last.before, &[&[last.mv], &line[..len]].concat()),
            None => Line::new(position, &line[..len]).themes(),
        };
        Point { gain, len, themes, takes_back }.if_proved(score)
    }

    /// A line may end in a mate that better defence avoids or delays, so the score must agree.
    fn if_proved(self, score: Score) -> Option<Point> {
        let is_proved = match self.gain.mate {
            Some(moves) => matches!(score, Score::Mate(forced) if forced as usize <= moves),
            None if self.gain.pawns == 1 => self.len <= MOST_PLIES_FOR_A_PAWN,
            None => self.len <= MOST_PLIES_FOR_A_PIECE,
        };
        is_proved.then_some(self)
    }
}

/// The themes of a line that begins with the opponent's move, with plies that leave that move out.
fn themes_after(start: &Chess, line: &[Move]) -> Vec<Tactic> {
    let mut themes = Line::after_mistake(start, line).themes();
    themes.iter_mut().for_each(|tactic| tactic.ply -= 1);
    themes
}
