//! What the page's list needs of a game. It is never packed, since all are read at the start.

use std::collections::BTreeMap;

use serde::Serialize;
use shakmaty::{ByColor, Color, EnPassantMode, Position, zobrist::Zobrist32};
use tabiya_openings::Opening;
use tabiya_pgn::{Game, GamePosition};
use tabiya_tactics::Tactic;

use crate::{Exercise, Phase, ReviewedGame, Summary};

/// Those that the page shows or searches.
const TAGS: [&str; 12] = [
    "White",
    "Black",
    "WhiteElo",
    "BlackElo",
    "Event",
    "Site",
    "Date",
    "UTCDate",
    "UTCTime",
    "ECO",
    "Opening",
    "Variation",
];

#[derive(Serialize)]
pub(super) struct Entry<'a> {
    number: u64,
    /// The block that has the rest of the game, and its place there.
    pub(super) detail: (usize, usize),
    tags: BTreeMap<&'static str, &'a str>,
    result: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    opening: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    family: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    variant: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    focus: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) hit: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    totals: Option<Sides<Counts>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    exercises: Vec<ExerciseFacts>,
}

#[derive(Serialize)]
pub(super) struct Sides<T> {
    white: T,
    black: T,
}

impl<T> Sides<T> {
    pub(super) fn with(value: impl Fn(Color) -> T) -> Sides<T> {
        Sides { white: value(Color::White), black: value(Color::Black) }
    }
}

#[derive(Serialize)]
struct Counts {
    accuracy: Option<f64>,
    acpl: Option<u32>,
    inaccuracies: usize,
    mistakes: usize,
    blunders: usize,
}

/// What an exercise is chosen and remembered by.
#[derive(Serialize)]
pub(super) struct ExerciseFacts {
    /// Browsers keep results under this, so it must stay the same from release to release.
    pub(super) key: String,
    side: &'static str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    themes: Vec<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    allowed: Vec<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    phase: Option<Phase>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clock: Option<u64>,
}

impl<'a> Entry<'a> {
    pub(super) fn new(
        game: &'a Game,
        number: u64,
        opening: Option<Opening>,
        focus: ByColor<bool>,
    ) -> Entry<'a> {
        let is_known = |value: &&str| !value.chars().all(|letter| "?.- ".contains(letter));
        let tag = |name| Some((name, game.tags().get(name).filter(is_known)?));
        Entry {
            number,
            detail: (0, 0),
            tags: TAGS.into_iter().filter_map(tag).collect(),
            result: game.result().as_str(),
            opening: opening.map(|opening| format!("{} {}", opening.eco(), opening.name())),
            family: opening.map(|opening| opening.family()),
            variant: game.start().variant(),
            focus: match focus {
                ByColor { white: true, black: true } => Some("both"),
                ByColor { white: true, .. } => Some("white"),
                ByColor { black, .. } => black.then_some("black"),
            },
            hit: None,
            totals: None,
            exercises: Vec::new(),
        }
    }

    pub(super) fn reviewed(game: &'a ReviewedGame, exercises: &[Exercise]) -> Entry<'a> {
        Entry {
            totals: Some(Sides::with(|side| Counts::of(&game.review().summary(side)))),
            exercises: exercises.iter().map(|it| ExerciseFacts::of(game, it)).collect(),
            ..Entry::new(game.game(), game.number(), game.context().opening, game.focus())
        }
    }
}

impl Counts {
    fn of(summary: &Summary) -> Counts {
        Counts {
            // The list sorts by it, so it has more digits than are shown.
            accuracy: summary.accuracy.map(|accuracy| (accuracy * 100.0).floor() / 100.0),
            acpl: summary.acpl.map(|loss| loss.round() as u32),
            inaccuracies: summary.inaccuracies,
            mistakes: summary.mistakes,
            blunders: summary.blunders,
        }
    }
}

impl ExerciseFacts {
    /// Of a position that has no game. One position in two kinds of exercise has two keys.
    pub(super) fn new(kind: &str, position: &GamePosition) -> ExerciseFacts {
        let Zobrist32(hash) = position.zobrist_hash(EnPassantMode::Legal);
        ExerciseFacts {
            key: format!("{kind}{hash:08x}"),
            side: position.turn().fold_wb("white", "black"),
            themes: Vec::new(),
            allowed: Vec::new(),
            phase: None,
            clock: None,
        }
    }

    fn of(game: &ReviewedGame, exercise: &Exercise) -> ExerciseFacts {
        let names = |tactics: &[Tactic]| tactics.iter().map(|it| it.theme.name()).collect();
        ExerciseFacts {
            themes: names(&exercise.themes),
            allowed: names(game.explanation(exercise.index).map_or(&[], |it| &it.allowed)),
            phase: exercise.phase,
            clock: game.context().moves[exercise.index].clock.map(|time| time.as_secs()),
            ..ExerciseFacts::new("m", &exercise.position)
        }
    }
}
