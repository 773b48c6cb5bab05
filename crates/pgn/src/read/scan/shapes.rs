//! The shapes of the moves that were seen before, for notations that have too many different words
//! for the table in `known`. It is shared in the same way, and a little slower.
//!
//! A shape is a move with `a1` for its target square, so `Ng1-f3` and `Ng1-h3` are both `Ng1-a1`.

use std::{
    hint::select_unpredictable,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use super::moves::{self, LOOSE};
use crate::MoveToken;

static KNOWN: [AtomicU64; 1 << INDEX_BITS] = [const { AtomicU64::new(0) }; 1 << INDEX_BITS];
const INDEX_BITS: u32 = 15;
/// The longest word that an entry has room for.
pub(super) const LONGEST: u32 = 7;
/// The target square, which is the low bits of a code and is not stored.
const SQUARE_BITS: u32 = 6;
/// Above every stored code. Keys have this bit, so an empty entry matches none.
const NO_CODE: u64 = (2 * LOOSE as u64) >> SQUARE_BITS;

struct Shape {
    entry: &'static AtomicU64,
    /// What the entry must be XORed with to give the shape's code.
    key: u64,
    target: u32,
}

/// `word` starts in its lowest byte, and may go on after `len` bytes. For `Ng1-f3+`:
///
/// 1. The target square is the last two bytes, but for a check mark: `f3`.
/// 2. Its distance from `a1` is five files and two ranks. Taking that away leaves `Ng1-a1+`.
/// 3. That is hashed, and split into an index and a key as in `known`.
#[inline(always)]
fn shape(word: u64, len: u32) -> Shape {
    /// Odd, so it mixes a shape's 57 bits one to one, and moves them to the top.
    const MIXER: u64 = 0x13c_6ef3_72fe_94f9 << 7;
    let end = len % 8 * 8;
    let at = square_bit(word, end);
    let steps = steps_from_a1(word.wrapping_shr(at) as u16);
    // A bit after the last byte keeps words of different lengths apart.
    let length_mark = 1u64 << end;
    let alone = word & (length_mark - 1) | length_mark;
    let hash = alone.wrapping_sub(u64::from(steps).wrapping_shl(at)).wrapping_mul(MIXER);
    // A square's number has the file in its low three bits, and the rank in the next three.
    let target = (steps | steps >> (8 - 3)) % 64;
    let entry = &KNOWN[(hash >> (u64::BITS - INDEX_BITS)) as usize];
    Shape { entry, key: hash << INDEX_BITS | NO_CODE, target }
}

/// The bit at which the target square starts, in a word that ends at the bit `end`.
#[inline(always)]
fn square_bit(word: u64, end: u32) -> u32 {
    let last_byte = word.rotate_right(end.wrapping_sub(8)) as u8;
    // `+` and `#` come before all digits and letters.
    let has_mark = last_byte < b'0';
    end.wrapping_sub(8 * (2 + u32::from(has_mark)))
}

/// The files in the low byte and the ranks in the high one, or 0 if the two bytes are no square.
#[inline(always)]
fn steps_from_a1(bytes: u16) -> u32 {
    const A1: u16 = u16::from_le_bytes(*b"a1");
    const H8: u16 = u16::from_le_bytes(*b"h8");
    let steps = bytes.wrapping_sub(A1);
    u32::from(select_unpredictable(steps & !(H8 - A1) == 0, steps, 0))
}

/// The code of the first `len` bytes of `word`, if their shape is known.
#[inline(always)]
pub(super) fn recall(word: u64, len: u32) -> Option<u32> {
    let Shape { entry, key, target } = shape(word, len);
    let code = entry.load(Relaxed) ^ key;
    (code < NO_CODE && len <= LONGEST).then_some((code as u32) << SQUARE_BITS | target)
}

/// A move's code, from the table or else for it. `bytes` is the word again.
pub(super) fn learn(word: &str, bytes: u64) -> Option<u32> {
    recall(bytes, word.len() as u32).or_else(|| {
        let (code, shape) = (moves::parse(word)?, shape(bytes, word.len() as u32));
        // A promotion has its square elsewhere, and its letter may be of another language. What
        // `bc4` is depends on its square.
        let is_promotion = MoveToken::from_bits(code & !LOOSE).promotion().is_some();
        let is_small_b =
            code & LOOSE != 0 && word.starts_with('b') && !word[1..].starts_with(char::is_numeric);
        if code % 64 == shape.target && !is_promotion && !is_small_b {
            shape.entry.store(shape.key ^ u64::from(code >> SQUARE_BITS), Relaxed);
        }
        Some(code)
    })
}
