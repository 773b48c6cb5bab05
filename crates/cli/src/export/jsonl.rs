//! A game as one line of JSON. It is written step by step, since variations nest to any depth.

use std::{collections::HashSet, io::Write};

use serde::{Serialize, Serializer};
use tabiya::{
    pgn::{Eval, Game, GamePosition, Node, Step, Tags},
    shakmaty::{EnPassantMode, Position, fen::Fen, uci::UciMove},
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

// Writing to memory cannot fail.
fn field(out: &mut Vec<u8>, name: &str, value: impl Serialize) {
    _ = write!(out, ",\"{name}\":");
    _ = serde_json::to_writer(out, &value);
}

fn list(out: &mut Vec<u8>, name: &str, items: impl Iterator<Item: Serialize>) {
    let items: Vec<_> = items.collect();
    if !items.is_empty() {
        field(out, name, items);
    }
}

/// A move's object, left open for its variations.
fn open_move(out: &mut Vec<u8>, node: Node<'_>, before: &GamePosition) {
    let uci = node.mv().map_or(UciMove::Null, |mv| mv.to_uci(before.castles().mode()));
    _ = write!(out, "{{\"san\":\"{}\",\"uci\":\"{uci}\"", node.san());
    list(out, "nags", node.nags());
    list(out, "comments", node.comments());
    list(out, "comments_before", node.comments_before());
    if let Some(eval) = node.eval() {
        field(out, "eval", JsonEval::from(eval));
    }
    // Always with a fraction, so that readers that guess types from a sample do not round.
    if let Some(clock) = node.clock() {
        field(out, "clock", clock.as_nanos() as f64 / 1e9);
    }
}

pub(super) fn line(game: &Game, number: u64) -> Vec<u8> {
    let mut out = format!("{{\"game\":{number}").into_bytes();
    field(&mut out, "tags", JsonTags(game.tags()));
    field(&mut out, "fen", fen(game.start()));
    field(&mut out, "result", game.result().as_str());
    field(&mut out, "comments", game.root().comments().collect::<Vec<_>>());
    out.extend(b",\"moves\":[");

    // What would close the last move of the current list.
    let (mut walk, mut close) = (game.walk(), "");
    while let Some(step) = walk.next_step() {
        let (text, next) = match (step, close) {
            (Step::Move(node, before), _) => {
                _ = write!(out, "{close}{}", if close.is_empty() { "" } else { "," });
                open_move(&mut out, node, before);
                ("", "}")
            }
            (Step::VariationStart, "}") => (",\"variations\":[[", ""),
            (Step::VariationStart, _) => (",[", ""),
            (Step::VariationEnd, _) => {
                out.extend(close.bytes());
                ("]", "]}")
            }
        };
        out.extend(text.bytes());
        close = next;
    }
    _ = writeln!(out, "{close}]}}");
    out
}
