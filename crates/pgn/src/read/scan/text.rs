//! Gives a scanned game its text and its extent.

use fearless_simd::{mask8x64, prelude::*, u8x64};

use super::{
    block::{BLOCK, Block, before_first, bit, previous},
    input::Input,
};
use crate::{Location, Record, encoding::Stored, read::decode};

/// Fills in the text. If decoding it moves the bytes, the tags and `edges` move with them.
#[inline(always)]
pub(super) fn copy(game: &[u8], edges: &mut [u32], record: &mut Record) {
    match simdutf8::basic::from_utf8(game) {
        Ok(text) => {
            record.text.push_str(text);
            record.len = text.len();
        }
        Err(_) => copy_windows_1252(game, edges, record),
    }
}

#[inline(never)]
fn copy_windows_1252(game: &[u8], edges: &mut [u32], record: &mut Record) {
    decode::windows_1252(game, record);
    let mut shift = Shift::new(game, &record.text);
    for tag in &mut record.tags {
        for at in [&mut tag.name.start, &mut tag.name.end, &mut tag.value.start, &mut tag.value.end]
        {
            *at = shift.place(*at);
        }
    }
    if shift.next == game.len() {
        edges.iter_mut().for_each(|at| *at += shift.growth as u32);
    } else {
        edges.iter_mut().for_each(|at| *at = shift.place(*at as usize) as u32);
    }
}

/// Turns rising offsets in the bytes into those in the text, where a byte beyond ASCII takes more.
struct Shift<'a> {
    bytes: &'a [u8],
    text: &'a str,
    /// The next such byte, and how much longer those before it have made the text.
    next: usize,
    growth: usize,
}

impl<'a> Shift<'a> {
    fn new(bytes: &'a [u8], text: &'a str) -> Shift<'a> {
        let start = decode::bom_len(bytes);
        Shift { bytes, text, next: start + ascii_len(&bytes[start..]), growth: 0 }
    }

    #[inline(always)]
    fn place(&mut self, at: usize) -> usize {
        while self.next < at {
            let c = self.text[self.next + self.growth..].chars().next();
            self.growth += c.map_or(1, char::len_utf8) - 1;
            self.next += 1 + ascii_len(&self.bytes[self.next + 1..]);
        }
        at + self.growth
    }
}

fn ascii_len(bytes: &[u8]) -> usize {
    // Most often a name has the last such byte, and this test is the quicker.
    if bytes.is_ascii() { bytes.len() } else { bytes.iter().take_while(|it| it.is_ascii()).count() }
}

/// What the moves hold, in comments too.
#[derive(Default)]
pub(super) struct Survey {
    pub(super) line_ends: u64,
    pub(super) has_quote: bool,
    /// The pass took it for a space, which only tabs and line ends surely are.
    pub(super) has_control: bool,
}

/// Quotes, and control characters other than LF.
#[inline(always)]
fn rare_in<S: Simd>(block: Block<S>) -> mask8x64<S> {
    /// Swaps the quote with the space, which puts it right after the control characters.
    const SWAP: u8 = b'"' ^ b' ';
    (block.0 ^ SWAP).simd_le(b' ') ^ block.is(b'\n')
}

#[inline(always)]
pub(super) fn survey<S: Simd>(simd: S, input: &Input<'_>, start: usize, end: usize) -> Survey {
    let (blocks, rest) = input.padded[start..end].as_chunks::<BLOCK>();
    let last = Block::load(simd, &input.padded[end - rest.len()..]);
    let own = before_first(bit(rest.len()));
    // A file with CRs has one here, in the end of the game.
    if rare_in(last).to_bitmask() & own != 0 {
        return survey_closely(simd, input, start, end);
    }
    let mut line_ends = u64::from((last.equal(b'\n') & own).count_ones());
    let mut rare = simd.splat_mask8x64(false);
    // Each byte of a vector counts the LFs at its place in the blocks.
    for blocks in blocks.chunks(u8::MAX.into()) {
        let mut counts = u8x64::splat(simd, 0);
        for bytes in blocks {
            let block = Block::load(simd, bytes);
            // A comparison that holds gives 255, which is -1.
            counts -= simd.to_vector_mask8x64(block.is(b'\n')).bitcast::<u8x64<S>>();
            rare |= rare_in(block);
        }
        let (low, high) = simd.widen_u8x64(counts);
        line_ends += u64::from(simd.reduce_sum_u16x32(low + high));
    }
    match rare.any_true() {
        true => survey_closely(simd, input, start, end),
        false => Survey { line_ends, ..Survey::default() },
    }
}

#[inline(always)]
fn survey_closely<S: Simd>(simd: S, input: &Input<'_>, start: usize, end: usize) -> Survey {
    let (mut line_ends, mut quotes, mut controls, mut was_cr) = (0, 0, 0, 0);
    for base in (start..end).step_by(BLOCK) {
        let block = Block::load(simd, &input.padded[base..]);
        let own = before_first(bit(end - base));
        let (lf, cr) = (block.equal(b'\n'), block.equal(b'\r'));
        line_ends += u64::from(((cr | lf & !previous(cr, &mut was_cr)) & own).count_ones());
        quotes |= block.equal(b'"') & own;
        controls |= (block.0.simd_lt(b' ') ^ block.is(b'\t')).to_bitmask() & !(lf | cr) & own;
    }
    Survey { line_ends, has_quote: quotes != 0, has_control: controls != 0 }
}

/// Where the game ends if it starts at the default location.
#[inline(always)]
pub(super) fn extent(record: &Record, len: usize, line_ends: Option<u64>) -> Location {
    match line_ends.filter(|_| matches!(record.text().as_bytes(), [.., b'\n' | b'\r'])) {
        Some(line_ends) => Location { line: 1 + line_ends, ..Location::at_offset(len as u64) },
        None => {
            let end = Location::default().after(record.text(), Stored::Utf8);
            Location { offset: len as u64, ..end }
        }
    }
}
