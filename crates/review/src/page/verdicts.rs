//! What the review says of a marked move, and the exercise that it gives.

use serde::{Serialize, Serializer};
use shakmaty::{Color, san::SanPlus};
use tabiya_pgn::GamePosition;
use tabiya_tactics::Tactic;
use tabiya_uci_analysis::{Score, WhiteScore};

use super::moves;
use crate::{Exercise, Grade, Mark, ReviewedGame};

/// From White's side: a number of centipawns, or a mate such as `"#-3"`.
#[derive(Clone, Copy)]
pub(super) struct PageScore(pub(super) WhiteScore);

impl Serialize for PageScore {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self.0.for_side(Color::White) {
            Score::Cp(centipawns) => to.serialize_i32(centipawns),
            Score::Mate(moves) => to.collect_str(&format_args!("#{moves}")),
            Score::Mated(moves) => to.collect_str(&format_args!("#-{moves}")),
        }
    }
}

#[derive(Serialize)]
pub(super) struct Fault<'a> {
    mark: Mark,
    #[serde(skip_serializing_if = "Option::is_none")]
    before: Option<PageScore>,
    #[serde(skip_serializing_if = "Option::is_none")]
    after: Option<PageScore>,
    #[serde(skip_serializing_if = "Option::is_none")]
    why: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    allowed: Option<KeyMove>,
    #[serde(skip_serializing_if = "Option::is_none")]
    missed: Option<KeyMove>,
    legal: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    choices: Vec<GradedChoice>,
}

#[derive(Serialize)]
struct KeyMove {
    theme: &'static str,
    index: usize,
    squares: Vec<String>,
}

#[derive(Serialize)]
struct GradedChoice {
    san: SanPlus,
    score: PageScore,
    grade: Grade,
}

impl<'a> Fault<'a> {
    /// Of the move with this index, which was made in `position`, if it is marked.
    pub(super) fn of(
        game: &'a ReviewedGame,
        index: usize,
        position: &GamePosition,
    ) -> Option<Fault<'a>> {
        let mv = &game.review().moves[index];
        let mark = mv.mark()?;
        let (scores, explanation) = (game.review().judged_between(index), game.explanation(index));
        let choices = mv.choices.iter().map(|choice| GradedChoice {
            san: choice.san,
            score: PageScore(choice.score),
            grade: mv.grade(choice),
        });
        Some(Fault {
            mark,
            before: scores.map(|(before, _)| PageScore(before)),
            after: scores.map(|(_, after)| PageScore(after)),
            why: explanation.and_then(|it| it.why.as_deref()),
            allowed: explanation.and_then(|it| KeyMove::of(&it.allowed)),
            missed: explanation.and_then(|it| KeyMove::of(&it.missed)),
            legal: moves::legal(position),
            choices: choices.collect(),
        })
    }
}

impl KeyMove {
    /// That of the most telling tactic.
    fn of(tactics: &[Tactic]) -> Option<KeyMove> {
        let tactic = tactics.iter().min_by_key(|tactic| tactic.theme)?;
        Some(KeyMove {
            theme: tactic.theme.name(),
            index: tactic.ply,
            squares: tactic.squares().map(|square| square.to_string()).collect(),
        })
    }
}

#[derive(Serialize)]
pub(super) struct PageExercise {
    ply: usize,
    solution: String,
    turns: Vec<Turn>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mate_in: Option<usize>,
    is_checked: bool,
}

#[derive(Serialize)]
struct Turn {
    legal: String,
    accepted: Vec<SanPlus>,
}

impl PageExercise {
    pub(super) fn new(exercise: &Exercise) -> PageExercise {
        let Exercise { position: start, solution, .. } = exercise;
        let mut position = start.clone();
        let mut turns = Vec::new();
        for (accepted, move_and_reply) in exercise.accepted.iter().zip(solution.chunks(2)) {
            let accepted = accepted.iter().map(|&mv| position.san(mv)).collect();
            turns.push(Turn { legal: moves::legal(&position), accepted });
            move_and_reply.iter().for_each(|&mv| position.advance_unchecked(mv));
        }
        PageExercise {
            ply: exercise.index + 1,
            solution: moves::line(start, solution.iter().copied().map(Some)),
            turns,
            mate_in: exercise.mate_in,
            is_checked: exercise.is_checked,
        }
    }
}
