//! A few columns of the network, with all that it takes to train them.
//!
//! Nearly all the time goes into adding up rows. Forwards, a view is the sum of its men's rows.
//! Backwards, a row's gradient is the sum over the views that use it. A strip is narrow enough
//! that what is added stays in the cache. Strips meet only in the output, so each can have a thread.

use fastrand::Rng;
use fearless_simd::{f32x16, i16x32, prelude::*};
use tabiya_engine::shape::{HEADS, PLACINGS, ROW_ONE};

use crate::{
    adam::{Cell, Cells, STRIP},
    lesson::{LESSON, Lesson, ROWS},
};

const LANES: usize = 16;
/// The largest weight that a row of the file can hold.
const ROW_LIMIT: f32 = i8::MAX as f32 / ROW_ONE as f32;
/// The integer that stands for 1 in a [`Fixed`].
const FIXED_ONE: f32 = 1024.0;

/// A [`Cell`] in fixed point, which is half as much to fetch.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Fixed([i16; STRIP]);

impl Fixed {
    const ZERO: Fixed = Fixed([0; STRIP]);

    #[inline(always)]
    fn new<S: Simd>(simd: S, cell: &Cell) -> Fixed {
        let mut fixed = Fixed::ZERO;
        for (to, from) in fixed.0.chunks_exact_mut(2 * LANES).zip(cell.0.chunks_exact(2 * LANES)) {
            let low = (f32x16::from_slice(simd, &from[..LANES]) * FIXED_ONE).round_ties_even();
            let high = (f32x16::from_slice(simd, &from[LANES..]) * FIXED_ONE).round_ties_even();
            simd.narrow_i32x16(simd.cvt_i32_f32x16(low), simd.cvt_i32_f32x16(high)).store_slice(to);
        }
        fixed
    }

    /// The values, clipped to the range from 0 to 1.
    #[inline(always)]
    fn clipped<S: Simd>(&self, simd: S) -> [f32x16<S>; STRIP / LANES] {
        let mut values = [f32x16::splat(simd, 0.0); STRIP / LANES];
        for (pair, part) in values.chunks_exact_mut(2).zip(self.0.chunks_exact(2 * LANES)) {
            let clipped = i16x32::from_slice(simd, part).max(0).min(FIXED_ONE as i16);
            let (low, high) = simd.widen_i16x32(clipped);
            pair[0] = simd.cvt_f32_i32x16(low) * FIXED_ONE.recip();
            pair[1] = simd.cvt_f32_i32x16(high) * FIXED_ONE.recip();
        }
        values
    }
}

pub(crate) struct Strip {
    /// Each is the sum of its cells in `common` and `special`.
    rows: Vec<Fixed>,
    /// What holds wherever the king is. Through it, a rare zone learns from the others.
    common: Cells,
    special: Cells,
    /// By head, then for the side to move and the other side.
    pub(crate) heads: Cells,
    /// Of each view of the latest batch.
    sums: Vec<Fixed>,
    /// Of the sums of one lesson.
    gradients: Vec<Cell>,
    /// The strip's part of the output, for each sample of the latest batch.
    pub(crate) outputs: Vec<f32>,
}

impl Strip {
    pub(crate) fn new(rng: &mut Rng) -> Strip {
        Strip {
            rows: vec![Fixed::ZERO; ROWS],
            common: Cells::random(PLACINGS, 0.08, rng),
            special: Cells::random(ROWS, 0.0, rng),
            heads: Cells::random(2 * HEADS, 0.04, rng),
            sums: Vec::new(),
            gradients: vec![Cell::ZERO; 2 * LESSON],
            outputs: Vec::new(),
        }
    }

    /// A row as the engine has it.
    pub(crate) fn row(&self, row: usize) -> [i8; STRIP] {
        let scale = f32::from(ROW_ONE) / FIXED_ONE;
        self.rows[row].0.map(|weight| (f32::from(weight) * scale).round_ties_even() as i8)
    }

    #[inline(always)]
    pub(crate) fn forwards<S: Simd>(&mut self, simd: S, batch: &[Lesson]) {
        self.sums.clear();
        self.outputs.clear();
        for lesson in batch {
            let first = self.sums.len();
            for rows in lesson.rows_of_view.iter() {
                self.sums.push(sum_rows(simd, &self.rows, rows));
            }
            for (views, head) in self.sums[first..].chunks_exact(2).zip(&lesson.heads) {
                let mut output = f32x16::splat(simd, 0.0);
                for (sum, weights) in views.iter().zip(&self.heads.values[2 * head..]) {
                    let weights = weights.0.chunks_exact(LANES);
                    for (clipped, weights) in sum.clipped(simd).into_iter().zip(weights) {
                        output += clipped * clipped * f32x16::from_slice(simd, weights);
                    }
                }
                self.outputs.push(output.reduce_sum());
            }
        }
    }

