//! The FNV-1a hashes that files store. They never change, as std's hashers may.

/// 32 bits, for the parts of a reviewed game.
#[derive(Clone, Copy)]
pub(crate) struct Fnv32(pub(crate) u32);

impl Fnv32 {
    /// The hash of no text.
    pub(crate) const EMPTY: Fnv32 = Fnv32(0x811c_9dc5);
    const PRIME: u128 = 0x0100_0193;

    /// The hash of the text so far, and then this.
    pub(crate) fn then(self, text: &str) -> Fnv32 {
        // The low bits of a product depend only on the low bits of its factors.
        Fnv32(fnv1a(self.0.into(), Fnv32::PRIME, text.as_bytes()) as u32)
    }
}

/// 128 bits, for whole games.
#[cfg(feature = "batch")]
pub(crate) fn hash<'a>(bytes: impl IntoIterator<Item = &'a u8>) -> u128 {
    const EMPTY: u128 = 0x6c62_272e_07bb_0142_62b8_2175_6295_c58d;
    const PRIME: u128 = (1 << 88) + 0x13b;
    fnv1a(EMPTY, PRIME, bytes)
}

fn fnv1a<'a>(start: u128, prime: u128, bytes: impl IntoIterator<Item = &'a u8>) -> u128 {
    bytes.into_iter().fold(start, |hash, &byte| (hash ^ u128::from(byte)).wrapping_mul(prime))
}
