//! The forms that are text. Each appends one game to a buffer.

pub(crate) mod csv;
pub(crate) mod epd;
mod json;
pub(crate) mod jsonl;
pub(crate) mod pgn;

use std::{borrow::Cow, time::Duration};

use tabiya_pgn::shakmaty::{Square, uci::UciMove};

#[inline(always)]
fn integer(out: &mut Vec<u8>, number: impl itoa::Integer) {
    out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}

/// Always with a fraction, so that readers that guess types from a sample do not round.
#[inline]
fn float(out: &mut Vec<u8>, number: f64) {
    let whole = number as u32;
    if f64::from(whole) == number {
        integer(out, whole);
        out.extend_from_slice(b".0");
    } else {
        // Writing to memory cannot fail.
        _ = serde_json::to_writer(out, &number);
    }
}

/// One division gives the number nearest to what the file said. A sum of the whole seconds and
/// the fraction would be rounded twice.
#[inline]
pub(crate) fn seconds(time: Duration) -> f64 {
    /// Apart, or the compiler would do this slow conversion for whole seconds too.
    #[inline(never)]
    fn with_fraction(time: Duration) -> f64 {
        time.as_nanos() as f64 / 1e9
    }
    match time.subsec_nanos() {
        0 => time.as_secs() as f64,
        _ => with_fraction(time),
    }
}

/// A comment is the same whichever line ends its file has.
fn with_lf(text: &str) -> Cow<'_, str> {
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
    }
}

/// Nearly every move is two squares, and those are appended at once.
#[inline(always)]
pub(crate) fn write_uci(out: &mut Vec<u8>, uci: UciMove) {
    match uci {
        UciMove::Normal { from, to, promotion: None } => out.extend_from_slice(&squares(from, to)),
        _ => uci.append_ascii_to(out),
    }
}

/// `e2e4`
#[inline(always)]
pub(crate) fn squares(from: Square, to: Square) -> [u8; 4] {
    let [from, to] = [u8::from(from), u8::from(to)];
    [b'a' + from % 8, b'1' + from / 8, b'a' + to % 8, b'1' + to / 8]
}
