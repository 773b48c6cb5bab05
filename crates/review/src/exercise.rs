//! A mistake as a position to solve, where that is fair to the solver.
//!
//! It is fair if the solver is not lost anyway, few moves are good, and all of those are accepted.
//! The engine's list of its best moves must therefore reach down to one that is clearly worse.

use shakmaty::{Chess, Move, Position, san::Suffix};
use tabiya_pgn::GamePosition;
use tabiya_tactics::{Tactic, Theme};
use tabiya_uci_analysis::{Score, WhiteScore};

use crate::{
    Choice, Grade, Mark, Phase, ReviewedGame, ReviewedMove,
    explain::{LastMove, Point},
    rules,
};

/// In points of winning chances. A solver with 25 is lost anyway, and a search errs by a few.
const LEAST_CHANCES: f64 = 28.0;
/// A first move that is rejected must be this far below the best. A closer one may prove as good.
const CLEARLY_WORSE: f64 = 7.0;
/// With more good moves there is nothing to find.
const MOST_GOOD_MOVES: usize = 3;
/// A mate this short is a task of its own, however many other moves win.
const LONGEST_SET_MATE: usize = 3;

/// A position before a mistake or a blunder, with all the moves that solve it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Exercise {
    /// The mistake's index in the review's [`moves`](crate::Review::moves).
    pub index: usize,
    /// The position to solve.
    pub position: GamePosition,
    /// The moves of both sides. The last is the solver's, and makes the point.
    pub solution: Vec<Move>,
    /// The right moves at each of the solver's turns, the solution's own first. Any other of them
    /// solves the exercise and ends it.
    pub accepted: Vec<Vec<Move>>,
    /// The themes of the solution, if it has any. Each [`ply`](Tactic::ply) is an index into it.
    pub themes: Vec<Tactic>,
    /// The phase of the mistake.
    pub phase: Option<Phase>,
    /// The task is to mate in so many moves.
    pub mate_in: Option<usize>,
    /// An engine compared the best moves. If the review holds no such list, as one from Lichess's
    /// comments does not, a move that is not accepted may be as good.
    pub is_checked: bool,
}

impl Exercise {
    /// Whether it has one of these themes, and is in one of these phases. An empty list allows all.
    pub fn fits(&self, themes: &[Theme], phases: &[Phase]) -> bool {
        (themes.is_empty() || self.themes.iter().any(|tactic| themes.contains(&tactic.theme)))
            && (phases.is_empty() || self.phase.is_some_and(|phase| phases.contains(&phase)))
    }
}

impl ReviewedGame {
    /// The fair exercises among the mistakes and blunders of the [sides](ReviewedGame::sides) of
    /// interest, in the order played.
    ///
    /// A move gives none if its better move is not known, if the solver is lost anyway, if more
    /// than three moves are good, or if the engine cannot tell the good moves from the rest.
    pub fn exercises(&self) -> Vec<Exercise> {
        let review = self.review();
        let mut exercises = Vec::new();
        let mut position = self.game().start().clone();
        let mut last = None;
        for (index, (node, mv)) in self.game().main_line().zip(&review.moves).enumerate() {
            if self.sides().any(|side| side == mv.mover)
                && let Some((score, _)) = review.judged_between(index)
                && let Some(draft) = Draft::new(last.as_ref(), &position, mv, score)
            {
                exercises.push(draft.finish(index, self.context().moves[index].phase));
            }
            let played = position.as_chess().cloned().zip(node.mv());
            last = played.map(|(before, mv)| LastMove { before, mv });
            position.advance_unchecked(node.mv());
        }
        exercises
    }
}

/// Whether a move is bad enough, and its player was not lost anyway with this score before it.
pub(crate) fn may_be_exercise(mv: &ReviewedMove, score: WhiteScore) -> bool {
    mv.mark() >= Some(Mark::Mistake) && score.win_percent(mv.mover) >= LEAST_CHANCES
}

/// An exercise whose first move is fair, with the whole line to its point.
pub(crate) struct Draft<'a> {
    mv: &'a ReviewedMove,
    position: &'a GamePosition,
    pub(crate) line: Vec<Move>,
    first_moves: Vec<Move>,
    themes: Vec<Tactic>,
    pub(crate) mate_in: Option<usize>,
}

impl<'a> Draft<'a> {
    /// `score` is that of `position`, in which `mv` was played.
    pub(crate) fn new(
        last: Option<&LastMove>,
        position: &'a GamePosition,
        mv: &'a ReviewedMove,
        score: WhiteScore,
    ) -> Option<Draft<'a>> {
        let listed_score = mv.choices.first().map_or(score, |best| best.score);
        if !may_be_exercise(mv, score) || !may_be_exercise(mv, listed_score) {
            return None;
        }
        let mut line = rules::play_out(position, mv.best_line.iter().copied());
        let point_in = |chess: &Chess| Point::of_line(last, chess, &line, score.for_side(mv.mover));
        let point = position.as_chess().and_then(point_in);
        line.truncate(point.as_ref().map_or(1, |point| point.len));
        let mate_in = point.as_ref().and_then(|point| point.gain.mate);

