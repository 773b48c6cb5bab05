//! Finds where the words and comments of the moves start and end, 64 bytes at a time.
//!
//! Each kind of byte becomes a mask with one bit a byte, and the rest is arithmetic on those. Here
//! the first byte is on the left, so carries and borrows run to the right:
//!
//! ```text
//! bytes      9. Nf3 {a 1.} 9... e5 1-0
//! opens      .......1.................
//! closes     ............1............
//! comments   .......11111.............   closes - opens
//! words      1..111........1....11.111   no space, dot, comment or `}`
//! digits     1....1........1.....1.1.1   among the words
//! leading    1.............1.......1..   the runs of digits that start a word
//! numbers    1.............1..........   those that a dot or a digit follows
//! kept       ...111.11111.......11.111   words and comments, less the numbers
//! edges      ...1..11....1......1.11..   where `kept` changes
//! ```
//!
//! Subtracting a `{` from its `}` borrows through all the bytes between them. Adding a word's first
//! digit to `digits` carries through the run and clears it, which tells it from the `3` of `Nf3`.
//! No step has a branch that depends on the text, and that is where the speed comes from.

use fearless_simd::{i8x64, prelude::*};

use super::{
    block::{BLOCK, Block, before_first, bit, previous},
    edges,
    input::{Input, Miss},
};

/// What a pass over the moves found.
pub(super) struct Pass {
    /// The first `[` outside a comment, or the end of the input.
    pub(super) stop: usize,
    /// How many edges it listed: a start and an end for each span. A comment's span has its `{`
    /// and lacks its `}`.
    pub(super) edges: usize,
    /// How many move numbers it left out.
    pub(super) numbers: u32,
}

/// The last bit of each mask in the block before.
#[derive(Default)]
struct Carries {
    comment: u64,
    word: u64,
    digit_or_dot: u64,
    leading: u64,
    kept: u64,
}

/// Lists the edges from `start` on. With `LONG_COMMENTS` it looks ahead for blocks without a brace,
/// to jump over them inside a comment.
#[inline(always)]
pub(super) fn pass<S: Simd, const LONG_COMMENTS: bool>(
    simd: S,
    input: &Input<'_>,
    start: usize,
    list: &mut Vec<u32>,
) -> Result<Pass, Miss> {
    let bytes = input.padded;
    let digit_or_dot = u64::from(bytes[start].is_ascii_digit());
    let mut was = Carries { digit_or_dot, ..Carries::default() };
    let (mut base, mut count, mut numbers) = (start, 0, 0);
    let mut ahead = Ahead::default();
    loop {
        let window = &bytes[base..base + BLOCK + 1];
        let (block, next) = (Block::load(simd, window), Block::load(simd, &window[1..]));
        let (opens, closes) = (block.equal(b'{'), block.equal(b'}'));
        let comments = closes.wrapping_sub(opens).wrapping_sub(was.comment);
        let open_before = previous(comments, &mut was.comment);
        let stray_braces = opens & !comments | closes & comments;

        let gaps = (block.0.simd_le(b' ') | block.is(b'.')).to_bitmask();
        let words = !(gaps | comments | closes);
        let before_digit_or_dot = (next.is_within(b'0', b'9') | next.is(b'.')).to_bitmask();
        let digits = words & previous(before_digit_or_dot, &mut was.digit_or_dot);
        let firsts = digits & !previous(words, &mut was.word);
        let leading = digits & !digits.wrapping_add(firsts).wrapping_add(was.leading);
        was.leading = leading >> (BLOCK - 1);
        let dropped = leading & before_digit_or_dot;
        let kept = words & !dropped | comments;
        let found = kept ^ previous(kept, &mut was.kept);
        let number_starts = firsts & dropped;

        let (brackets, left) = (words & block.equal(b'['), input.len - base);
        if brackets | stray_braces == 0 && left >= BLOCK {
            count += match LONG_COMMENTS {
                true => edges::list_few(simd, found, base, list, count),
                false => edges::list(simd, found, base, list, count),
            };
            numbers += number_starts.count_ones();
            base += BLOCK;
            if LONG_COMMENTS {
                base = ahead.skip(simd, input, base, was.comment == 1);
            }
            continue;
        }

        let stops = brackets | bit(left);
        let (own, len) = (before_first(stops), stops.trailing_zeros() as usize);
        if stray_braces & own != 0 {
            return Err(Miss::Declined);
        }
        if len == left && !input.is_last {
            return Err(Miss::Short);
        }
        if open_before & bit(len) != 0 {
            return Err(Miss::Declined);
        }
        count += edges::list(simd, found & own, base, list, count);
        // A word that runs up to the stop.
        if count % 2 == 1 {
            count += edges::list(simd, 1, base + len, list, count);
        }
        numbers += (number_starts & own).count_ones();
        return Ok(Pass { stop: base + len, edges: count, numbers });
    }
}

/// Which of the next blocks have a brace. Asking of many at once takes no branch for each, and
/// where a comment ends cannot be predicted.
#[derive(Default)]
struct Ahead {
    /// Where the blocks end that were looked at.
    end: usize,
    /// A bit for each, the last block highest.
    braces: u64,
}

impl Ahead {
    const BLOCKS: usize = 32;

    /// The next block from `base` on that has to be read.
    #[inline(always)]
    fn skip<S: Simd>(
        &mut self,
        simd: S,
        input: &Input<'_>,
        base: usize,
        in_comment: bool,
    ) -> usize {
        if base >= self.end {
            let rest = input.padded[base..input.len].as_chunks::<BLOCK>().0;
            let Some(blocks) = rest.first_chunk::<{ Ahead::BLOCKS }>() else { return base };
            (self.end, self.braces) = (base + Ahead::BLOCKS * BLOCK, 0);
            for bytes in blocks.iter().rev() {
                // Also true of `|` and `~`, which saves a comparison.
                let signed: i8x64<S> = Block::load(simd, bytes).0.bitcast();
                self.braces = 2 * self.braces + u64::from(signed.simd_gt(b'z' as i8).any_true());
            }
        }
        let passed = Ahead::BLOCKS - (self.end - base) / BLOCK;
        let must_read = (self.braces | 1 << Ahead::BLOCKS) >> passed | u64::from(!in_comment);
        base + BLOCK * must_read.trailing_zeros() as usize
    }
}
