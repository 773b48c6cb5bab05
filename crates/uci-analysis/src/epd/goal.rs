//! What a test asks of an engine.

use shakmaty::{Chess, Move};
use tabiya_pgn::MoveToken;

use super::{EpdError, operations::Operations};
use crate::Score;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Goal {
    pub(super) best: Vec<Move>,
    pub(super) avoid: Vec<Move>,
    pub(super) mate: Option<Score>,
    pub(super) points: Vec<(Move, u32)>,
}

impl Goal {
    pub(super) fn read(operations: &Operations, position: &Chess) -> Result<Self, EpdError> {
        let mut goal = Self { points: points(operations, position), ..Self::default() };
        for code in ["bm", "am", "dm"] {
            for operands in operations.all(code) {
                let added = goal.add(code, operands, position);
                added.map_err(|why| EpdError::Operation(format!("{code} {operands:?}: {why}")))?;
            }
        }
        Ok(goal)
    }

    fn add(&mut self, code: &str, operands: &str, position: &Chess) -> Result<(), String> {
        let mut listed = Vec::new();
        for word in operands.split([' ', ',']) {
            let length = if code == "dm" { Some(word) } else { word.strip_prefix('#') };
            match length.map(|length| length.trim_start_matches('#').parse()) {
                // A sign of check or praise that stands apart from its move.
                _ if word.chars().all(|c| "+#!?".contains(c)) => {}
                Some(Ok(length)) if code != "am" => self.mate = Some(Score::mate(length)),
                Some(_) => return Err(format!("{word:?} is no length of a mate")),
                None => listed.push(word),
            }
        }
        let found = moves(&listed.join(" "), position)?;
        if code == "am" { &mut self.avoid } else { &mut self.best }.extend(found);
        Ok(())
    }
}

fn moves(list: &str, position: &Chess) -> Result<Vec<Move>, String> {
    let legal = |token: MoveToken| {
        let found = token.to_move(position).map_err(|error| error.to_string())?;
        found.ok_or_else(|| "a null move is no answer".to_string())
    };
    MoveToken::parse_line(list).map_err(|error| error.to_string())?.into_iter().map(legal).collect()
}

/// The Strategic Test Suite has its points in comments: in `c8` for the moves in `c9` or `c7`, and
/// as `c0 "f5=10, Bf2=3"`. Other suites put anything there, so what does not fit is no error.
fn points(operations: &Operations, position: &Chess) -> Vec<(Move, u32)> {
    let scored = |(word, points): (&str, &str)| match moves(word, position).ok()?[..] {
        [only] => Some((only, points.trim().parse().ok()?)),
        _ => None,
    };
    let words = |code| operations.first(code).unwrap_or_default().split_whitespace();
    let in_lists = |code| {
        let listed: Vec<_> = words(code).zip(words("c8")).map(scored).collect::<Option<_>>()?;
        (!listed.is_empty()).then_some(listed)
    };
    in_lists("c9").or_else(|| in_lists("c7")).unwrap_or_else(|| {
        let entries = operations.first("c0").unwrap_or_default().split(',');
        entries.filter_map(|entry| scored(entry.rsplit_once('=')?)).collect()
    })
}
