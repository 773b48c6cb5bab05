//! What a line wins, and where it has made its point.
//!
//! An engine's line stops anywhere, often in the middle of an exchange. So material counts as won
//! only if the solver is still ahead when the captures that are open at the end have been made. The
//! point is then the first of the solver's moves that shows this gain by itself, and after which
//! the gain is never given back.

use std::{cmp::Reverse, collections::BTreeMap};

use shakmaty::{Move, Position, Role, Square};

use crate::{
    Line,
    exchange::{best_capture, worth},
    line::Step,
    value,
};

/// A pawn that either side picks up later does not change the point of a line.
const SLACK: i32 = 1;

/// The mate or the material that a [`Line`] proves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Gain {
    /// How many of the line's moves make the point. The last of them is the solver's.
    pub len: usize,
    /// The number of the solver's moves, if the last one mates.
    pub mate: Option<usize>,
    /// What the solver is up on the start of the line, in pawns. It is positive unless they mate.
    pub pawns: i32,
    /// What the solver takes, the dearest first. Even trades are left out, and so is a bishop for
    /// a knight, however late the recapture comes. A recapture of the last move is counted.
    pub won: Vec<Role>,
    /// What they give for it.
    pub lost: Vec<Role>,
    /// What they promote to, if that piece is not lost again.
    pub promoted: Option<Role>,
}

/// For how many of the solver's moves the point is put off, to show what the opponent gets back.
const PATIENCE: usize = 3;

pub(crate) fn of(line: &Line<'_>) -> Option<Gain> {
    let (last, solvers_last) = (line.steps().next_back()?, line.solution().next_back()?);
    if solvers_last.after().is_checkmate() {
        return Some(Gain { mate: Some(line.solution().count()), ..count(line, last) });
    }
    // Material is no gain if the game ends without a win.
    if last.after().is_game_over() {
        return None;
    }
    let end = gain_at_end(line, last)?;
    let is_enough = |pawns: i32| pawns >= end - SLACK && 2 * pawns > end;
    let start = line.lead(line.start());
    let last_short = line.solution().rfind(|step| !is_enough(step.lead() - start));
    let keeping =
        line.solution().filter(|step| last_short.is_none_or(|short| step.ply > short.ply));
    let safe = keeping.filter(|&step| gain_at_end(line, step).is_some());
    let points = safe.map(|step| count(line, step)).filter(|gain| is_enough(gain.pawns));
    let points: Vec<Gain> = points.take(PATIENCE).collect();
    points.iter().find(|gain| gain.pawns <= end + SLACK).or(points.first()).cloned()
}

/// What the solver has gained if the line ends with a step and its exchange is played out. `None`
/// if that is nothing, or if a capture elsewhere could undo it.
fn gain_at_end(line: &Line<'_>, last: Step<'_>) -> Option<i32> {
    let position = last.after();
    let gain = line.lead(position) - line.lead(line.start());
    let pays = |capture: Option<(Move, i32)>| capture.map_or(0, |(_, pawns)| pawns);
    let recapture = pays(best_capture(position, |mv| mv.to() == last.to()));
    if position.turn() == line.solver() {
        // A capture that the line does not show is trusted only if it takes back.
        let gain = gain + recapture.min(worth(last.mv));
        (gain > 0).then_some(gain)
    } else {
        (gain > pays(best_capture(position, |_| true))).then_some(gain - recapture)
    }
}

/// Counts the men that change hands up to a solver's move, and in a recapture that pays.
///
/// A man that takes one of its own worth and is then taken was traded for that one. This tells
/// whether a knight or a bishop is won, which the net count does not.
fn count(line: &Line<'_>, last: Step<'_>) -> Gain {
    let len = last.ply + 1;
    let mut gain = Gain { len, mate: None, pawns: 0, won: vec![], lost: vec![], promoted: None };
    let answer = best_capture(last.after(), |mv| mv.to() == last.to()).map(|(mv, _)| mv);
    let steps = line.steps().take(len);
    let moves = steps.map(|step| (step.mv, step.before().turn() == line.solver()));
    let mut promoted_on = None;
    let mut trades = Trades::default();
    for (mv, is_solvers) in moves.chain(answer.map(|mv| (mv, false))) {
        // A piece that is taken as soon as it is promoted was only ever a pawn.
        let takes_promoted = promoted_on == Some(mv.to());
        let taken = mv.capture().map(|role| if takes_promoted { Role::Pawn } else { role });
        let (own, others) = if is_solvers {
            gain.pawns += worth(mv);
            gain.promoted = mv.promotion().or(gain.promoted);
            (&mut gain.won, &mut gain.lost)
        } else {
            gain.pawns -= worth(mv);
            gain.promoted = gain.promoted.filter(|_| !takes_promoted);
            (&mut gain.lost, &mut gain.won)
        };
        let traded = trades.play(mv, taken);
        match others.iter().position(|&role| Some(role) == traded) {
            Some(index) => _ = others.remove(index),
            None => own.extend(taken),
        }
        promoted_on = mv.is_promotion().then_some(mv.to());
    }
    cancel(&mut gain, |won, lost| won == lost);
    cancel(&mut gain, |won, lost| value(won) == value(lost));
    gain.won.sort_by_key(|&role| Reverse(role));
    gain.lost.sort_by_key(|&role| Reverse(role));
    gain
}

/// The trades that are half made: where a man stands that took one of its own worth, and what it took.
#[derive(Default)]
struct Trades(BTreeMap<Square, Role>);

impl Trades {
    /// Follows a move that takes `taken`. If that completes a trade, gives the man that was taken first.
    fn play(&mut self, mv: Move, taken: Option<Role>) -> Option<Role> {
        let is_even = |role| taken.is_some_and(|taken| value(taken) == value(role));
        let completed = self.0.remove(&mv.to()).filter(|&first| is_even(first));
        let earlier = mv.from().and_then(|from| self.0.remove(&from));
        let begun = taken.filter(|_| completed.is_none() && is_even(mv.role()));
        self.0.extend(begun.or(earlier).map(|role| (mv.to(), role)));
        completed
    }
}

/// Strikes out each pair of a man won and a man lost that is an even trade.
fn cancel(gain: &mut Gain, is_even: impl Fn(Role, Role) -> bool) {
    gain.won.retain(|&won| {
        let partner = gain.lost.iter().position(|&lost| is_even(won, lost));
        partner.map(|index| gain.lost.remove(index)).is_none()
    });
}
