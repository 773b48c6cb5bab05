//! Which FIDE IDs are a player's.
//!
//! Any game of the input can be the one that ties an ID to a full name, so this reads the tags of
//! all. That happens once, when the first game with an ID is met: a file without IDs pays nothing.

use std::{
    collections::{BTreeSet, HashSet},
    num::NonZeroUsize,
    sync::OnceLock,
};

use tabiya_pgn::{Inputs, shakmaty::Color};

use super::{Person, Player, name::Fit};

#[derive(Debug)]
pub(super) struct FideIds {
    inputs: Inputs,
    ids: OnceLock<BTreeSet<u64>>,
}

impl FideIds {
    /// `None` if the inputs can be read only once.
    pub(super) fn new(inputs: &Inputs) -> Option<FideIds> {
        let inputs = inputs.bytes().map(|_| inputs.clone().on_progress(|_| {}))?;
        Some(FideIds { inputs, ids: OnceLock::new() })
    }

    pub(super) fn is_of(&self, player: &Player, id: u64) -> bool {
        self.ids.get_or_init(|| find(&self.inputs, player)).contains(&id)
    }
}

/// The IDs that stand beside the player's full name. If there are none, those that stand beside an
/// initial that fits, and never beside another given name.
fn find(inputs: &Inputs, player: &Player) -> BTreeSet<u64> {
    let player = player.by_name_alone();
    let games = inputs.map_parallel(NonZeroUsize::MIN, move |record| {
        let Ok(record) = record else { return [None, None] };
        Color::ALL.map(|side| {
            let fit = player.fit(record.tags().player(side)?)?;
            Some((Person::of(record.tags(), side)?.fide_id?, fit))
        })
    });
    let mut seen = HashSet::new();
    games.flatten().flatten().for_each(|sighting| _ = seen.insert(sighting));

    let with = |fits: &[Fit]| -> BTreeSet<u64> {
        seen.iter().filter(|(_, fit)| fits.contains(fit)).map(|&(id, _)| id).collect()
    };
    let sure = with(&[Fit::Same, Fit::Full]);
    if sure.is_empty() { &with(&[Fit::Shortened]) - &with(&[Fit::Namesake]) } else { sure }
}
