//! Samples turned into lists of rows, in both directions.

use shakmaty::{Color, Piece, Role, Square};
use tabiya_engine::shape::{PLACINGS, Viewpoint, ZONES, head};

use crate::sample::Sample;

pub(crate) const ROWS: usize = ZONES * PLACINGS;
/// The samples of a lesson: few enough that their gradients for one strip stay in the cache.
pub(crate) const LESSON: usize = 512;

/// Sample `i` has the view `2 * i` for the side to move, and `2 * i + 1` for the other.
pub(crate) struct Lesson {
    pub(crate) rows_of_view: Lists,
    pub(crate) views_of_row: Lists,
    /// By sample.
    pub(crate) heads: Vec<usize>,
}

impl Lesson {
    pub(crate) fn new(samples: &[Sample]) -> Lesson {
        let mut rows_of_view = Lists { items: Vec::new(), bounds: vec![0] };
        let (mut heads, mut men) = (Vec::new(), Vec::new());
        for sample in samples {
            men.clear();
            men.extend(sample.men());
            heads.push(head(men.len()));
            for viewpoint in viewpoints(men.iter().copied()) {
                let rows = men.iter().map(|&(square, piece)| viewpoint.row(piece, square) as u16);
                rows_of_view.items.extend(rows);
                rows_of_view.bounds.push(rows_of_view.items.len());
            }
        }
        Lesson { views_of_row: rows_of_view.inverse(ROWS), rows_of_view, heads }
    }
}

/// Samples with the same key use the same zones, and as many rows. They are quicker together.
pub(crate) fn likeness(sample: &Sample) -> (u8, u8, u8) {
    let [one, other] = viewpoints(sample.men()).map(|viewpoint| viewpoint.zone as u8);
    (one.min(other), one.max(other), sample.men().len() as u8)
}

fn viewpoints(men: impl Iterator<Item = (Square, Piece)>) -> [Viewpoint; 2] {
    let mut kings = [Square::A1; 2];
    for (square, piece) in men.filter(|(_, piece)| piece.role == Role::King) {
        kings[piece.color as usize] = square;
    }
    [Color::White, Color::Black].map(|side| Viewpoint::new(side, kings[side as usize]))
}

/// Many short lists of indices, end to end.
pub(crate) struct Lists {
    items: Vec<u16>,
    bounds: Vec<usize>,
}

impl Lists {
    pub(crate) fn iter(&self) -> impl Iterator<Item = &[u16]> {
        self.bounds.windows(2).map(|bounds| &self.items[bounds[0]..bounds[1]])
    }

    /// For each index below `count`, the lists that hold it. This is a counting sort.
    fn inverse(&self, count: usize) -> Lists {
        let mut bounds = vec![0; count + 1];
        for &item in &self.items {
            bounds[usize::from(item) + 1] += 1;
        }
        for i in 0..count {
            bounds[i + 1] += bounds[i];
        }
        let (mut items, mut next) = (vec![0; self.items.len()], bounds.clone());
        for (index, list) in self.iter().enumerate() {
            for &item in list {
                items[next[usize::from(item)]] = index as u16;
                next[usize::from(item)] += 1;
            }
        }
        Lists { items, bounds }
    }
}
