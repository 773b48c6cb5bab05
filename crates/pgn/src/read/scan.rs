//! The fast path for regular games: it accepts one or declines, and never repairs or reports.
//!
//! Each 64 bytes become bit masks. A prefix XOR of the braces masks out the comments, and counting
//! trailing zeros walks the words that are left.

use fearless_simd::{Level, dispatch, prelude::*, u8x64};
use shakmaty::Outcome;

use super::words::{self, Lines};
use crate::{Location, Record, tags::TagSpan, token::Raw};

/// How many bytes must be readable after the input, whatever they hold.
pub(super) const PADDING: usize = 128;

/// Blocks overlap by 8 bytes, so that a word that starts in one also ends in it.
const STRIDE: usize = 56;
const OWN: u64 = (1 << STRIDE) - 1;

/// Why the scanner gave no record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Miss {
    Declined,
    /// The game is regular so far, but the bytes ran out.
    Short,
}

/// How much of a game is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Want {
    Tags,
    All,
}

pub(super) struct Input<'a> {
    /// `len` bytes from the start of a game, and the padding.
    pub(super) padded: &'a [u8],
    pub(super) len: usize,
    pub(super) is_last: bool,
    pub(super) max_depth: usize,
}

/// Fills a cleared record from the first game, and gives that game's length.
pub(super) fn scan(
    level: Level,
    input: &Input<'_>,
    want: Want,
    record: &mut Record,
) -> Result<usize, Miss> {
    let mut line_ends = 0;
    let (result, mut end) = dispatch!(level, simd => {
        tags(simd, input, record, &mut line_ends).and_then(#[inline(always)] |start| match want {
            Want::All => movetext::<_, false>(simd, input, start, record, &mut line_ends),
            Want::Tags => movetext::<_, true>(simd, input, start, record, &mut line_ends),
        })
    })?;

    let bytes = &input.padded[..input.len];
    while let Some(&byte @ (b' ' | b'\n' | b'\r')) = bytes.get(end) {
        line_ends += u64::from(byte == b'\r' || byte == b'\n' && bytes[end - 1] != b'\r');
        end += 1;
    }
    match bytes.get(end) {
        None if !input.is_last => return Err(Miss::Short),
        None | Some(b'[') if bytes[end - 1] == b'\n' => {}
        _ => return Err(Miss::Declined),
    }
    record.text.push_str(str::from_utf8(&bytes[..end]).map_err(|_| Miss::Declined)?);
    record.len = end;
    record.terminator = Some(result);
    record.extent = Location { line: line_ends + 1, ..Location::at_offset(end as u64) };
    record.scanned = true;
    Ok(end)
}

#[derive(Clone, Copy)]
struct Block<S: Simd>(u8x64<S>);

impl<S: Simd> Block<S> {
    #[inline(always)]
    fn equal(self, byte: u8) -> u64 {
        self.0.simd_eq(byte).to_bitmask()
    }

    #[inline(always)]
    fn within(self, low: u8, high: u8) -> u64 {
        (self.0 - low).simd_le(high - low).to_bitmask()
    }
}

/// Reads lines of exactly `[Name "value"]`, with no backslash. Gives where they end.
#[inline(always)]
fn tags<S: Simd>(
    simd: S,
    input: &Input<'_>,
    record: &mut Record,
    line_ends: &mut u64,
) -> Result<usize, Miss> {
    let bytes = input.padded;
    let mut line = 0;
    while line < input.len && bytes[line] == b'[' {
        let block = Block(u8x64::from_slice(simd, &bytes[line..line + 64]));
        let letters =
            block.within(b'a', b'z') | block.within(b'A', b'Z') | block.within(b'0', b'9');
        let name_len = (!letters >> 1).trailing_zeros() as usize;
        let stops =
            |block: Block<S>| block.equal(b'"') | block.equal(b'\\') | block.within(b'\n', b'\r');
        // The first stop is the opening quote, and the second must be the closing one.
        let (mut base, mut found) = (line, stops(block));
        found &= found.wrapping_sub(1);
        while found == 0 && base + 64 < input.len {
            base += 64;
            found = stops(Block(u8x64::from_slice(simd, &bytes[base..base + 64])));
        }
        let (name, close) = (line + 1..line + 1 + name_len, base + found.trailing_zeros() as usize);
        if close + 4 > input.len {
            return Err(Miss::Short);
        }
        if !(1..60).contains(&name_len) || bytes[name.end..name.end + 2] != *b" \"" {
            return Err(Miss::Declined);
        }
        line = match bytes[close..close + 4] {
            [b'"', b']', b'\n', _] => close + 3,
            [b'"', b']', b'\r', b'\n'] => close + 4,
            _ => return Err(Miss::Declined),
        };
        record.tags.push(TagSpan { value: name.end + 2..close, name });
    }
    *line_ends = record.tags.len() as u64;
    if line == 0 { Err(Miss::Declined) } else { Ok(line) }
}

