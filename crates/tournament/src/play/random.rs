//! Seeded choices. They must be the same in every release, since a match that is carried on has to
//! find the openings that it began with.

use rand_xoshiro::{
    SplitMix64,
    rand_core::{RngCore, SeedableRng},
};

pub(super) struct Random(SplitMix64);

impl Random {
    /// One of many unrelated sequences for a seed.
    pub(super) fn new(seed: u64, sequence: u64) -> Self {
        let from = |state: u64| Self(SplitMix64::from_seed(state.to_le_bytes()));
        from(from(seed).next() ^ from(!sequence).next())
    }

    pub(super) fn next(&mut self) -> u64 {
        self.0.next_u64()
    }

    pub(super) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, (self.next() % (last as u64 + 1)) as usize);
        }
    }
}

#[test]
fn the_numbers_never_change() {
    assert_eq!(Random::new(1, 2).next(), 0x4035_e1e6_48c0_1af8);
}
