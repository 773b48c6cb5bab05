//! Parts of the input that go by a game's place in it, and not by what the game holds.

use std::str::FromStr;

use crate::FilterError;

/// The chance that a game is drawn. It parses from `1%` or `0.01`.
///
/// The draw depends only on the seed and on the game's place in the input. So it is the same on
/// any machine and for any number of threads, and a larger sample holds a smaller one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample(f64);

impl Sample {
    /// `None` unless the chance is from 0 to 1.
    pub fn new(chance: f64) -> Option<Sample> {
        (0.0..=1.0).contains(&chance).then_some(Sample(chance))
    }

    pub(crate) fn is_small(self) -> bool {
        self.0 < 0.5
    }

    pub(crate) fn holds(self, index: u64, seed: u64) -> bool {
        const BITS: u32 = f64::MANTISSA_DIGITS;
        let random = split_mix(split_mix(seed, 0), index) >> (u64::BITS - BITS);
        (random as f64) < self.0 * (1_u64 << BITS) as f64
    }
}

/// The `index`th number of the generator SplitMix64, which needs none of those before it. Users
/// repeat a sample by its seed, so this must never change.
fn split_mix(seed: u64, index: u64) -> u64 {
    let state = seed.wrapping_add(index.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let mixed = (state ^ state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}

impl FromStr for Sample {
    type Err = FilterError;

    fn from_str(text: &str) -> Result<Sample, FilterError> {
        let chance = match text.trim().strip_suffix('%') {
            Some(percent) => percent.trim().parse().ok().map(|percent: f64| percent / 100.0),
            // A bare `1` could mean one game, one percent or all.
            None => text.trim().parse().ok().filter(|&chance| chance < 1.0 || text.contains('.')),
        };
        chance
            .and_then(Sample::new)
            .ok_or_else(|| FilterError::new("write a share such as 1% or 0.01, up to 100%"))
    }
}

/// Every Nth game of the input, from the Kth. It parses from `K/N`.
///
/// The N shards of any input are disjoint and add up to all of it, bad games included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    number: u64,
    count: u64,
}

impl Shard {
    /// `None` unless `number` is from 1 to `count`.
    pub fn new(number: u64, count: u64) -> Option<Shard> {
        (1..=count).contains(&number).then_some(Shard { number, count })
    }

    /// `index` counts from 0.
    pub(crate) fn holds(self, index: u64) -> bool {
        index % self.count == self.number - 1
    }
}

impl FromStr for Shard {
    type Err = FilterError;

    fn from_str(text: &str) -> Result<Shard, FilterError> {
        let number = |text: &str| text.trim().parse().ok();
        text.split_once('/')
            .and_then(|(first, second)| Shard::new(number(first)?, number(second)?))
            .ok_or_else(|| FilterError::new("write K/N with K from 1 to N, as in 1/4"))
    }
}
