//! 64 bytes at once. Each question gives a mask, whose lowest bit is the first byte's answer.

use fearless_simd::{mask8x64, prelude::*, u8x64};

pub(super) const BLOCK: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Block<S: Simd>(pub(super) u8x64<S>);

impl<S: Simd> Block<S> {
    #[inline(always)]
    pub(super) fn load(simd: S, bytes: &[u8]) -> Block<S> {
        Block(u8x64::from_slice(simd, &bytes[..BLOCK]))
    }

    // These two leave the answer in a vector. Taking a mask out of that costs more than the
    // comparison, so answers are best joined first.

    #[inline(always)]
    pub(super) fn is(self, byte: u8) -> mask8x64<S> {
        self.0.simd_eq(byte)
    }

    #[inline(always)]
    pub(super) fn is_within(self, low: u8, high: u8) -> mask8x64<S> {
        (self.0 - low).simd_le(high - low)
    }

    #[inline(always)]
    pub(super) fn equal(self, byte: u8) -> u64 {
        self.is(byte).to_bitmask()
    }
}

/// The bits below the lowest one that is set, or all if none is.
#[inline(always)]
pub(super) fn before_first(mask: u64) -> u64 {
    mask.wrapping_sub(1) & !mask
}

/// The bit of a block's byte at `index`, or none if that lies past the block.
#[inline(always)]
pub(super) fn bit(index: usize) -> u64 {
    if index < BLOCK { 1 << index } else { 0 }
}

/// A mask moved on by one byte, so that each bit tells of the byte before. `carry` brings the last
/// bit of the block before, and takes this one's.
#[inline(always)]
pub(super) fn previous(mask: u64, carry: &mut u64) -> u64 {
    mask << 1 | std::mem::replace(carry, mask >> (BLOCK - 1))
}
