//! Gives a scanned game its text and its extent.

use fearless_simd::prelude::*;

use super::{
    Input,
    block::{BLOCK, Block, before_first, bit},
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
    encoding_rs::Encoding::ascii_valid_up_to(bytes)
}

/// What the moves hold, in comments too.
pub(super) struct Survey {
    pub(super) lfs: u64,
    /// A quote, or a control character other than LF.
    pub(super) has_rare: bool,
}

#[inline(always)]
pub(super) fn survey<S: Simd>(simd: S, input: &Input<'_>, start: usize, end: usize) -> Survey {
    let rare_in = |block: Block<S>| (block.0.simd_lt(b' ') ^ block.is(b'\n')) | block.is(b'"');
    let (blocks, rest) = input.padded[start..end].as_chunks::<BLOCK>();
    let last = Block::load(simd, &input.padded[end - rest.len()..]);
    let own = before_first(bit(rest.len()));
    let mut lfs = (last.equal(b'\n') & own).count_ones();
    let mut rare = last.is(0) & last.is(1);
    for bytes in blocks {
        let block = Block::load(simd, bytes);
        lfs += block.equal(b'\n').count_ones();
        rare |= rare_in(block);
    }
    Survey { lfs: lfs.into(), has_rare: rare.any_true() || rare_in(last).to_bitmask() & own != 0 }
}

/// What a closer look at the moves finds.
pub(super) struct Rare {
    pub(super) has_quote: bool,
    /// The pass took it for a space, which only tabs and line ends surely are.
    pub(super) has_control: bool,
}

#[inline(always)]
pub(super) fn rare_bytes(moves: &[u8]) -> Rare {
    // No early exit, so that the compiler takes whole vectors.
    let any = |test: fn(u8) -> bool| moves.iter().fold(false, |any, &byte| any | test(byte));
    Rare {
        has_quote: memchr::memchr(b'"', moves).is_some(),
        has_control: any(|byte| {
            (byte < b' ') & (byte != b'\n') & (byte != b'\r') & (byte != b'\t')
        }),
    }
}

/// Where the game ends if it starts at the default location. `lines` is how many it has, if all
/// end in LF.
#[inline(always)]
pub(super) fn extent(record: &Record, len: usize, lines: Option<u64>) -> Location {
    match lines.filter(|_| record.text().ends_with('\n')) {
        Some(lines) => Location { line: 1 + lines, ..Location::at_offset(len as u64) },
        None => {
            let end = Location::default().after(record.text(), Stored::Utf8);
            Location { offset: len as u64, ..end }
        }
    }
}
