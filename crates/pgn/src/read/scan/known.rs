//! The moves that were seen before. Games use a few thousand different ones.
//!
//! All readers share the table, so a new one starts warm and allocates nothing. An entry is written
//! once and holds its whole key, so threads do not contend and a hit is never wrong.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::moves::{self, LOOSE};

static KNOWN: [AtomicU64; 1 << INDEX_BITS] = [const { AtomicU64::new(0) }; 1 << INDEX_BITS];
const INDEX_BITS: u32 = 15;
/// The longest word that an entry has room for.
const LONGEST: u32 = 6;
/// Above every code. Keys have this bit, so an empty entry matches none.
const NO_CODE: u64 = 2 * LOOSE as u64;

/// A word's entry, and what that must be XORed with to give the word's code.
#[inline(always)]
fn slot(word: u64, len: u32) -> (&'static AtomicU64, u64) {
    /// Odd, so it mixes the word's 49 bits one to one, and moves them to the top.
    const MIXER: u64 = 0x1_3c6e_f372_fe95 << 15;
    let length_mark = 1u64 << (len % 8 * 8);
    let hash = (word & (length_mark - 1) | length_mark).wrapping_mul(MIXER);
    (&KNOWN[(hash >> (u64::BITS - INDEX_BITS)) as usize], hash << INDEX_BITS | NO_CODE)
}

/// The code of the first `len` bytes of `word`, or something larger than any code.
#[inline(always)]
pub(super) fn recall(word: u64, len: u32) -> u64 {
    let (entry, key) = slot(word, len);
    if len <= LONGEST { entry.load(Relaxed) ^ key } else { NO_CODE }
}

/// A move's code, from the table or else for it.
pub(super) fn learn(word: &str) -> Option<u32> {
    // What a digit or a sign starts depends on the bytes around it.
    if word.len() > LONGEST as usize || word.starts_with(|c| c < 'A') {
        return moves::parse(word);
    }
    let bytes = word.bytes().rev().fold(0, |bytes, byte| bytes << 8 | u64::from(byte));
    let (entry, key) = slot(bytes, word.len() as u32);
    let stored = entry.load(Relaxed);
    if stored ^ key < NO_CODE {
        return Some((stored ^ key) as u32);
    }
    let code = moves::parse(word)?;
    if stored == 0 {
        entry.store(key ^ u64::from(code), Relaxed);
    }
    Some(code)
}