    /// Finds the gradient. `slopes` says for each sample how its error changes with its output.
    #[inline(always)]
    pub(crate) fn backwards<S: Simd>(&mut self, simd: S, batch: &[Lesson], slopes: &[f32]) {
        let by_lesson = self.sums.chunks(2 * LESSON).zip(slopes.chunks(LESSON));
        for (lesson, (sums, slopes)) in batch.iter().zip(by_lesson) {
            for (view, (sum, gradient)) in sums.iter().zip(&mut self.gradients).enumerate() {
                let cell = 2 * lesson.heads[view / 2] + view % 2;
                for (part, clipped) in sum.clipped(simd).into_iter().enumerate() {
                    let lanes = part * LANES..(part + 1) * LANES;
                    let pull = clipped * slopes[view / 2];
                    let of_head = &mut self.heads.gradients[cell].0[lanes.clone()];
                    (f32x16::from_slice(simd, of_head) + pull * clipped).store_slice(of_head);
                    let weights =
                        f32x16::from_slice(simd, &self.heads.values[cell].0[lanes.clone()]);
                    let of_sum =
                        clipped.simd_lt(1.0).select(pull * weights * 2.0, f32x16::splat(simd, 0.0));
                    of_sum.store_slice(&mut gradient.0[lanes]);
                }
            }
            for (total, views) in self.special.gradients.iter_mut().zip(lesson.views_of_row.iter())
            {
                if !views.is_empty() {
                    add_cells(simd, total, &self.gradients, views);
                }
            }
        }
    }

    /// Takes a step down the gradient.
    #[inline(always)]
    pub(crate) fn descend<S: Simd>(&mut self, simd: S, rate: f32) {
        for placing in 0..PLACINGS {
            for row in (placing..ROWS).step_by(PLACINGS) {
                add_cells(
                    simd,
                    &mut self.common.gradients[placing],
                    &self.special.gradients,
                    &[row as u16],
                );
                self.special.descend(row, rate);
            }
            self.common.descend(placing, rate);
            for row in (placing..ROWS).step_by(PLACINGS) {
                let (common, special) =
                    (self.common.values[placing].0, &mut self.special.values[row].0);
                let mut sum = Cell::ZERO;
                for i in 0..STRIP {
                    sum.0[i] = (common[i] + special[i]).clamp(-ROW_LIMIT, ROW_LIMIT);
                    special[i] = sum.0[i] - common[i];
                }
                self.rows[row] = Fixed::new(simd, &sum);
            }
        }
        for cell in 0..2 * HEADS {
            self.heads.descend(cell, rate);
        }
    }
}

#[inline(always)]
fn sum_rows<S: Simd>(simd: S, rows: &[Fixed], chosen: &[u16]) -> Fixed {
    let mut sums = [i16x32::splat(simd, 0); STRIP / (2 * LANES)];
    for &index in chosen {
        for (sum, part) in sums.iter_mut().zip(rows[usize::from(index)].0.chunks_exact(2 * LANES)) {
            *sum += i16x32::from_slice(simd, part);
        }
    }
    let mut total = Fixed::ZERO;
    for (sum, part) in sums.into_iter().zip(total.0.chunks_exact_mut(2 * LANES)) {
        sum.store_slice(part);
    }
    total
}

/// Adds the `chosen` ones of `cells` to `total`, which stays in registers meanwhile.
#[inline(always)]
fn add_cells<S: Simd>(simd: S, total: &mut Cell, cells: &[Cell], chosen: &[u16]) {
    let mut sums = [f32x16::splat(simd, 0.0); STRIP / LANES];
    for &index in chosen {
        for (sum, part) in sums.iter_mut().zip(cells[usize::from(index)].0.chunks_exact(LANES)) {
            *sum += f32x16::from_slice(simd, part);
        }
    }
    for (sum, part) in sums.into_iter().zip(total.0.chunks_exact_mut(LANES)) {
        (sum + f32x16::from_slice(simd, part)).store_slice(part);
    }
}