        let turn = SolversTurn { position, own: *line.first()?, choices: &mv.choices, mate_in };
        let first_moves = if is_list(&mv.choices) { turn.first_moves()? } else { turn.mates() };
        if first_moves.iter().any(|&good| position.san(good) == mv.san) {
            return None;
        }
        let themes = point.map(|point| point.themes).unwrap_or_default();
        Some(Draft { mv, position, line, first_moves, themes, mate_in })
    }

    /// The solution stops early before a turn with many good moves: its point is made by then.
    fn finish(self, index: usize, phase: Option<Phase>) -> Exercise {
        let Draft { mv, position: start, line: mut solution, mut themes, mate_in, .. } = self;
        let mut accepted = vec![self.first_moves];
        let mut position = start.clone();
        for ply in (2..solution.len()).step_by(2) {
            solution[ply - 2..ply].iter().for_each(|&mv| position.advance_unchecked(mv));
            let choices = mv.later_choices.get(ply / 2 - 1).map_or(&[][..], Vec::as_slice);
            let mate_in = mate_in.map(|moves| moves - ply / 2);
            let turn = SolversTurn { position: &position, own: solution[ply], choices, mate_in };
            match turn.later_moves() {
                Some(moves) => accepted.push(moves),
                None => break,
            }
        }
        solution.truncate(2 * accepted.len() - 1);
        themes.retain(|tactic| tactic.ply < solution.len());
        let (position, is_checked) = (start.clone(), is_list(&mv.choices));
        Exercise { index, position, solution, accepted, themes, phase, mate_in, is_checked }
    }
}

/// An engine that cannot give several lines gives one, which says nothing of the other moves.
fn is_list(choices: &[Choice]) -> bool {
    choices.len() > 1
}

/// A position in which the solver moves.
struct SolversTurn<'a> {
    position: &'a GamePosition,
    /// The move of the solution.
    own: Move,
    choices: &'a [Choice],
    /// The moves that the solution takes from here, if it mates.
    mate_in: Option<usize>,
}

impl SolversTurn<'_> {
    fn first_moves(&self) -> Option<Vec<Move>> {
        let (best, solver) = (self.choices.first()?, self.position.turn());
        let is_doubtful = |choice: &Choice| {
            choice.grade(best, solver) != Grade::Best && choice.gap(best, solver) < CLEARLY_WORSE
        };
        let good = self.good_moves().filter(|_| !self.choices.iter().any(is_doubtful));
        good.or_else(|| {
            let is_short = self.mate_in.is_some_and(|moves| moves <= LONGEST_SET_MATE);
            // A list that ends in one of the shortest mates may leave out others.
            let is_whole = self.mate_in == Some(1) || !self.is_as_quick(self.choices.last()?);
            (is_short && is_whole).then(|| self.mates())
        })
    }

    fn later_moves(&self) -> Option<Vec<Move>> {
        match self.mate_in.is_some() || !is_list(self.choices) {
            true => Some(self.mates()),
            false => self.good_moves(),
        }
    }

    /// The moves that are as good as the best, if they are few and the solution's is among them.
    fn good_moves(&self) -> Option<Vec<Move>> {
        let best = self.choices.first()?;
        let is_good = |choice: &Choice| choice.grade(best, self.position.turn()) == Grade::Best;
        let good = self.listed(is_good);
        let is_few = good.len() <= MOST_GOOD_MOVES && good.len() < self.choices.len();
        (is_few && good.contains(&self.own)).then(|| joined(self.mates(), good))
    }

    /// The solution's move, and all that are known to mate as quickly.
    fn mates(&self) -> Vec<Move> {
        let mut at_once = self.position.all_legal_moves();
        at_once.retain(|&mv| self.position.san(mv).suffix == Some(Suffix::Checkmate));
        joined(joined(vec![self.own], at_once), self.listed(|choice| self.is_as_quick(choice)))
    }

    fn is_as_quick(&self, choice: &Choice) -> bool {
        let score = choice.score.for_side(self.position.turn());
        matches!(score, Score::Mate(moves) if Some(moves as usize) <= self.mate_in)
    }

    fn listed(&self, pick: impl Fn(&Choice) -> bool) -> Vec<Move> {
        let picked = self.choices.iter().filter(|choice| pick(choice));
        picked.filter_map(|choice| choice.san.san.to_move(self.position).ok()).collect()
    }
}

/// Both lists, with no move twice.
fn joined(mut moves: Vec<Move>, mut more: Vec<Move>) -> Vec<Move> {
    more.retain(|mv| !moves.contains(mv));
    moves.append(&mut more);
    moves
}
