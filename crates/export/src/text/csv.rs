//! A table as CSV.

use std::io::{self, Write};

use super::{float, integer};
use crate::table::{Cell, Kind, Layout, RowReader};

/// What a spreadsheet takes for the start of a formula, in both widths.
const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
/// A spreadsheet that does not part cells at commas ignores our quotes, and starts a cell after these.
const OTHER_SEPARATORS: [u8; 4] = [b';', b'\t', b'\n', b'\r'];

/// How the cells of a layout are spelled.
#[derive(Clone, Copy)]
pub(crate) struct Csv<'a> {
    pub(crate) layout: &'a Layout,
    pub(crate) guards_formulas: bool,
}

impl Csv<'_> {
    pub(crate) fn header(self) -> Vec<u8> {
        let mut out = Vec::new();
        for (index, column) in self.layout.columns.iter().enumerate() {
            if index > 0 {
                out.push(b',');
            }
            let needs_quotes = column.name.contains([',', '"', '\r', '\n']);
            self.text(&mut out, column.name.as_bytes(), needs_quotes);
        }
        end_row(&mut out, 0);
        out
    }

    /// Appends the next row, if there is one.
    pub(crate) fn row(self, out: &mut Vec<u8>, rows: &mut RowReader<'_>) -> bool {
        let Some(mut row) = rows.next_row() else { return false };
        let start = out.len();
        for (index, column) in self.layout.columns.iter().enumerate() {
            if index > 0 {
                out.push(b',');
            }
            self.cell(out, row.cell(column), column.kind);
        }
        end_row(out, start);
        true
    }

    /// Writes the rows one by one, and so holds only one at a time.
    pub(crate) fn stream(self, out: &mut impl Write, packed: &[u8]) -> io::Result<()> {
        let (mut rows, mut row) = (RowReader::new(self.layout, packed), Vec::new());
        while self.row(&mut row, &mut rows) {
            out.write_all(&row)?;
            row.clear();
        }
        Ok(())
    }

    #[inline]
    fn cell(self, out: &mut Vec<u8>, cell: Cell<'_>, kind: Kind) {
        match (cell, kind) {
            // Readers take `""` for a text, and then the whole column.
            (Cell::Null, _) => {}
            (Cell::Integer(flag), Kind::Flag) => {
                out.extend(if flag == 0 { "false" } else { "true" }.bytes())
            }
            (Cell::Integer(key), Kind::Key) => integer(out, key.cast_unsigned()),
            (Cell::Integer(number), _) => integer(out, number),
            (Cell::Float(number), _) => float(out, number),
            (Cell::Bytes(nags), Kind::Nags) => {
                let nags: Vec<_> = nags.iter().map(u8::to_string).collect();
                self.text(out, nags.join(" ").as_bytes(), true);
            }
            (Cell::Bytes(bitboards), Kind::Bitboards) => {
                let numbers = bitboards.as_chunks().0.iter().map(|&it| u64::from_le_bytes(it));
                let numbers: Vec<_> = numbers.map(|number| number.to_string()).collect();
                self.text(out, numbers.join(" ").as_bytes(), true);
            }
            // Text is always quoted, or a reader that samples the first rows may miss the quoting.
            (Cell::Bytes(text), Kind::Notation | Kind::Moves) if !could_be_formula(text) => {
                out.push(b'"');
                out.extend_from_slice(text);
                out.push(b'"');
            }
            (Cell::Bytes(text), Kind::Notation) => self.text(out, text, true),
            (Cell::Bytes(text), _) => self.text(out, text, !is_number(text)),
        }
    }

    #[inline]
    fn text(self, out: &mut Vec<u8>, text: &[u8], is_quoted: bool) {
        let is_guarded = self.guards_formulas && could_be_formula(text);
        // With its apostrophe, `-inf` is a number no more.
        let is_quoted = is_quoted || is_guarded && is_number(text);
        if is_quoted {
            out.push(b'"');
        }
        if is_guarded {
            out.push(b'\'');
        }
        if text
            .iter()
            .fold(false, |is_any, byte| is_any | (*byte == b'"' || OTHER_SEPARATORS.contains(byte)))
        {
            for (at, &byte) in text.iter().enumerate() {
                out.extend(std::iter::repeat_n(byte, if byte == b'"' { 2 } else { 1 }));
                if self.guards_formulas
                    && OTHER_SEPARATORS.contains(&byte)
                    && starts_with_sign(&text[at + 1..])
                {
                    out.push(b'\'');
                }
            }
        } else {
            out.extend_from_slice(text);
        }
        if is_quoted {
            out.push(b'"');
        }
    }
}

/// Readers pass over a blank line, so a row of one empty cell gets quotes.
fn end_row(out: &mut Vec<u8>, start: usize) {
    if out.len() == start {
        out.extend_from_slice(b"\"\"");
    }
    out.push(b'\n');
}

fn is_number(text: &[u8]) -> bool {
    str::from_utf8(text).is_ok_and(|text| text.parse::<f64>().is_ok())
}

/// A signed number is no formula, and neither is the lone `-` of a game without a round.
#[inline]
fn could_be_formula(text: &[u8]) -> bool {
    let is_plain = |digits: &[u8]| digits.iter().all(|&it| it.is_ascii_digit() || it == b'.');
    match text {
        [] | [b'-'] => false,
        [first, ..] if first.is_ascii_alphanumeric() => false,
        [b'\t' | b'\r', ..] => true,
        [b'+' | b'-', digits @ ..] if is_plain(digits) && is_number(digits) => false,
        _ => String::from_utf8_lossy(text).trim_start().starts_with(FORMULA_SIGNS),
    }
}

/// After any spaces and quotes, which a spreadsheet may drop.
fn starts_with_sign(text: &[u8]) -> bool {
    let start = text.iter().position(|byte| !b" \"".contains(byte)).unwrap_or(text.len());
    FORMULA_SIGNS
        .iter()
        .any(|sign| text[start..].starts_with(sign.encode_utf8(&mut [0; 4]).as_bytes()))
}
