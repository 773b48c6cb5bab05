//! The positions in which a player left the repertoire, as exercises.

use std::collections::HashSet;

use serde::Serialize;
use shakmaty::san::SanPlus;
use tabiya_pgn::GamePosition;

use super::{entry::ExerciseFacts, moves};
use crate::Report;

#[derive(Serialize)]
pub(super) struct Drill<'a> {
    facts: ExerciseFacts,
    fen: &'a str,
    legal: String,
    expected: &'a [SanPlus],
    played: SanPlus,
    games: u64,
}

/// One for each position, with the move that was played there most often.
pub(super) fn of(report: &Report) -> Vec<Drill<'_>> {
    let mut seen = HashSet::new();
    let mut drills = Vec::new();
    for deviation in report.deviations.iter().filter(|it| !it.expected.is_empty()) {
        let Ok(position) = GamePosition::from_fen(&deviation.fen, "") else { continue };
        let facts = ExerciseFacts::new("r", &position);
        if seen.insert(facts.key.clone()) {
            drills.push(Drill {
                facts,
                fen: &deviation.fen,
                legal: moves::legal(&position),
                expected: &deviation.expected,
                played: deviation.san,
                games: deviation.results.games,
            });
        }
    }
    drills
}
