//! The fast path for regular games: it accepts one or declines, and never repairs or reports.
//!
//! Each 64 bytes become bit masks, from which comes a list of where the words and comments start
//! and end. Making the list has no branch that depends on the text, and neither has reading it,
//! but for the regular turns of moves and comments. That is where the speed comes from.

mod edges;
mod words;

use fearless_simd::{Level, dispatch, i8x64, prelude::*, u8x32, u8x64};
use shakmaty::Outcome;

use self::edges::list;
use crate::{Location, Record, tags::TagSpan};

/// How many bytes must be readable after the input, whatever they hold.
pub(super) const PADDING: usize = 128;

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

/// What a pass over the movetext found.
struct Pass {
    /// Where the next game starts.
    end: usize,
    line_ends: u64,
    /// How many edges it listed; or when it skims, how many signs of a result it saw.
    count: usize,
}

/// Fills a cleared record from the first game, and gives that game's length.
pub(super) fn scan(
    level: Level,
    input: &Input<'_>,
    want: Want,
    edges: &mut Vec<u32>,
    record: &mut Record,
) -> Result<usize, Miss> {
    dispatch!(level, simd => scan_with(simd, input, want, edges, record))
}

#[inline(always)]
fn scan_with<S: Simd>(
    simd: S,
    input: &Input<'_>,
    want: Want,
    edges: &mut Vec<u32>,
    record: &mut Record,
) -> Result<usize, Miss> {
    let start = tags(simd, input, edges, &mut record.tags)?;
    let Pass { end, line_ends, count } = match want {
        Want::All if input.padded[start - 2] != b'\r' => {
            movetext::<S, false, false>(simd, input, start, edges)?
        }
        Want::All => movetext::<S, false, true>(simd, input, start, edges)?,
        Want::Tags => movetext::<S, true, true>(simd, input, start, edges)?,
    };
    let game = &input.padded[..end];
    let (result, signs) = result(game).ok_or(Miss::Declined)?;
    match want {
        // The last two edges are the result's.
        Want::All => {
            let edges = &edges[..count.checked_sub(2).ok_or(Miss::Declined)?];
            words::read(input.padded, edges, input.max_depth, record).ok_or(Miss::Declined)?;
        }
        Want::Tags if count == signs => {}
        Want::Tags => return Err(Miss::Declined),
    }
    record.text.push_str(simdutf8::basic::from_utf8(game).map_err(|_| Miss::Declined)?);
    record.len = end;
    record.terminator = Some(result);
    let line = 1 + record.tags.len() as u64 + line_ends;
    record.extent = Location { line, ..Location::at_offset(end as u64) };
    record.scanned = true;
    Ok(end)
}

/// The result that ends a game's last line, and how many of `-`, `/` and `*` it has.
#[inline(always)]
fn result(game: &[u8]) -> Option<(Outcome, usize)> {
    let is_space = |byte: &u8| matches!(byte, b' ' | b'\n' | b'\r');
    let end = game.strip_suffix(b"\n")?.iter().rposition(|byte| !is_space(byte))? + 1;
    let word = game[..end].rsplit(is_space).next()?;
    Some((Outcome::from_ascii(word).ok()?, if word.len() > 3 { 3 } else { 1 }))
}

#[derive(Clone, Copy)]
struct Block<S: Simd>(u8x64<S>);

impl<S: Simd> Block<S> {
    #[inline(always)]
    fn equal(self, byte: u8) -> u64 {
        self.0.simd_eq(byte).to_bitmask()
    }

