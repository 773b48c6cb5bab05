//! Checks move numbers. They are no tokens: a move looks back at the text before it.
//!
//! A wrong number is the only sign that a pair of moves is missing.

use crate::{Record, WarningKind, token::Item, warning::Repairs};

/// The digits of each number with the last one lowest, and a mask for them and the byte before.
static DIGITS: [(u32, u32); 1000] = {
    let mut table = [(0, 0); 1000];
    let mut number = 1;
    while number < 1000 {
        let (mut rest, mut shift) = (number as u32, 0);
        while rest > 0 {
            table[number].0 |= (b'0' as u32 + rest % 10) << shift;
            table[number].1 |= 0xff << shift;
            (rest, shift) = (rest / 10, shift + 8);
        }
        // This bit is set in every digit, and in no space or bracket.
        table[number].1 |= 0x10 << shift;
        number += 1;
    }
    table
};

/// Whether the move at `at` plainly has this number or none. If not, ask [`check`].
#[inline(always)]
pub(super) fn looks_right(text: &[u8], at: usize, number: u32) -> bool {
    let Some(before) = text.get(at.wrapping_sub(8)..at) else { return false };
    let before = before.try_into().map_or(0, u64::from_be_bytes);
    // That bit is also set in `}` and `?`, which stand as near to a move without a number.
    let gap = (before & 0x1010_1010_1010_1010 | 1 << 36).trailing_zeros() - 4;
    let has_dot = (before << 8 >> gap) as u8 == b'.';
    let &(digits, mask) = DIGITS.get(number as usize).unwrap_or(&(1, 0));
    !has_dot | ((before >> gap) as u32 & mask == digits)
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
