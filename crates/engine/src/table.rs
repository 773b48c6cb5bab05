//! The hash table: what earlier searches found out about a position.

use std::{collections::TryReserveError, mem};

use shakmaty::{Move, Role, Square};

use crate::value::{Value, Window, is_mate};

/// How a stored value relates to the true one.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Bound {
    #[default]
    Exact,
    Lower,
    Upper,
}

impl Bound {
    pub(crate) fn of(value: Value, window: Window) -> Bound {
        match value {
            _ if value >= window.beta => Bound::Lower,
            _ if value <= window.alpha => Bound::Upper,
            _ => Bound::Exact,
        }
    }
}

/// Enough of a move to find it among the legal ones.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct ShortMove(Square, Square, Option<Role>);

impl From<Move> for ShortMove {
    fn from(m: Move) -> ShortMove {
        ShortMove(m.from().unwrap_or(m.to()), m.to(), m.promotion())
    }
}

/// What one search of a position found.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub(crate) best: Option<ShortMove>,
    pub(crate) value: Value,
    pub(crate) bound: Bound,
    pub(crate) depth: i32,
    /// Kept so that the network is not asked twice.
    pub(crate) raw_eval: Value,
}

impl Entry {
    /// Whether the value settles a search with this window. The principal line is always searched,
    /// so that it is whole.
    pub(crate) fn settles(self, window: Window) -> bool {
        let says = Bound::of(self.value, window);
        !window.is_open() && (self.bound == Bound::Exact || self.bound == says)
    }

    /// The value nearest to `guess` that the entry allows.
    pub(crate) fn refine(self, guess: Value) -> Value {
        match self.bound {
            Bound::Exact => self.value,
            Bound::Lower => self.value.max(guess),
            Bound::Upper => self.value.min(guess),
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Slot {
    /// The low half of the key, as the high half chose the slot. Zero marks an empty slot.
    check: u32,
    best: Option<ShortMove>,
    value: i16,
    raw_eval: i16,
    bound: Bound,
    depth: u8,
    age: u8,
}

pub(crate) struct Table {
    slots: Vec<Slot>,
    /// Counts searches, so that the entries of old ones give way.
    age: u8,
}

impl Table {
    pub(crate) fn new(megabytes: usize) -> Result<Table, TryReserveError> {
        let len = (megabytes.saturating_mul(1 << 20) / mem::size_of::<Slot>()).max(1);
        let mut slots = Vec::new();
        slots.try_reserve_exact(len)?;
        slots.resize(len, Slot::default());
        Ok(Table { slots, age: 0 })
    }

    pub(crate) fn clear(&mut self) {
        self.slots.fill(Slot::default());
        self.age = 0;
    }

    pub(crate) fn begin_search(&mut self) {
        self.age = self.age.wrapping_add(1);
    }

    /// How much of the table this search has filled, per mille.
    pub(crate) fn fullness(&self) -> usize {
        self.slots.iter().take(1000).filter(|slot| slot.check != 0 && slot.age == self.age).count()
    }

    fn locate(&self, key: u64) -> (usize, u32) {
        let index = (u128::from(key) * self.slots.len() as u128) >> 64;
        (index as usize, key as u32 | 1)
    }

    pub(crate) fn get(&self, key: u64, ply: usize) -> Option<Entry> {
        let (index, check) = self.locate(key);
        let slot = self.slots[index];
        (slot.check == check).then(|| Entry {
            best: slot.best,
            value: shift_mate(slot.value.into(), -(ply as Value)),
            bound: slot.bound,
            depth: slot.depth.into(),
            raw_eval: slot.raw_eval.into(),
        })
    }

    pub(crate) fn put(&mut self, key: u64, ply: usize, entry: Entry) {
        let (index, check) = self.locate(key);
        let old = self.slots[index];
        let is_worth_more = old.age == self.age && i32::from(old.depth) > entry.depth + 3;
        if is_worth_more && entry.bound != Bound::Exact {
            return;
        }
        self.slots[index] = Slot {
            check,
            best: entry.best.or(old.best.filter(|_| old.check == check)),
            value: shift_mate(entry.value, ply as Value) as i16,
            bound: entry.bound,
            depth: entry.depth as u8,
            raw_eval: entry.raw_eval as i16,
            age: self.age,
        };
    }
}

/// The search counts a mate from the root, but the table from the position itself,
/// which may be reached again at another ply.
fn shift_mate(value: Value, plies: Value) -> Value {
    if is_mate(value) { value + value.signum() * plies } else { value }
}