    /// Also true for `|`, `~` and DEL, which saves a comparison.
    #[inline(always)]
    fn may_have_brace_or_cr(self) -> bool {
        let signed: i8x64<S> = self.0.bitcast();
        (signed.simd_gt(b'z' as i8) | self.0.simd_eq(b'\r')).any_true()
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
    ends: &mut Vec<u32>,
    tags: &mut Vec<TagSpan>,
) -> Result<usize, Miss> {
    let bytes = input.padded;
    // First the line ends, so that no line has to wait for the one before.
    let (mut base, mut count, mut was_lf, mut quotes, mut crs) = (0, 0, 1, 0, 0);
    let end = loop {
        if base >= input.len {
            return Err(Miss::Short);
        }
        let block = Block(u8x64::from_slice(simd, &bytes[base..base + 64]));
        let lf = block.equal(b'\n');
        let others = (lf << 1 | was_lf) & !block.equal(b'[');
        let own = others.wrapping_sub(1) & !others;
        count += list::<S, false>(simd, lf & own, base, ends, count);
        // A backslash counts as one quote too many.
        quotes += ((block.equal(b'"') | block.equal(b'\\')) & own).count_ones() as usize;
        crs += (block.equal(b'\r') & own).count_ones() as usize;
        if others != 0 {
            break base + others.trailing_zeros() as usize;
        }
        (base, was_lf) = (base + 64, lf >> 63);
    };
    if end >= input.len {
        return Err(Miss::Short);
    }
    // The lines end all in LF or all in CRLF, and have just the quotes that are checked below.
    if count == 0 || quotes != 2 * count || crs != 0 && crs != count {
        return Err(Miss::Declined);
    }
    let (tail, mut line, mut has_event) = (if crs == 0 { 2 } else { 3 }, 0, false);
    for &lf in &ends[..count] {
        let head = u8x32::from_slice(simd, &bytes[line..line + 32]);
        let letters = ((head | 0x20) - b'a').simd_le(25) | (head - b'0').simd_le(9);
        let name = line + 1..line + 1 + (!letters.to_bitmask() >> 1).trailing_zeros() as usize;
        let value = name.end + 2..(lf as usize).saturating_sub(tail);
        let is = |at: usize, pair: &[u8; 2]| bytes[at..at + 2] == *pair;
        if name.is_empty()
            || value.start > value.end
            || !is(name.end, b" \"")
            || !is(value.end, b"\"]")
            || crs != 0 && bytes[value.end + 2] != b'\r'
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

/// Runs up to the next `[` outside a comment, and lists the edges of all but the move numbers.
/// A comment's edges are its braces. `SKIM` lists nothing, and declines whatever could hide the
/// end of the game. Without `CRLF`, any CR declines it.
#[inline(always)]
fn movetext<S: Simd, const SKIM: bool, const CRLF: bool>(
    simd: S,
    input: &Input<'_>,
    start: usize,
    edges: &mut Vec<u32>,
) -> Result<Pass, Miss> {
    let (mut count, mut line_ends) = (0, 0);
    // The last bit of these masks in the block before.
    let (mut was_comment, mut was_text, mut was_number, mut was_kept, mut was_cr) = (0, 0, 0, 0, 0);
    let (mut base, mut blocks) = (start, input.padded[start..].as_chunks::<64>().0.iter());
    while let Some(bytes) = blocks.next() {
        let mut block = Block(u8x64::from_slice(simd, bytes));
        let (mut opens, mut closes) = (block.equal(b'{'), block.equal(b'}'));
        // In the middle of a long comment, there are only lines to count. This is one test and
        // not several, because whether a block starts in a short comment cannot be predicted.
        if opens | closes | block.equal(b'\r') | was_cr | (was_comment ^ 1) == 0 {
            while base + 64 <= input.len {
                line_ends += u64::from(block.equal(b'\n').count_ones());
                base += 64;
                block = Block(u8x64::from_slice(simd, blocks.next().ok_or(Miss::Short)?));
                if block.may_have_brace_or_cr() {
                    break;
                }
            }
            (opens, closes) = (block.equal(b'{'), block.equal(b'}'));
        }
        let (lf, cr) = (block.equal(b'\n'), block.equal(b'\r'));
        // The borrow runs from each `{` up to its `}`.
        let comments = closes.wrapping_sub(opens).wrapping_sub(was_comment);
        let words = !(block.equal(b' ')
            | block.equal(b'.')
            | lf
            | if CRLF { cr } else { 0 }
            | comments
            | closes);
        // A brace on the wrong side of a comment, or a lone CR.
        let mut odd = opens & !comments
            | closes & comments
            | if CRLF { (cr << 1 | was_cr) & !lf } else { cr };
        let open_before = comments << 1 | was_comment;
        (was_comment, was_cr) = (comments >> 63, if CRLF { cr >> 63 } else { 0 });

        let mut found = if SKIM {
            let (stars, others) =
                (block.equal(b'*'), block.within(b'%', b')') | block.within(b':', b';'));
            odd |= words & (others | block.within(0x80, 0xff));
            let castling =
                block.equal(b'O') << 1 | std::mem::replace(&mut was_text, block.equal(b'O') >> 63);
            words & (block.equal(b'-') & !castling | block.equal(b'/') | stars)
        } else {
            // The carry runs through the digits that start a word.
            let digits = words & block.within(b'0', b'9');
            let firsts = digits & !(words << 1 | was_text);
            let numbers = digits & !digits.wrapping_add(firsts).wrapping_add(was_number);
            // A dot must follow them, or the rest of a result.
            odd |= (numbers << 1 | was_number) & !numbers & !block.within(b'-', b'/');
            let kept = words & !numbers | comments;
            let edges = kept ^ (kept << 1 | was_kept);
            (was_text, was_number, was_kept) = (words >> 63, numbers >> 63, kept >> 63);
            edges
        };

        let (mut next, left) = (words & block.equal(b'['), input.len - base);
        if next | odd == 0 && left >= 64 {
            count += list::<S, SKIM>(simd, found, base, edges, count);
            line_ends += u64::from(lf.count_ones());
            base += 64;
            continue;
        }
        next |= 1u64.checked_shl(left.min(64) as u32).unwrap_or(0);
        let (own, len) = (next.wrapping_sub(1) & !next, next.trailing_zeros() as usize);
        if odd & own != 0 {
            return Err(Miss::Declined);
        }
        if len == left && !input.is_last {
            return Err(Miss::Short);
        }
        found &= own;
        count += list::<S, SKIM>(simd, found, base, edges, count);
        let line_ends = line_ends + u64::from((lf & own).count_ones());
        let unclosed = open_before >> len & 1 == 1;
        return if unclosed {
            Err(Miss::Declined)
        } else {
            Ok(Pass { end: base + len, line_ends, count })
        };
    }
    Err(Miss::Short)
}
