//! A game as one line of EPD for each position.

use tabiya_pgn::{Error, Eval, Ply, Record, Warning};

use super::integer;
use crate::scope::{Positions, Scope};

/// Enough for most positions, so that the buffer seldom grows.
const BYTES_PER_LINE: usize = 64;
const MOST_RESERVED_LINES: usize = 1024;
/// The opcode `ce` gives a mate as this, less the plies to it.
const MATE: i64 = 32767;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Epd {
    pub(crate) positions: Positions,
    pub(crate) has_labels: bool,
}

impl Epd {
    pub(crate) fn write(
        self,
        out: &mut Vec<u8>,
        record: &Record,
        scope: &Scope,
    ) -> Result<Vec<Warning>, Error> {
        let lines = record.tokens().len().min(scope.max_plies).min(MOST_RESERVED_LINES) + 2;
        out.reserve(lines * BYTES_PER_LINE);
        record.for_each_ply(|ply| {
            if scope.has(self.positions, ply) {
                ply.write_epd(out);
                if self.has_labels {
                    write_labels(out, ply);
                }
                out.push(b'\n');
            }
        })
    }
}

/// The result as tuners read it, and the score from the side to move, as EPD's standard has it.
fn write_labels(out: &mut Vec<u8>, ply: &Ply<'_>) {
    if let Some(result) = ply.record().result().known() {
        out.extend_from_slice(b" c9 \"");
        out.extend_from_slice(result.as_str().as_bytes());
        out.extend_from_slice(b"\";");
    }
    let mut opcode = |name: &str, number: i64| {
        out.extend_from_slice(name.as_bytes());
        integer(out, number);
        out.push(b';');
    };
    let Some(score) = ply.score() else { return };
    let score = match score {
        Eval::Centipawns(of_white) => ply.turn().fold_wb(1, -1) * i64::from(of_white),
        Eval::Mate { winner, moves } if winner == ply.turn() => MATE - (2 * i64::from(moves) - 1),
        Eval::Mate { moves, .. } => 2 * i64::from(moves) - MATE,
    };
    opcode(" ce ", score.clamp(-MATE, MATE));
    if let Some(depth) = ply.score_depth() {
        opcode(" acd ", depth.into());
    }
}

/// The lines for which `is_kept` says so.
pub(crate) fn retain_lines(text: &[u8], is_kept: &[bool]) -> Vec<u8> {
    let lines = text.split_inclusive(|&byte| byte == b'\n').zip(is_kept);
    lines.filter(|(_, is_kept)| **is_kept).map(|(line, _)| line).collect::<Vec<_>>().concat()
}
