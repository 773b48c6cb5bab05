//! Checks move numbers. They are no tokens, so they are found by looking back from those.
//!
//! A wrong number is the only sign that a pair of moves is missing, or that digits were meant as
//! something else. The scanner counts a game's numbers, and the replay counts the moves that plainly
//! have the right one. Only if the counts differ is each number looked at.

use std::ops::Range;

use shakmaty::Color;

use crate::{Record, WarningKind, token::Item, values::result::DASHES, warning::Repairs};

/// This bit is set in every digit, and in no space, dot or round bracket.
const DIGIT_BIT: u8 = 0x10;
/// One of these is set in every digit and letter.
const WORD_BITS: u8 = 0x50;

/// A number as four bytes of text, with its last digit lowest.
#[derive(Clone, Copy)]
struct Digits {
    text: u32,
    /// The bits to compare: the digits, and enough of the byte before to see that they start a word.
    mask: u32,
}

/// Entry 0 matches nothing.
static DIGITS: [Digits; 1000] = {
    let mut table = [Digits { text: 0, mask: 0 }; 1000];
    table[0].text = 1;
    let mut number = 1;
    while number < 1000 {
        let mut rest = number as u32;
        let mut shift = 0;
        while rest > 0 {
            table[number].text |= (b'0' as u32 + rest % 10) << shift;
            table[number].mask |= 0xff << shift;
            rest /= 10;
            shift += 8;
        }
        table[number].mask |= (WORD_BITS as u32) << shift;
        number += 1;
    }
    table
};

/// Whether this number plainly stands before the move at `at`.
///
/// It takes the eight bytes before the move as one integer, the nearest byte lowest. In
/// `} 12... Nf6` the lowest byte with [`DIGIT_BIT`] is the `2`, and from there it reads ` 12`. In
/// `Nf3 Nf6` it reads `f3`, which is no number.
#[inline(always)]
pub(super) fn precedes(text: &[u8], at: usize, number: u32) -> bool {
    const DIGIT_BITS: u64 = u64::from_be_bytes([DIGIT_BIT; 8]);
    /// Ends the search after the longest usual gap, the four bytes of `... `.
    const FARTHEST: u64 = (DIGIT_BIT as u64) << 32;
    let before = match text.get(at.wrapping_sub(8)..at) {
        Some(bytes) => bytes.try_into().map_or(0, u64::from_be_bytes),
        None => at_the_start(&text[..at]),
    };
    let gap_bits = (before & DIGIT_BITS | FARTHEST).trailing_zeros() - DIGIT_BIT.trailing_zeros();
    let digits = DIGITS.get(number as usize).unwrap_or(&DIGITS[0]);
    (before >> gap_bits) as u32 & digits.mask == digits.text
}

#[cold]
fn at_the_start(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |all, &byte| all << 8 | u64::from(byte))
}

/// If the move at `at` is the game's first, whose move its dots say it is: `1.` or `1...`.
pub(super) fn first_move_numbered_for(record: &Record, at: u32) -> Option<Color> {
    let mut moves = record.tokens.iter().filter(|raw| matches!(raw.item(), Item::Move(_)));
    moves.next().filter(|first| first.at == at)?;
    let before = &record.text[..at as usize];
    let to_digits = before.trim_end_matches(|c: char| c.is_whitespace() || ".…".contains(c));
    let gap = &before[to_digits.len()..];
    let dots = gap.matches('.').count() + 3 * gap.matches('…').count();
    let is_numbered = dots > 0 && to_digits.ends_with(|c: char| c.is_ascii_digit());
    is_numbered.then(|| Color::from_white(dots == 1))
}

/// Warns of the first number that is not that of its line's next move. `ply` is twice the first
/// move's number, and one more if it is Black's.
#[inline(never)]
pub(super) fn check(record: &Record, mut ply: u64, repairs: &mut Repairs) {
    let mut outer = Vec::new();
    // No number starts before this: the digits there are a token's own.
    let mut floor = 0;
    for raw in &record.tokens {
        let item = raw.item();
        let is_comment = matches!(item, Item::Comment(_));
        let at = (raw.at as usize).saturating_sub(usize::from(is_comment));
        if at > record.moves_end {
            break;
        }
        if let Some(span) = wrong_number(record, floor..at, ply / 2) {
            return repairs.add(WarningKind::MoveNumber, span);
        }
        floor = at + 1;
        match item {
            Item::Move(_) => ply += 1,
            Item::Open => {
                outer.push(ply);
                ply = ply.saturating_sub(1);
            }
            Item::Close => ply = outer.pop().unwrap_or(ply),
            Item::Comment(text) => floor = text.end,
            Item::Nag(_) => {}
        }
    }
    if let Some(span) = wrong_number(record, floor..record.moves_end, ply / 2) {
        repairs.add(WarningKind::MoveNumber, span);
    }
}

/// The first of the numbers at the end of `gap` that is not this one.
#[inline(always)]
fn wrong_number(record: &Record, mut gap: Range<usize>, number: u64) -> Option<Range<usize>> {
    let text = record.text.as_str();
    let is_space = |c: char| c <= ' ' || c == '.' || !c.is_ascii() && is_wide_space(c);
    let mut wrong = None;
    loop {
        let end = gap.start + text.get(gap.clone())?.trim_end_matches(is_space).len();
        let escape = record.escapes.get(record.escapes.partition_point(|line| line.end < end));
        if let Some(line) = escape.filter(|line| line.start <= end && line.start > gap.start) {
            gap.end = line.start - 1;
            continue;
        }
        let head = text[..end].trim_end_matches(|c: char| c.is_ascii_digit());
        let start = head.len();
        // Digits also end a move, a NAG or a result.
        let is_word_part =
            |c: char| c.is_ascii_alphabetic() || "$/:".contains(c) || DASHES.contains(&c);
        if start == end || start < gap.start || head.ends_with(is_word_part) {
            return wrong;
        }
        if text[start..end].parse() != Ok(number) {
            wrong = Some(start..end);
        }
        gap.end = start;
    }
}

fn is_wide_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '…' | '\u{200b}' | '\u{feff}')
}
