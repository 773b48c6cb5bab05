//! The first few of a stream, by some order.

/// The `N` values with the least keys, in order. Of equals, the earlier stays.
#[derive(Clone, Debug)]
pub(super) struct Least<K, V, const N: usize>(Vec<(K, V)>);

impl<K, V, const N: usize> Default for Least<K, V, N> {
    fn default() -> Self {
        Least(Vec::new())
    }
}

impl<K: Ord, V: Clone, const N: usize> Least<K, V, N> {
    /// The value is only made if it gets a place.
    pub(super) fn offer(&mut self, key: K, value: impl FnOnce() -> Option<V>) {
        let place = self.0.partition_point(|(other, _)| *other <= key);
        if place < N
            && let Some(value) = value()
        {
            self.0.insert(place, (key, value));
            self.0.truncate(N);
        }
    }

    pub(super) fn values(&self) -> Vec<V> {
        self.0.iter().map(|(_, value)| value.clone()).collect()
    }
}
