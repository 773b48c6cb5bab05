//! Tags as nearly all programs write them: lines of exactly `[Name "value"]`, with no backslash.

use fearless_simd::{prelude::*, u8x32};

use super::{
    block::{BLOCK, Block, before_first, previous},
    edges,
    input::{Input, Miss},
};
use crate::tags::TagSpan;

/// Reads such lines, and gives where they end.
#[inline(always)]
pub(super) fn read<S: Simd>(
    simd: S,
    input: &Input<'_>,
    line_ends: &mut Vec<u32>,
    tags: &mut Vec<TagSpan>,
) -> Result<usize, Miss> {
    let bytes = input.padded;
    // First the line ends, so that no line has to wait for the one before.
    let (mut base, mut count, mut was_lf, mut others) = (0, 0, 1, 0);
    // Besides its LF, a line has two quotes and perhaps a CR.
    const MOST_PER_LINE: usize = 3;
    let end = loop {
        if base >= input.len {
            return Err(Miss::Short);
        }
        let block = Block::load(simd, &bytes[base..]);
        let lf = block.equal(b'\n');
        let other_lines = previous(lf, &mut was_lf) & !block.equal(b'[');
        let own = before_first(other_lines);
        count += edges::list(simd, lf & own, base, line_ends, count);
        let found = (block.is(b'"') | block.is(b'\\') | block.is(b'\r')).to_bitmask();
        others += (found & own).count_ones() as usize;
        if other_lines != 0 {
            break base + other_lines.trailing_zeros() as usize;
        }
        // Without LFs it would run on through the whole file.
        if others > MOST_PER_LINE * (count + 1) {
            return Err(Miss::Declined);
        }
        base += BLOCK;
    };
    if end >= input.len {
        return Err(Miss::Short);
    }
    let is_crlf = bytes[..end].ends_with(b"\r\n");
    let per_line = 2 + usize::from(is_crlf);
    // So there are no more of them than those that are checked below.
    if count == 0 || others != per_line * count {
        return Err(Miss::Declined);
    }
    let (mut line, mut has_event) = (0, false);
    for &lf in &line_ends[..count] {
        let head = u8x32::from_slice(simd, &bytes[line..line + 32]);
        let alphanumeric = ((head | CASE_BIT) - b'a').simd_le(25) | (head - b'0').simd_le(9);
        let name_len = (!alphanumeric.to_bitmask() >> 1).trailing_zeros() as usize;
        let name = line + 1..line + 1 + name_len;
        let value = name.end + 2..(lf as usize).saturating_sub(per_line);
        let is = |at: usize, pair: &[u8; 2]| bytes[at..at + 2] == *pair;
        if name.is_empty()
            || value.start > value.end
            || !is(name.end, b" \"")
            || !is(value.end, b"\"]")
            || is_crlf && bytes[value.end + 2] != b'\r'
            // It may start another game.
            || bytes[line..line + 8] == *b"[Event \"" && std::mem::replace(&mut has_event, true)
        {
            return Err(Miss::Declined);
        }
        tags.push(TagSpan { name, value });
        line = lf as usize + 1;
    }
    Ok(end)
}

/// Set in the small letters.
const CASE_BIT: u8 = 0x20;
