//! Lichess's list of names, by Polyglot key.
//!
//! Each line of `names.tsv` has a key in hex, the ECO code, the name and the moves, and the lines
//! are in the order of their keys. The last three columns are those of lichess-org/chess-openings
//! (CC0). The moves are there for the test, which checks each key and prints the right one.

use std::sync::LazyLock;

use crate::Opening;

const TSV: &str = include_str!("names.tsv");

/// Keys are spread evenly, so this many of their first bits mostly leave none to compare.
const BUCKET_BITS: u32 = 15;

struct Table {
    keys: Vec<u64>,
    openings: Vec<Opening>,
    /// Where the keys of each bucket start, and at the end how many there are.
    starts: Vec<u16>,
}

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let (keys, openings): (Vec<_>, _) = rows().map(|(key, opening, _)| (key, opening)).unzip();
    let mut starts = Vec::new();
    for (place, &key) in (0..).zip(&keys) {
        starts.resize(bucket_of(key) + 1, place);
    }
    starts.resize((1 << BUCKET_BITS) + 1, keys.len() as u16);
    Table { keys, openings, starts }
});

fn bucket_of(key: u64) -> usize {
    (key >> (u64::BITS - BUCKET_BITS)) as usize
}

/// Each key, its opening, and the moves that lead there.
pub(super) fn rows() -> impl Iterator<Item = (u64, Opening, &'static str)> {
    TSV.lines().filter_map(|line| {
        let (key, rest) = line.split_once('\t')?;
        let (eco, rest) = rest.split_once('\t')?;
        let (name, moves) = rest.split_once('\t')?;
        Some((u64::from_str_radix(key, 16).ok()?, Opening { eco, name }, moves))
    })
}

/// The name of the position with this key.
#[inline]
pub(super) fn look_up(key: u64) -> Option<Opening> {
    let Table { keys, openings, starts } = &*TABLE;
    let bucket = bucket_of(key);
    let mut places = usize::from(starts[bucket])..usize::from(starts[bucket + 1]);
    places.find(|&place| keys[place] == key).map(|place| openings[place])
}

#[cfg(test)]
mod tests {
    use tabiya_pgn::Game;

    use super::*;
    use crate::key_of;

    #[test]
    fn each_key_is_that_of_its_moves() {
        assert_eq!(rows().count(), TSV.lines().count());
        assert!(TABLE.keys.is_sorted_by(|a, b| a < b));
        for (key, opening, moves) in rows() {
            let game: Game = format!("{moves} *").parse().unwrap();
            let right = key_of(&game.positions().last().unwrap().1);
            assert_eq!(key, right, "the key of {opening} is {right:016x}");
            assert_eq!(look_up(key), Some(opening));
        }
    }
}
