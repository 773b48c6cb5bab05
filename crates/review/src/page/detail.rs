//! All that the page needs to show a game, besides its entry in the list.
//!
//! What every move has is held in columns, which pack far better than an object for each move.

use std::time::Duration;

use serde::Serialize;
use tabiya_pgn::{Game, Node};

use super::{
    entry::Sides,
    lines::Lines,
    moves,
    verdicts::{PageExercise, PageScore},
};
use crate::{
    Exercise, GameContext, MoveContext, Phase, Review, ReviewedGame, ReviewedMove,
    stored::erase::without_review,
};

#[derive(Serialize)]
pub(super) struct Detail<'a> {
    fen: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    reviewer: Option<String>,
    moves: String,
    /// The start's, and then the one after each move.
    #[serde(skip_serializing_if = "has_none")]
    scores: Vec<Option<PageScore>>,
    #[serde(skip_serializing_if = "has_none")]
    best: Vec<Option<String>>,
    #[serde(skip_serializing_if = "has_none")]
    clocks: Vec<Option<u64>>,
    #[serde(skip_serializing_if = "has_none")]
    spent: Vec<Option<f32>>,
    book: usize,
    phases: Vec<PhaseSpan>,
    #[serde(flatten)]
    lines: Lines<'a>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    exercises: Vec<PageExercise>,
}

#[derive(Serialize)]
struct PhaseSpan {
    name: Phase,
    start: usize,
    end: usize,
    accuracy: Sides<Option<u8>>,
}

impl<'a> Detail<'a> {
    pub(super) fn unscored(game: &Game, context: &GameContext) -> Detail<'a> {
        Detail::new(game, context, None)
    }

    pub(super) fn reviewed(game: &'a ReviewedGame, exercises: &[Exercise]) -> Detail<'a> {
        let review = game.review();
        let scores = [review.start_score].into_iter().chain(review.moves.iter().map(|mv| mv.score));
        Detail {
            reviewer: reviewer(review),
            scores: scores.map(|score| score.map(PageScore)).collect(),
            best: review.moves.iter().map(engines_choice).collect(),
            exercises: exercises.iter().map(PageExercise::new).collect(),
            ..Detail::new(&without_review(game.game()), game.context(), Some(game))
        }
    }

    fn new(bare: &Game, context: &GameContext, reviewed: Option<&'a ReviewedGame>) -> Detail<'a> {
        let span = |name| {
            let plies = context.plies(name);
            let accuracy = Sides::with(|side| {
                Some(reviewed?.review().summary_of(side, plies.clone()).accuracy?.round() as u8)
            });
            PhaseSpan { name, start: plies.start, end: plies.end, accuracy }
        };
        let clock = |mv: &MoveContext| mv.clock.as_ref().map(Duration::as_secs);
        let spent = |mv: &MoveContext| mv.time_spent.as_ref().map(to_tenths);
        Detail {
            fen: moves::fen(bare.start()),
            reviewer: None,
            moves: moves::line(bare.start(), bare.main_line().map(Node::mv)),
            scores: Vec::new(),
            best: Vec::new(),
            clocks: context.moves.iter().map(clock).collect(),
            spent: context.moves.iter().map(spent).collect(),
            book: context.moves.iter().take_while(|mv| mv.book).count(),
            phases: Phase::ALL.into_iter().map(span).filter(|it| it.start < it.end).collect(),
            lines: Lines::new(bare, reviewed),
            exercises: Vec::new(),
        }
    }
}

fn has_none<T>(column: &[Option<T>]) -> bool {
    column.iter().all(Option::is_none)
}

fn to_tenths(time: &Duration) -> f32 {
    (time.as_secs_f32() * 10.0).round() / 10.0
}

fn reviewer(review: &Review) -> Option<String> {
    let engine = review.engine.as_ref()?;
    Some(review.limit.map_or_else(|| engine.clone(), |limit| format!("{engine}, {limit}")))
}

/// In SAN, or `=` if it is the move of the game.
fn engines_choice(mv: &ReviewedMove) -> Option<String> {
    let best = mv.best_line.first()?;
    Some(if *best == mv.san { "=".into() } else { best.to_string() })
}
