//! Finds where a regular game ends without reading its moves, for those who want only its tags.
//!
//! It declines whatever could hide the end of the game, or another game: brackets, `;`, `%`, bytes
//! beyond ASCII, and more signs of a result than the last word has.

use fearless_simd::prelude::*;
use shakmaty::Outcome;

use super::{
    block::{BLOCK, Block, before_first, bit, previous},
    input::{Input, Miss},
};

/// The game's length and result.
#[inline(always)]
pub(super) fn skim<S: Simd>(
    simd: S,
    input: &Input<'_>,
    start: usize,
) -> Result<(usize, Outcome), Miss> {
    let (mut base, mut signs, mut was_comment, mut was_oh) = (start, 0, 0, 0);
    let end = loop {
        let block = Block::load(simd, &input.padded[base..]);
        let (opens, closes) = (block.equal(b'{'), block.equal(b'}'));
        let comments = closes.wrapping_sub(opens).wrapping_sub(was_comment);
        let open_before = previous(comments, &mut was_comment);
        let unusual =
            block.is_within(b'%', b')') | block.is_within(b':', b';') | block.is_within(0x80, 0xff);
        let odd = (opens | unusual.to_bitmask()) & !comments | closes & comments;
        let after_oh = previous(block.equal(b'O'), &mut was_oh);
        let found = (block.is(b'-') | block.is(b'/') | block.is(b'*')).to_bitmask();

        let left = input.len - base;
        let stops = block.equal(b'[') & !comments | bit(left);
        let (own, len) = (before_first(stops), stops.trailing_zeros() as usize);
        signs += (found & !after_oh & !comments & own).count_ones();
        if odd & own != 0 {
            return Err(Miss::Declined);
        }
        match stops {
            0 => base += BLOCK,
            _ if len == left && !input.is_last => return Err(Miss::Short),
            _ if open_before & bit(len) != 0 => return Err(Miss::Declined),
            _ => break base + len,
        }
    };
    let moves = input.padded[start..end].strip_suffix(b"\n").ok_or(Miss::Declined)?;
    let word = moves.trim_ascii_end().rsplit(u8::is_ascii_whitespace).next().unwrap_or_default();
    let own_signs = if word == b"1/2-1/2" { 3 } else { 1 };
    let result = Outcome::from_ascii(word).ok().filter(|_| signs == own_signs);
    Ok((end, result.ok_or(Miss::Declined)?))
}
