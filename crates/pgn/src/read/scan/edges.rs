//! Turns the scanner's bit masks into lists of offsets.

use fearless_simd::{mask8x64, prelude::*, u8x64, u32x8};

/// Aligned, so that no row straddles two cache lines.
#[repr(align(32))]
struct Rows([[u32; 8]; 256]);

/// Where each byte has its bits, for processors that cannot compress a vector.
static PLACES: Rows = {
    let (mut rows, mut index) = ([[0; 8]; 256], 0usize);
    while index < 256 * 8 {
        // A clear bit is overwritten by the next set one, or lies past the byte's count.
        let (byte, bit) = (index / 8, index % 8);
        rows[byte][(byte % (1 << bit)).count_ones() as usize] = bit as u32;
        index += 1;
    }
    Rows(rows)
};

/// Writes where the bits are to `edges[count..]`, and gives their number.
#[inline(always)]
pub(super) fn list<S: Simd>(
    simd: S,
    bits: u64,
    base: usize,
    edges: &mut Vec<u32>,
    count: usize,
) -> usize {
    let (len, base) = (bits.count_ones() as usize, base as u32);
    if edges.len() < count + 72 {
        edges.resize(2 * count + 72, 0);
    }
    // More is written than is needed, to spare a branch on how much that is.
    let out = &mut edges[count..count + 72];
    if S::u8s::LEN == 64 {
        let places = u8x64::from_fn(simd, |place| place as u8);
        let (low, high) =
            simd.widen_u8x64(simd.compress_u8x64(places, mask8x64::from_bitmask(simd, bits)));
        let (first, second) = simd.widen_u16x32(low);
        (first + base).store_slice(&mut out[..16]);
        if len > 16 {
            let (third, fourth) = simd.widen_u16x32(high);
            (second + base).store_slice(&mut out[16..32]);
            if len > 32 {
                (third + base).store_slice(&mut out[32..48]);
                (fourth + base).store_slice(&mut out[48..64]);
            }
        }
    } else {
        let (mut at, mut base) = (0, u32x8::splat(simd, base));
        for byte in bits.to_le_bytes() {
            let places = u32x8::from_slice(simd, &PLACES.0[usize::from(byte)]);
            (places + base).store_slice(&mut out[at..at + 8]);
            (at, base) = (at + byte.count_ones() as usize, base + 8);
        }
    }
    len
}

/// The same, faster where there are seldom more than a move and the ends of two comments.
#[inline(always)]
pub(super) fn list_few<S: Simd>(
    simd: S,
    mut bits: u64,
    base: usize,
    edges: &mut Vec<u32>,
    count: usize,
) -> usize {
    const FEW: usize = 4;
    let len = bits.count_ones() as usize;
    let Some(out) = edges.get_mut(count..count + FEW).filter(|_| len <= FEW) else {
        return list(simd, bits, base, edges, count);
    };
    for edge in out {
        *edge = base as u32 + bits.trailing_zeros();
        bits &= bits.wrapping_sub(1);
    }
    len
}
