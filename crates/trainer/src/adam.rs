//! Weights that learn by AdamW (Loshchilov and Hutter, 2019).

use std::array;

use fastrand::Rng;

/// The columns that are worked on together.
pub(crate) const STRIP: usize = 64;
const MEAN_MEMORY: f32 = 0.9;
const SQUARE_MEMORY: f32 = 0.999;
const WEIGHT_DECAY: f32 = 0.03;
/// Keeps the averages of unused weights from fading into subnormal numbers, which are slow.
const FLOOR: f32 = 1e-12;
const EPSILON: f32 = 1e-5;

/// One strip of a row.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Cell(pub(crate) [f32; STRIP]);

impl Cell {
    pub(crate) const ZERO: Cell = Cell([0.0; STRIP]);
}

/// Weights, their gradients, and running averages of those and of their squares.
pub(crate) struct Cells {
    pub(crate) values: Vec<Cell>,
    pub(crate) gradients: Vec<Cell>,
    means: Vec<Cell>,
    squares: Vec<Cell>,
}

impl Cells {
    /// Weights spread evenly from `-spread` to `spread`.
    pub(crate) fn random(count: usize, spread: f32, rng: &mut Rng) -> Cells {
        let random = |_| Cell(array::from_fn(|_| (2.0 * rng.f32() - 1.0) * spread));
        let zeros = vec![Cell::ZERO; count];
        Cells {
            values: (0..count).map(random).collect(),
            gradients: zeros.clone(),
            means: zeros.clone(),
            squares: zeros,
        }
    }

    /// Moves one cell against its gradient, and clears that.
    #[inline(always)]
    pub(crate) fn descend(&mut self, cell: usize, rate: f32) {
        let slopes = std::mem::replace(&mut self.gradients[cell], Cell::ZERO).0;
        let (mut values, mut means, mut squares) =
            (self.values[cell], self.means[cell], self.squares[cell]);
        for (i, slope) in slopes.into_iter().enumerate() {
            let slope = slope + FLOOR;
            means.0[i] += (slope - means.0[i]) * (1.0 - MEAN_MEMORY);
            squares.0[i] += (slope * slope - squares.0[i]) * (1.0 - SQUARE_MEMORY);
            let direction = means.0[i] / (squares.0[i].sqrt() + EPSILON);
            values.0[i] -= rate * (direction + WEIGHT_DECAY * values.0[i]);
        }
        (self.values[cell], self.means[cell], self.squares[cell]) = (values, means, squares);
    }
}