/// Bit n is the XOR of bits 0 to n.
#[inline(always)]
fn prefix_xor(mut bits: u64) -> u64 {
    for shift in [1, 2, 4, 8, 16, 32] {
        bits ^= bits << shift;
    }
    bits
}

/// Reads up to the result, and gives it and where it ends. `SKIM` looks for nothing else.
#[inline(always)]
fn movetext<S: Simd, const SKIM: bool>(
    simd: S,
    input: &Input<'_>,
    start: usize,
    record: &mut Record,
    line_ends: &mut u64,
) -> Result<(Outcome, usize), Miss> {
    let mut lines = Lines::new(input.max_depth);
    let (mut in_comment, mut in_word, mut last_open) = (0u64, 0, 0);
    let mut base = start;
    while base < input.len {
        let Some(bytes) = input.padded[base..].first_chunk::<72>() else { break };
        let block = Block(u8x64::from_slice(simd, &bytes[..64]));
        let (opens, closes) = (block.equal(b'{'), block.equal(b'}'));
        let (lf, cr) = (block.equal(b'\n'), block.equal(b'\r'));
        let spaces = block.equal(b' ') | block.equal(b'.') | lf | cr;
        // Set from each `{` up to, but not on, its `}`.
        let comments = prefix_xor(opens | closes) ^ in_comment;
        let left = input.len - base;
        let own = if left < STRIDE { (1 << left) - 1 } else { OWN };
        let in_words = !(spaces | comments | closes);
        let starts = in_words & !(in_words << 1 | in_word);
        // A brace on the wrong side of a comment, or a lone CR.
        let odd = (opens & !comments | closes & comments | cr & !(lf >> 1)) & own;

        let mut todo = own
            & if SKIM {
                let dashes = block.equal(b'-') & !(block.equal(b'O') >> 1);
                let signs = block.within(b'%', b'*') | block.equal(b'/') | block.within(b':', b';');
                in_words & (dashes | signs | block.equal(b'[') | block.within(0x80, 0xff))
            } else {
                starts | closes
            };
        // What is odd may belong to the next game, so the words before it come first.
        todo &= odd.wrapping_sub(1) & !odd;
        while todo != 0 {
            let bit = todo.trailing_zeros() as usize & 63;
            todo &= todo - 1;
            let mut at = base + bit;
            let found = if SKIM {
                at -= usize::from(bytes[bit] != b'*');
                if !matches!(input.padded[at - 1], b' ' | b'\n') {
                    return Err(Miss::Declined);
                }
                Some(words::result(&input.padded[at..input.len])?.ok_or(Miss::Declined)?)
            } else if bytes[bit] == b'}' {
                let before = opens & ((1 << bit) - 1);
                let open = before.checked_ilog2().map_or(last_open, |bit| base + bit as usize);
                record.tokens.push(Raw::comment(open + 1..at));
                continue;
            } else {
                let len = (!in_words >> bit).trailing_zeros();
                let word = u64::from_le_bytes(*bytes[bit..].first_chunk().unwrap_or(&[0; 8]));
                if let Some(code) = words::recall(word, len) {
                    record.tokens.push(Raw::new(at, code));
                    continue;
                }
                lines.word(&input.padded[..input.len], at, record)?
            };
            if let Some((result, len)) = found {
                *line_ends += u64::from((lf & ((1 << bit) - 1)).count_ones());
                return if lines.is_main() { Ok((result, at + len)) } else { Err(Miss::Declined) };
            }
        }
        if odd != 0 {
            return Err(Miss::Declined);
        }
        *line_ends += u64::from((lf & OWN).count_ones());
        last_open = (opens & OWN).checked_ilog2().map_or(last_open, |bit| base + bit as usize);
        in_comment = (comments >> (STRIDE - 1) & 1).wrapping_neg();
        in_word = in_words >> (STRIDE - 1) & 1;
        base += STRIDE;
    }
    Err(Miss::Short)
}
