//! The parts of a review's JSON that JSON lines has too.

use std::collections::HashSet;

use serde::{Serialize, Serializer};
use tabiya::{
    pgn::{Eval, GamePosition, Tags},
    shakmaty::{EnPassantMode, fen::Fen},
};

/// `{"cp": n}` or `{"mate": n}`, from White's side.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum JsonEval {
    Cp(i32),
    Mate(i64),
}

impl<T: Into<Eval>> From<T> for JsonEval {
    fn from(eval: T) -> JsonEval {
        match eval.into() {
            Eval::Centipawns(centipawns) => JsonEval::Cp(centipawns),
            Eval::Mate { winner, moves } => {
                JsonEval::Mate(winner.fold_wb(1, -1) * i64::from(moves))
            }
        }
    }
}

/// An object in which a repeated tag has its first value.
pub(crate) struct JsonTags<'a>(pub(crate) Tags<'a>);

impl Serialize for JsonTags<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut seen = HashSet::new();
        serializer.collect_map(self.0.iter().filter(|(name, _)| seen.insert(*name)))
    }
}

pub(crate) fn fen(position: &GamePosition) -> String {
    Fen::from_position(position, EnPassantMode::Legal).to_string()
}
