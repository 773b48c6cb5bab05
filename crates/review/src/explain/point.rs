//! The point of an engine's line: the mate or the material that it can be trusted to prove.

use shakmaty::{Chess, Move, Role};
use tabiya_tactics::{Gain, Line, Man, Tactic, value};
use tabiya_uci_analysis::Score;

/// An engine's line is ever less certain as it goes on, so material must be won within these plies.
const MOST_PLIES_FOR_A_PIECE: usize = 7;
const MOST_PLIES_FOR_A_PAWN: usize = 5;
/// After more quiet moves than this, what the other side gives up is its own choice.
const MOST_QUIET_MOVES: usize = 2;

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
    /// The plies that make the point.
    moves: Vec<Move>,
    /// It only gets back what the last move took.
    pub(crate) takes_back: bool,
}

impl Point {
    /// Of the answer to a mistake, which `line` begins with. `score` is the answering side's.
    pub(crate) fn of_answer(position: &Chess, line: &[Move], score: Score) -> Option<Point> {
        let gain = Line::after_mistake(position, line).gain()?;
        let len = gain.len - 1;
        let themes = themes_after(position, &line[..gain.len]);
        let moves = line[1..=len].to_vec();
        Point { gain, len, themes, moves, takes_back: false }.if_proved(score)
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
        let takes_back = last.is_some_and(|last| is_all_of(last.mv, &gain, &line[..len]));
        let themes = match last {
            Some(last) => themes_after(&last.before, &[&[last.mv], &line[..len]].concat()),
            None => Line::new(position, &line[..len]).themes(),
        };
        Point { gain, len, themes, moves: line[..len].to_vec(), takes_back }.if_proved(score)
    }

    fn if_proved(self, score: Score) -> Option<Point> {
        let line = self.moves.as_slice();
        let is_proved = match self.gain.mate {
            // A line may end in a mate that better defence avoids or delays.
            Some(moves) => matches!(score, Score::Mate(forced) if forced as usize <= moves),
            None if self.gain.pawns == 1 => {
                let is_gambit = matches!(line, [.., offer, take] if !offer.is_capture() && offer.to() == take.to());
                self.len <= MOST_PLIES_FOR_A_PAWN && !is_gambit
            }
            None => {
                let quiet = line.iter().step_by(2).filter(|mv| !mv.is_zeroing()).count();
                let has_theme = !self.themes.is_empty();
                self.len <= MOST_PLIES_FOR_A_PIECE && (quiet <= MOST_QUIET_MOVES || has_theme)
            }
        };
        is_proved.then_some(self)
    }

    /// The themes that are aimed at a man that is then won. Others are in the line, but not its point.
    pub(super) fn telling(&self) -> impl Iterator<Item = &Tactic> {
        self.themes
            .iter()
            .filter(|tactic| tactic.targets.iter().any(|man| self.wins(man, tactic.ply)))
    }

    /// Whether the man is won from this ply on. A piece may run first, but a pawn that is taken on
    /// another square is most likely another pawn.
    fn wins(&self, man: &Man, ply: usize) -> bool {
        let role = man.piece.role;
        let takes_it =
            |mv: &Move| mv.capture() == Some(role) && (role != Role::Pawn || mv.to() == man.square);
        self.gain.won.contains(&role) && self.moves.iter().skip(ply).step_by(2).any(takes_it)
    }

    /// Whether it is clearly the more telling of two: it wins more, and is hardly longer.
    pub(super) fn outweighs(&self, other: &Point) -> bool {
        let is_only_a_pawn = other.gain.pawns == 1;
        self.gain.pawns > other.gain.pawns && (is_only_a_pawn || self.len <= other.len + 2)
    }

    /// Whether another line, with `skipped` plies before its solver's first, wins as much about as
    /// soon. Then the choice between the two lines is not about this material.
    pub(super) fn is_matched_by(&self, other: &Line<'_>, skipped: usize) -> bool {
        let is_match =
            |gain: Gain| gain.pawns >= self.gain.pawns && gain.len - skipped <= self.len + 2;
        self.gain.mate.is_none() && other.gain().is_some_and(is_match)
    }
}

/// Whether a line takes on the square of a capture, and wins no more than that capture did.
pub(super) fn is_all_of(capture: Move, gain: &Gain, line: &[Move]) -> bool {
    let takes_there = line.iter().step_by(2).any(|mv| mv.is_capture() && mv.to() == capture.to());
    let is_no_more = |role| gain.mate.is_none() && gain.pawns <= value(role);
    takes_there && capture.capture().is_some_and(is_no_more)
}

/// The themes of a line that begins with the opponent's move, with plies that leave that move out.
fn themes_after(start: &Chess, line: &[Move]) -> Vec<Tactic> {
    let mut themes = Line::after_mistake(start, line).themes();
    themes.iter_mut().for_each(|tactic| tactic.ply -= 1);
    themes
}
