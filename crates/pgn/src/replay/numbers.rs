//! Checks move numbers. They are no tokens: a move looks back at the text before it.
//!
//! A wrong number is the only sign that a pair of moves is missing.

use shakmaty::Color;

use crate::{Record, WarningKind, token::Item, warning::Repairs};

/// This bit is set in every digit, and in no space, dot or round bracket.
const DIGIT_BIT: u8 = 0x10;

/// A number as four bytes of text, with its last digit lowest.
#[derive(Clone, Copy)]
struct Digits {
    text: u32,
    /// The bits to compare: the digits, and enough of the byte before to see that it is no digit.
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
        table[number].mask |= (DIGIT_BIT as u32) << shift;
        number += 1;
    }
    table
};

/// Whether the move at `at` plainly has this number or none. If not, ask [`check`].
///
/// It takes the eight bytes before the move as one integer, the nearest byte lowest. In
/// `} 12... Nf6` the lowest byte with [`DIGIT_BIT`] is the `2`, and a dot follows it, so the digits
/// are compared. In `Nf3 Nf6` that byte is the `3`, and no dot follows, so there is no number.
#[inline(always)]
pub(super) fn looks_right(text: &[u8], at: usize, number: u32) -> bool {
    const DIGIT_BITS: u64 = u64::from_be_bytes([DIGIT_BIT; 8]);
    /// Ends the search after the longest usual gap, the four bytes of `... `.
    const FARTHEST: u64 = (DIGIT_BIT as u64) << 32;
    let Some(before) = text.get(at.wrapping_sub(8)..at) else { return false };
    let before = before.try_into().map_or(0, u64::from_be_bytes);
    let gap_bits = (before & DIGIT_BITS | FARTHEST).trailing_zeros() - DIGIT_BIT.trailing_zeros();
    let has_dot = (before << 8 >> gap_bits) as u8 == b'.';
    let digits = DIGITS.get(number as usize).unwrap_or(&DIGITS[0]);
    !has_dot | ((before >> gap_bits) as u32 & digits.mask == digits.text)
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

/// Warns if another number stands with its dots right before the move, and says whether it did.
#[cold]
pub(super) fn check(record: &Record, at: usize, number: u32, repairs: &mut Repairs) -> bool {
    let to_digits = record.text[..at].trim_end_matches([' ', '.', '\n', '\r']);
    let head = to_digits.trim_end_matches(|c: char| c.is_ascii_digit());
    let (start, end) = (head.len(), to_digits.len());

    // Digits also end a move, a NAG or a comment that runs to the end of its line.
    let token =
        record.tokens[..record.tokens.partition_point(|raw| raw.at as usize <= start)].last();
    let escape = record.escapes.get(record.escapes.partition_point(|line| line.end <= start));
    let is_wrong = start < end
        && record.text[end..].starts_with('.')
        && record.text[start..end].parse() != Ok(number)
        && !head.ends_with(|c: char| c.is_ascii_alphabetic() || "$-/".contains(c))
        && !matches!(token.map(|raw| raw.item()), Some(Item::Comment(text)) if text.contains(&start))
        && escape.is_none_or(|line| !line.contains(&start));
    if is_wrong {
        repairs.add(WarningKind::MoveNumber, start..end);
    }
    is_wrong
}
