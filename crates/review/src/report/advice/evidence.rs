//! Gathers from each scored game what its moves say for or against each piece of advice.

use std::{cmp::Reverse, collections::BTreeMap};

use tabiya_tactics::{Tactic, Theme};

use super::{Example, chance::Sample};
use crate::{
    Mark, Phase, ReviewedGame,
    report::{
        decided::{WON, first_won},
        least::Least,
        side::Side,
    },
};

/// With less time than this left, a player is short of it.
pub(super) const HURRIED_SECONDS: u64 = 30;

/// The expected points from which a position is level or better.
const LEVEL: f64 = 0.45;

const EXAMPLES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Topic {
    /// [`Theme::MateIn1`] stands for all mates.
    Allowed(Theme),
    Missed(Theme),
    Blunders,
    Hurry,
    Flag,
    Phase(Phase),
    Conversion,
}

/// What the games say on one topic.
#[derive(Clone, Debug, Default)]
pub(super) struct Evidence {
    /// What it cost in each game that bears on it.
    pub(super) cost: Sample,
    /// The moves that it is about, and those of them that were made in a hurry.
    pub(super) moves: u64,
    pub(super) hurried: u64,
    pub(super) examples: Least<Reverse<u32>, Example, EXAMPLES>,
}

/// How many of some moves were mistakes or blunders.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Errors {
    moves: u64,
    errors: u64,
}

impl Errors {
    fn add(&mut self, moves: &[&Played<'_>]) {
        self.moves += moves.len() as u64;
        self.errors += moves.iter().filter(|mv| mv.is_error()).count() as u64;
    }

    pub(super) fn per_100_moves(self) -> f64 {
        (100.0 * self.errors as f64 / self.moves as f64).round()
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Advisor {
    pub(super) topics: BTreeMap<Topic, Evidence>,
    /// In the games that have moves of both kinds.
    pub(super) hurried: Errors,
    pub(super) calm: Errors,
    /// The games lost on time from a position that was level or better.
    pub(super) needless_flags: u64,
}

/// A judged move of either side.
struct Played<'a> {
    index: usize,
    number: u32,
    is_own: bool,
    /// The points that the player lost by it. A bad move of the opponent's has less than none.
    cost: f64,
    mark: Option<Mark>,
    phase: Option<Phase>,
    /// `None` if there is no clock to go by.
    is_hurried: Option<bool>,
    allowed: &'a [Tactic],
    missed: &'a [Tactic],
}

impl Played<'_> {
    fn is_error(&self) -> bool {
        self.is_own && self.mark >= Some(Mark::Mistake)
    }
}

fn played<'a>(side: Side<'_>, game: &'a ReviewedGame) -> Vec<Played<'a>> {
    let has_clock = !side.game.tags().is_correspondence();
    let moves = game.review().moves.iter().zip(&game.context().moves).enumerate();
    let judged = moves.filter_map(|(index, (mv, context))| {
        let (before, after) = game.review().judged_between(index)?;
        let (explanation, clock) = (game.explanation(index), context.clock.filter(|_| has_clock));
        Some(Played {
            index,
            number: mv.number,
            is_own: mv.mover == side.color,
            cost: side.expects(before) - side.expects(after),
            mark: mv.mark(),
            phase: context.phase,
            is_hurried: clock.map(|clock| clock.as_secs() < HURRIED_SECONDS),
            allowed: explanation.map_or(&[], |explanation| &explanation.allowed),
            missed: explanation.map_or(&[], |explanation| &explanation.missed),
        })
    });
    judged.collect()
}

fn cost_of(moves: &[&Played<'_>]) -> f64 {
    moves.iter().map(|mv| mv.cost).sum()
}

impl Advisor {
    pub(in crate::report) fn add(&mut self, side: Side<'_>, game: &ReviewedGame) {
        let moves = played(side, game);
        self.add_habits(side, &moves);
        self.add_hurry(side, &moves);
        self.add_flag(side, game);
        self.add_conversion(side, game, &moves);
        for phase in Phase::ALL {
            // With the opponent's moves, this is by how much the game turned in the phase.
            let of_both: Vec<_> = moves.iter().filter(|mv| mv.phase == Some(phase)).collect();
            if !of_both.is_empty() {
                let errors = of_both.iter().copied().filter(|mv| mv.is_error());
                self.note(Topic::Phase(phase), side, cost_of(&of_both), errors);
            }
        }
    }

    fn add_habits(&mut self, side: Side<'_>, moves: &[Played<'_>]) {
        let lesson = |it: &Tactic| if it.theme.is_mate() { Theme::MateIn1 } else { it.theme };
        let mut habits = BTreeMap::<Topic, Vec<&Played<'_>>>::new();
        for mv in moves.iter().filter(|mv| mv.is_own) {
            let mut topics: Vec<_> = mv.allowed.iter().map(lesson).map(Topic::Allowed).collect();
            topics.extend(mv.missed.iter().map(lesson).map(Topic::Missed));
            topics.extend((mv.mark == Some(Mark::Blunder)).then_some(Topic::Blunders));
            topics.dedup();
            topics.into_iter().for_each(|topic| habits.entry(topic).or_default().push(mv));
        }
        for (topic, moves) in habits {
            self.note(topic, side, cost_of(&moves), moves.into_iter());
        }
    }

    /// The cost is what the hurried moves lost beyond what as many calm ones did.
    fn add_hurry(&mut self, side: Side<'_>, moves: &[Played<'_>]) {
        let [hurried, calm] = [true, false].map(|is_hurried| -> Vec<_> {
            moves.iter().filter(|mv| mv.is_own && mv.is_hurried == Some(is_hurried)).collect()
        });
        if hurried.is_empty() || calm.is_empty() {
            return;
        }
        self.hurried.add(&hurried);
        self.calm.add(&calm);
        let usual = cost_of(&calm) * hurried.len() as f64 / calm.len() as f64;
        let errors = hurried.iter().copied().filter(|mv| mv.is_error());
        self.note(Topic::Hurry, side, cost_of(&hurried) - usual, errors);
    }

