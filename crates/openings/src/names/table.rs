//! Lichess's list, as the crate esca ships it.
//!
//! esca takes a position only as text, which is slow, so each thread remembers its answers by key.

use std::{cell::RefCell, collections::HashMap};

use crate::Opening;

/// How many positions without a name a thread remembers.
const UNNAMED_SLOTS: usize = 1 << 16;

struct Answers {
    /// This cannot outgrow the list.
    named: HashMap<u64, Opening>,
    /// A key has one slot, and pushes out the key that was there.
    unnamed: Vec<u64>,
    epd: Vec<u8>,
}

thread_local! {
    static ANSWERS: RefCell<Answers> =
        RefCell::new(Answers { named: HashMap::new(), unnamed: vec![0; UNNAMED_SLOTS], epd: Vec::new() });
}

/// The name of the position with this Polyglot key, which is written out only if need be.
pub(super) fn look_up(key: u64, write_epd: impl FnOnce(&mut Vec<u8>)) -> Option<Opening> {
    ANSWERS.with_borrow_mut(|answers| {
        let slot = key as usize % UNNAMED_SLOTS;
        if answers.unnamed[slot] == key {
            return None;
        }
        if let Some(opening) = answers.named.get(&key) {
            return Some(*opening);
        }
        answers.epd.clear();
        write_epd(&mut answers.epd);
        let found = str::from_utf8(&answers.epd).ok().and_then(ask_esca);
        match found {
            Some(opening) => _ = answers.named.insert(key, opening),
            None => answers.unnamed[slot] = key,
        }
        found
    })
}

/// A position that esca refuses is one that no game reaches, and has no name.
fn ask_esca(epd: &str) -> Option<Opening> {
    let found = esca::openings::lookup(&esca::Position::from_fen(epd).ok()?)?;
    Some(Opening { eco: found.eco, name: found.name })
}
