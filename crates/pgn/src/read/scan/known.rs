//! The moves that were seen before. Games in standard notation use a few thousand.
//!
//! All readers share the table, so a new one starts warm and allocates nothing. An entry holds its
//! whole key in one word, so a hit is never wrong, whatever other threads write.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{
    moves::{self, LOOSE},
    shapes,
};

static KNOWN: [AtomicU64; 1 << 15] = [const { AtomicU64::new(0) }; 1 << 15];
/// The longest word that an entry has room for.
const LONGEST: u32 = 6;
/// Above every code. Keys have this bit, so an empty entry matches none.
const NO_CODE: u64 = 2 * LOOSE as u64;

/// A word's entry, and its key. `word` starts in its lowest byte, and may go on after `len` bytes.
///
/// A word of six bytes and its code need more than an entry's 64 bits, so the index stores a part of
/// the word:
///
/// 1. The word is mixed into a hash of 48 bits, one to one, so that the hash can stand for it.
/// 2. The low bits of the hash choose the entry, and so need not be stored.
/// 3. The entry holds the key XOR the code, with the code lying over those low bits.
///
/// XORing an entry with the same key leaves just the code. Any other key that leads to that entry
/// differs in a higher bit, and leaves at least [`NO_CODE`].
#[inline(always)]
fn slot(word: u64, len: u32) -> (&'static AtomicU64, u64) {
    /// Odd, so it mixes one to one. It ends in the byte 1, which makes neighbours of words that differ
    /// in their last byte, such as `Nf3` and `Nf6`: most moves then need only 16 KiB of the cache.
    const MIXER: u64 = 0xc238_0208_a901;
    const HASH_BITS: u32 = 8 * LONGEST;
    let bits_after_word = u64::BITS.wrapping_sub(len.wrapping_mul(8));
    let word_at_top = word.wrapping_shl(bits_after_word);
    // A product's best mixed bytes are its highest, and the index takes the lowest.
    let hash = word_at_top.wrapping_mul(MIXER).swap_bytes();
    let key = hash << (u64::BITS - HASH_BITS) | NO_CODE;
    (&KNOWN[hash as usize % KNOWN.len()], key)
}

/// The code of the first `len` bytes of `word`, if they are known.
#[inline(always)]
pub(super) fn recall(word: u64, len: u32) -> Option<u32> {
    let (entry, key) = slot(word, len);
    let code = entry.load(Relaxed) ^ key;
    (code < NO_CODE && len <= LONGEST).then_some(code as u32)
}

/// A move's code, from the tables or else for them.
pub(super) fn learn(word: &str, by_shape: bool) -> Option<u32> {
    // What a digit or a sign starts depends on the bytes around it.
    if word.len() > shapes::LONGEST as usize || word.starts_with(|c| c < 'A') {
        return moves::parse(word);
    }
    let bytes = word.bytes().rev().fold(0, |bytes, byte| bytes << 8 | u64::from(byte));
    let len = word.len() as u32;
    if by_shape || len > LONGEST {
        return shapes::learn(word, bytes);
    }
    recall(bytes, len).or_else(|| {
        let (code, (entry, key)) = (moves::parse(word)?, slot(bytes, len));
        entry.store(key ^ u64::from(code), Relaxed);
        Some(code)
    })
}
