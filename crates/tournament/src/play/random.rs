//! Seeded choices. They must be the same in every release, since a match that is carried on has to
//! find the openings that it began with.

/// The SplitMix64 generator.
pub(super) struct Random(u64);

impl Random {
    /// One of many unrelated sequences for a seed.
    pub(super) fn new(seed: u64, sequence: u64) -> Self {
        Self(Self(seed).next() ^ Self(!sequence).next())
    }

    pub(super) fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    pub(super) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, (self.next() % (last as u64 + 1)) as usize);
        }
    }
}
