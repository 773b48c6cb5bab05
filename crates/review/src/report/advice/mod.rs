//! The few things that a player would gain the most by working on.
//!
//! Each candidate has a cost in points, where a win is one. A move costs the winning chances that
//! it gave away, and a set of games costs what it scored below the player's other games. A candidate
//! that [`chance`] could explain is dropped, and the dearest of the rest are the advice.

mod chance;
mod evidence;
mod results;
mod words;

use shakmaty::Color;
use tabiya_tactics::Theme;

pub(super) use self::evidence::Advisor;
use crate::{Phase, Report};

const MOST_ADVICE: usize = 3;

/// Less than this is not worth a player's time, however sure it is.
const LEAST_POINTS: f64 = 1.0;

/// The share of the cost of the blunders from which the tactics are named in their place.
const EXPLAINED: f64 = 1.0 / 3.0;

/// One thing to work on, in a [`Report`].
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "json", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Advice {
    /// What goes wrong, with the evidence.
    pub text: String,
    /// What to do about it.
    pub practice: String,
    /// What it is about. That says which of the fields below choose the moves or games to practise.
    pub kind: AdviceKind,
    /// What it cost, where a win is one point.
    pub points: f64,
    /// How many games the evidence comes from.
    pub games: u64,
    /// The tactic that was allowed or missed. All the mates count as one.
    #[cfg_attr(feature = "json", serde(serialize_with = "super::names::all"))]
    pub themes: Vec<Theme>,
    /// The weak phase.
    pub phase: Option<Phase>,
    /// The weak opening.
    pub opening: Option<&'static str>,
    /// The player's colour in that opening.
    #[cfg_attr(feature = "json", serde(serialize_with = "super::names::any"))]
    pub color: Option<Color>,
    /// The time left, in seconds, under which the moves get worse.
    pub max_seconds: Option<u64>,
    /// Up to three moves that show it, each from another game, the worst first.
    pub examples: Vec<Example>,
}

/// What a piece of [`Advice`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "json", derive(serde::Serialize), serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum AdviceKind {
    /// A tactic that the player keeps allowing.
    Allowed,
    /// A tactic that the player keeps missing.
    Missed,
    /// Blunders, where the tactics explain little of them.
    Blunders,
    /// Bad moves with little time left, or games lost on time.
    Time,
    /// A phase that the opponents play better.
    Phase,
    /// Won positions that are not won.
    Conversion,
    /// An opening that scores badly.
    Opening,
    /// Games that score badly after the player has left their repertoire.
    Repertoire,
}

/// A move that shows a piece of [`Advice`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "json", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Example {
    /// How many games the reporter had been given before its game.
    pub index: u64,
    /// That game's number in its file.
    pub game: u64,
    /// Its place in the main line, from 1.
    pub ply: usize,
    /// Its move number.
    pub number: u32,
    /// The player's colour.
    #[cfg_attr(feature = "json", serde(with = "crate::review::color"))]
    pub color: Color,
}

impl Advice {
    fn new(kind: AdviceKind, text: String, practice: &str, points: f64, games: u64) -> Advice {
        Advice {
            text,
            practice: practice.into(),
            kind,
            points: super::rounded(points),
            games,
            themes: Vec::new(),
            phase: None,
            opening: None,
            color: None,
            max_seconds: None,
            examples: Vec::new(),
        }
    }
}

/// The advice for a report that has all its figures.
pub(super) fn of(advisor: &Advisor, report: &Report) -> Vec<Advice> {
    let mut advice = words::of_moves(advisor, report);
    advice.extend(results::of_openings(report));
    advice.extend(results::of_repertoire(report));
    advice.retain(|advice| advice.points >= LEAST_POINTS);
    // To be told what the blunders are is of more use than to be told that there are some.
    let tactics: f64 = advice.iter().filter(|it| !it.themes.is_empty()).map(|it| it.points).sum();
    advice.retain(|it| it.kind != AdviceKind::Blunders || tactics < EXPLAINED * it.points);
    advice.sort_by(|a, b| b.points.total_cmp(&a.points));
    advice.truncate(MOST_ADVICE);
    advice
}
