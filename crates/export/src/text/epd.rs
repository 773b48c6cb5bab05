//! A game as one line of EPD for each position.

use tabiya_pgn::{Error, Record, Warning};

/// Enough for most positions, so that the buffer seldom grows.
const BYTES_PER_LINE: usize = 64;
const MOST_RESERVED_LINES: usize = 1024;

pub(crate) fn write(
    out: &mut Vec<u8>,
    record: &Record,
    max_plies: usize,
) -> Result<Vec<Warning>, Error> {
    let lines = record.tokens().len().min(max_plies).min(MOST_RESERVED_LINES) + 2;
    out.reserve(lines * BYTES_PER_LINE);
    record.for_each_ply(|ply| {
        if ply.index() <= max_plies {
            ply.write_epd(out);
            out.push(b'\n');
        }
    })
}
