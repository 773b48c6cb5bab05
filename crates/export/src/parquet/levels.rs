//! Nested columns as Parquet stores them: the values alone, and two levels for each place.
//!
//! The definition level says how far down the place exists, and the repetition level says in which
//! list it is a further item. For the rows `[7, null]`, `[]` and `[9]`:
//!
//! ```text
//! place        7   null   []   9
//! definition   3   2      1    3
//! repetition   0   1      0    0
//! ```
//!
//! Our arrays are never slices of others, and only their innermost values can be null.

use arrow_array::{Array, cast::AsArray};
use arrow_schema::DataType;

/// An array that holds no others, with the levels of its column.
pub(super) struct Leaf<'a> {
    pub(super) values: &'a dyn Array,
    pub(super) definitions: Vec<u8>,
    /// Empty outside lists.
    pub(super) repetitions: Vec<u8>,
}

/// The places of a column, as far down as its lists have been opened.
#[derive(Clone)]
struct Places {
    definitions: Vec<u8>,
    repetitions: Vec<u8>,
    depth: u8,
}

pub(super) fn leaves(mut column: &dyn Array) -> Vec<Leaf<'_>> {
    let mut places =
        Places { definitions: vec![0; column.len()], repetitions: Vec::new(), depth: 0 };
    while let DataType::List(_) = column.data_type() {
        places = places.open(column.as_list::<i32>().value_offsets());
        column = column.as_list::<i32>().values();
    }
    let Some(map) = column.as_map_opt() else { return vec![places.end_in(column)] };
    let places = places.open(map.value_offsets());
    // A key cannot be null, so it takes no level of its own.
    let Places { definitions, repetitions, .. } = places.clone();
    vec![Leaf { values: map.keys(), definitions, repetitions }, places.end_in(map.values())]
}

impl Places {
    /// The definition of a place that goes on down. Each list takes one level to be there, and one
    /// to have items.
    fn deepest(&self) -> u8 {
        2 * self.depth
    }

    /// Puts the items of a list in each place that goes on.
    fn open(self, offsets: &[i32]) -> Places {
        let room = self.definitions.len() + offsets.last().map_or(0, |&end| end as usize);
        let (mut definitions, mut repetitions) =
            (Vec::with_capacity(room), Vec::with_capacity(room));
        let mut lengths = offsets.windows(2).map(|ends| (ends[1] - ends[0]) as usize);
        for (at, &definition) in self.definitions.iter().enumerate() {
            let (definition, places) = match (definition == self.deepest()).then(|| lengths.next())
            {
                None => (definition, 1),
                Some(None | Some(0)) => (definition + 1, 1),
                Some(Some(items)) => (definition + 2, items),
            };
            definitions.resize(definitions.len() + places, definition);
            repetitions.push(self.repetitions.get(at).copied().unwrap_or(0));
            repetitions.resize(definitions.len(), self.depth + 1);
        }
        Places { definitions, repetitions, depth: self.depth + 1 }
    }

    /// Gives one more level to each place that has a value.
    fn end_in(mut self, values: &dyn Array) -> Leaf<'_> {
        let deepest = self.deepest();
        match values.nulls() {
            None => self.definitions.iter_mut().for_each(|it| *it += u8::from(*it == deepest)),
            // No list is empty, so each place is a value's.
            Some(nulls) if values.len() == self.definitions.len() => {
                nulls.valid_indices().for_each(|at| self.definitions[at] += 1);
            }
            Some(nulls) => {
                let places = self.definitions.iter_mut().filter(|it| **it == deepest);
                places.zip(nulls).for_each(|(it, is_valid)| *it += u8::from(is_valid));
            }
        }
        Leaf { values, definitions: self.definitions, repetitions: self.repetitions }
    }
}