    /// The cost is what the last position promised.
    fn add_flag(&mut self, side: Side<'_>, game: &ReviewedGame) {
        let ending = side.game.tags().get("Termination").unwrap_or_default().to_lowercase();
        let is_on_time = ending == "time forfeit" || ending.ends_with("on time");
        if is_on_time
            && side.points() == Some(0.0)
            && let Some(score) = game.review().moves.last().and_then(|mv| mv.score)
        {
            self.needless_flags += u64::from(side.expects(score) >= LEVEL);
            self.note(Topic::Flag, side, side.expects(score), [].into_iter());
        }
    }

    /// The cost is what the result fell short of the least that a won position promises.
    fn add_conversion(&mut self, side: Side<'_>, game: &ReviewedGame, moves: &[Played<'_>]) {
        if let Some((won_at, points)) = first_won(side, game.review()).zip(side.points()) {
            let errors =
                moves.iter().filter(|mv| points < 1.0 && mv.index > won_at && mv.is_error());
            self.note(Topic::Conversion, side, WON - points, errors);
        }
    }

    /// Counts one game for a topic, with the player's moves that show it.
    fn note<'a>(
        &mut self,
        topic: Topic,
        side: Side<'_>,
        cost: f64,
        moves: impl Iterator<Item = &'a Played<'a>> + Clone,
    ) {
        let evidence = self.topics.entry(topic).or_default();
        // However often a game is thrown away, it has only one point.
        evidence.cost.add(cost.clamp(-1.0, 1.0));
        evidence.moves += moves.clone().count() as u64;
        evidence.hurried += moves.clone().filter(|mv| mv.is_hurried == Some(true)).count() as u64;
        if let Some(worst) = moves.max_by(|a, b| a.cost.total_cmp(&b.cost)) {
            let Side { index, number: game, color, .. } = side;
            let example =
                Example { index, game, ply: worst.index + 1, number: worst.number, color };
            evidence.examples.offer(Reverse((worst.cost * 1e6) as u32), || Some(example));
        }
    }
}
