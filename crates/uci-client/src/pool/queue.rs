//! A place for each item's result, in order, and the bound on how many places there are.

use std::{
    collections::VecDeque,
    sync::{Condvar, Mutex, PoisonError},
    task::Poll,
    time::Duration,
};

use crate::lock;

pub(super) struct Queue<T> {
    state: Mutex<State<T>>,
    changed: Condvar,
    most_items: usize,
    most_weight: usize,
    in_order: bool,
}

struct State<T> {
    places: VecDeque<Place<T>>,
    next_number: u64,
    /// Of all the places together. It is wide enough for any weights.
    weight: u128,
    /// No more items will come.
    ended: bool,
}

struct Place<T> {
    number: u64,
    weight: usize,
    result: Option<T>,
}

impl<T> Queue<T> {
    pub(super) fn new(most_items: usize, most_weight: usize, in_order: bool) -> Self {
        let state = State { places: VecDeque::new(), next_number: 0, weight: 0, ended: false };
        Self {
            state: Mutex::new(state),
            changed: Condvar::new(),
            most_items,
            most_weight,
            in_order,
        }
    }

    /// Blocks until another item may be read. Gives `false` if none is wanted any more.
    pub(super) fn wait_for_room(&self) -> bool {
        let is_full = |state: &mut State<T>| {
            let too_heavy = !state.places.is_empty() && state.weight >= self.most_weight as u128;
            !state.ended && (too_heavy || state.places.len() >= self.most_items)
        };
        let waited = self.changed.wait_while(lock(&self.state), is_full);
        !waited.unwrap_or_else(PoisonError::into_inner).ended
    }

    /// Adds an empty place, and gives its number.
    pub(super) fn reserve(&self, weight: usize) -> u64 {
        let mut state = lock(&self.state);
        let number = state.next_number;
        state.next_number += 1;
        state.weight += weight as u128;
        state.places.push_back(Place { number, weight, result: None });
        number
    }

    pub(super) fn fill(&self, number: u64, result: T) {
        let mut state = lock(&self.state);
        let places = &mut state.places;
        let Some(index) = places.iter().position(|place| place.number == number) else { return };
        let first_empty = places.iter().position(|place| place.result.is_none());
        places[index].result = Some(result);
        if !self.in_order
            && let Some(first_empty) = first_empty
        {
            places.swap(first_empty, index);
        }
        self.changed.notify_all();
    }

    pub(super) fn end(&self) {
        lock(&self.state).ended = true;
        self.changed.notify_all();
    }

    /// The result at the front, or `None` after the last.
    pub(super) fn take(&self, timeout: Duration) -> Poll<Option<T>> {
        let must_wait = |state: &mut State<T>| match state.places.front() {
            Some(place) => place.result.is_none(),
            None => !state.ended,
        };
        let waited = self.changed.wait_timeout_while(lock(&self.state), timeout, must_wait);
        let (mut state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        if must_wait(&mut state) {
            return Poll::Pending;
        }
        let Some(place) = state.places.pop_front() else { return Poll::Ready(None) };
        state.weight -= place.weight as u128;
        self.changed.notify_all();
        Poll::Ready(place.result)
    }
}
