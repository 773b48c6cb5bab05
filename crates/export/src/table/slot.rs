//! A move in a fixed number of bytes, for the lists that a table per game has by default.
//!
//! Cells cost a choice by their sort each time one is packed or read. A slot is packed with no such
//! choice, and a column takes its values from all the slots of a game in one short loop.
//!
//! ```text
//! SAN (8) | UCI (8) | clock (8) | score (4) | SAN's length | UCI's length | has a clock | score's sort
//! ```

use tabiya_pgn::{Eval, Ply, shakmaty::Color};

use super::{
    columns::{OfMove, OfPosition},
    moves::{centipawns, mate},
};
use crate::text::write_uci;

#[cfg(feature = "arrow")]
pub(crate) const SLOT_BYTES: usize = 32;
/// No move is longer in either notation: `Qa1xb2#` has seven letters.
pub(crate) const TEXT_BYTES: usize = 8;

const NO_SCORE: u8 = 0;
const CENTIPAWNS: u8 = 1;
const MATE: u8 = 2;

/// The values that a slot has room for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum InSlot {
    San,
    Uci,
    Clock,
    Centipawns,
    Mate,
}

impl InSlot {
    pub(super) fn of(source: OfMove) -> Option<InSlot> {
        Some(match source {
            OfMove::San => InSlot::San,
            OfMove::Uci => InSlot::Uci,
            OfMove::Clock => InSlot::Clock,
            OfMove::After(OfPosition::Centipawns) => InSlot::Centipawns,
            OfMove::After(OfPosition::Mate) => InSlot::Mate,
            _ => return None,
        })
    }
}

/// Which of the two texts the table has. The other stays empty.
#[derive(Clone, Copy)]
pub(super) struct SlotPacker {
    has_san: bool,
    has_uci: bool,
}

impl SlotPacker {
    pub(super) fn new(values: &[InSlot]) -> SlotPacker {
        SlotPacker {
            has_san: values.contains(&InSlot::San),
            has_uci: values.contains(&InSlot::Uci),
        }
    }

    #[inline(always)]
    pub(super) fn pack(
        self,
        out: &mut Vec<u8>,
        ply: &Ply<'_>,
        clock: Option<f64>,
        score: Option<Eval>,
    ) {
        let start = out.len();
        if self.has_san {
            ply.write_san(out);
        }
        let san_len = pad(out, start);
        if self.has_uci {
            write_uci(out, ply.uci());
        }
        let uci_len = pad(out, start + TEXT_BYTES);

        let (sort, score) = match (centipawns(score, Color::White), mate(score, Color::White)) {
            (Some(centipawns), _) => (CENTIPAWNS, centipawns),
            (_, Some(moves)) => (MATE, moves),
            _ => (NO_SCORE, 0),
        };
        let [a, b, c, d] = score.to_le_bytes();
        out.extend_from_slice(&clock.unwrap_or(0.0).to_le_bytes());
        out.extend_from_slice(&[a, b, c, d, san_len, uci_len, clock.is_some().into(), sort]);
    }
}

/// Fills up the text that begins at `start`, and gives the length that it had.
#[inline(always)]
fn pad(out: &mut Vec<u8>, start: usize) -> u8 {
    let len = out.len() - start;
    out.extend_from_slice(&[0; TEXT_BYTES]);
    out.truncate(start + TEXT_BYTES);
    len as u8
}

/// One slot, to read.
#[cfg(feature = "arrow")]
#[derive(Clone, Copy)]
pub(crate) struct Slot<'a>(pub(crate) &'a [u8; SLOT_BYTES]);

#[cfg(feature = "arrow")]
impl Slot<'_> {
    /// The text with its padding, and its length.
    #[inline(always)]
    pub(crate) fn text(self, value: InSlot) -> ([u8; TEXT_BYTES], usize) {
        let &[.., san_len, uci_len, _, _] = self.0;
        let (index, len) = if value == InSlot::San { (0, san_len) } else { (1, uci_len) };
        (self.0.as_chunks().0[index], usize::from(len).min(TEXT_BYTES))
    }

    /// The bits of the clock, as a cell has them.
    #[inline(always)]
    pub(crate) fn clock(self) -> Option<u64> {
        let &[.., has_clock, _] = self.0;
        (has_clock != 0).then_some(u64::from_le_bytes(self.0.as_chunks().0[2]))
    }

    /// The bits of the score, if it is of this sort.
    #[inline(always)]
    pub(crate) fn score(self, value: InSlot) -> Option<u64> {
        let &[.., a, b, c, d, _, _, _, sort] = self.0;
        let wanted = if value == InSlot::Mate { MATE } else { CENTIPAWNS };
        (sort == wanted).then_some(i64::from(i32::from_le_bytes([a, b, c, d])).cast_unsigned())
    }
}

#[cfg(all(test, feature = "arrow"))]
mod tests {
    use tabiya_pgn::{Reader, Record};

    use crate::{Per, Table};

    #[test]
    fn slots_give_the_same_lists_as_cells() {
        let text = "[FEN \"1n2k3/P7/8/8/8/Q1Q5/8/Q3K2R w K - 0 1\"]\n\n\
            1. axb8=Q+ {[%eval #2] [%clk 0:00:01.5]} Kf7 {[%eval -0.5]} 2. O-O+ {[%clk 0:00:00]} \
            Ke6 {[%eval #-3]} 3. Qa3b2 -- *";
        let mut record = Record::new();
        Reader::new(text.as_bytes()).read_record(&mut record).unwrap();
        let batch = |names: &[&str]| {
            let table = Table::with_columns(Per::Game, names.iter().copied());
            let (rows, _) = table.rows(&record).unwrap();
            table.batches([rows.clone(), rows]).next().unwrap()
        };
        for names in [&["uci", "san", "clock", "cp", "mate"][..], &["mate", "san"], &["uci"]] {
            // No slot has room for `ply`.
            let in_cells = batch(&[names, &["ply"]].concat());
            assert_eq!(batch(names).columns(), &in_cells.columns()[..names.len()]);
        }
    }
}
