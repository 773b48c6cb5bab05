//! Stockfish 15.1's network, evaluated in this process.
//!
//! Asking Stockfish over UCI gives a few thousand scores a second. The positions of one playout
//! differ by a piece or two, so updating the first layer from the last of them gives a million.

use std::array;

use fearless_simd::{Level, dispatch, i16x32, i32x16, prelude::*};
use shakmaty::{Board, Color, Piece, Role, Square};

use crate::Result;

/// The first eight bytes of the file: its version, and a hash of its architecture.
const SIGNATURE: [u8; 8] = [0x20, 0x2f, 0xf3, 0x7a, 0xf2, 0x2e, 0x10, 0x1c];
const WIDTH: usize = 1024;
/// For each of 32 squares of one's own king, eleven kinds of piece on any square.
const INPUTS: usize = 32 * 11 * 64;
/// The number of men chooses one of this many heads.
const HEADS: usize = 8;
/// The outputs of a head's first layer. The last of them skips the other layers.
const HIDDEN: usize = 16;
const LANES: usize = 32;
/// The network's output for a pawn, as Stockfish reports it with most pieces on the board.
const PAWN: i32 = 16 * 280;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([i16; WIDTH]);

/// A small dense layer.
struct Layer {
    biases: Vec<i32>,
    weights: Vec<[i16; 32]>,
}

impl Layer {
    #[inline(always)]
    fn output(&self, index: usize, inputs: &[i16; 32]) -> i32 {
        let products = self.weights[index].iter().zip(inputs);
        self.biases[index] + products.map(|(&a, &b)| i32::from(a) * i32::from(b)).sum::<i32>()
    }
}

struct Head {
    biases: Vec<i32>,
    weights: Vec<Row>,
    middle: Layer,
    last: Layer,
}

/// The first layer's sums for a board, as one side sees it.
#[derive(Clone)]
struct View {
    board: Board,
    sums: Row,
    material: [i32; HEADS],
}

pub(crate) struct Teacher {
    rows: Vec<Row>,
    material: Vec<[i32; HEADS]>,
    heads: Vec<Head>,
    /// The latest view for each colour and each square of its king.
    views: Vec<View>,
    level: Level,
}

impl Teacher {
    /// Reads what Stockfish's `export_net` writes.
    pub(crate) fn new(bytes: &[u8]) -> Result<Teacher> {
        let mut file =
            Numbers(bytes.strip_prefix(&SIGNATURE).ok_or("not Stockfish 15.1's network")?);
        let description = file.read(1, u32::from_le_bytes)?[0] as usize;
        file.take(description + size_of::<u32>())?;
        let biases = rows(file.read(WIDTH, i16::from_le_bytes)?)[0];
        let first_layer = rows(file.read(INPUTS * WIDTH, i16::from_le_bytes)?);
        let material = file.read(INPUTS * HEADS, i32::from_le_bytes)?.as_chunks().0.to_vec();
        let heads = (0..HEADS).map(|_| file.head()).collect::<Result<_>>()?;
        let empty = View { board: Board::empty(), sums: biases, material: [0; HEADS] };
        let views = vec![empty; 2 * 64];
        Ok(Teacher { rows: first_layer, material, heads, views, level: Level::new() })
    }

    /// Centipawns for the side to move.
    pub(crate) fn evaluate(&mut self, board: &Board, turn: Color) -> i32 {
        dispatch!(self.level, simd => self.output(simd, board, turn)) * 100 / PAWN
    }

    #[inline(always)]
    fn output<S: Simd>(&mut self, simd: S, board: &Board, turn: Color) -> i32 {
        let (ours, theirs) = (self.update_view(board, turn), self.update_view(board, !turn));
        let (ours, theirs) = (&self.views[ours], &self.views[theirs]);
        let index = (board.occupied().count() - 1) / 4;
        let head = &self.heads[index];

        // An activation is the product of two clipped sums, half a row apart.
        let mut activations = Row([0; WIDTH]);
        for (half, view) in activations.0.chunks_exact_mut(WIDTH / 2).zip([ours, theirs]) {
            let (low, high) = view.sums.0.split_at(WIDTH / 2);
            for ((activation, &low), &high) in half.iter_mut().zip(low).zip(high) {
                *activation = (low.clamp(0, 127) * high.clamp(0, 127)) >> 7;
            }
        }
        let mut hidden = [0; HIDDEN];
        for ((sum, row), bias) in hidden.iter_mut().zip(&head.weights).zip(&head.biases) {
            *sum = bias + dot(simd, row, &activations);
        }
        let mut inputs = [0; 32];
        for (i, &sum) in hidden[..HIDDEN - 1].iter().enumerate() {
            inputs[i] = (i64::from(sum).pow(2) >> 19).min(127) as i16;
            inputs[i + HIDDEN - 1] = clip(sum);
        }
        let mut middle = [0; 32];
        for (i, activation) in middle.iter_mut().enumerate() {
            *activation = clip(head.middle.output(i, &inputs));
        }
        let skipped = (i64::from(hidden[HIDDEN - 1]) * 600 * 16 / (127 * 64)) as i32;
        (ours.material[index] - theirs.material[index]) / 2 + head.last.output(0, &middle) + skipped
    }

    /// Brings the view for `side`'s king up to date with `board`, and gives its index.
    #[inline(always)]
    fn update_view(&mut self, board: &Board, side: Color) -> usize {
        let king = board.king_of(side).expect("a legal position has both kings");
        let index = side as usize * 64 + king as usize;
        let view = &mut self.views[index];
        for color in Color::ALL {
            for role in Role::ALL {
                let piece = role.of(color);
                let (before, now) = (view.board.by_piece(piece), board.by_piece(piece));
                for square in before ^ now {
                    let input = input(side, king, piece, square);
                    let sign: i16 = if now.contains(square) { 1 } else { -1 };
                    for (sum, weight) in view.sums.0.iter_mut().zip(&self.rows[input].0) {
                        *sum = sum.wrapping_add(weight.wrapping_mul(sign));
                    }
                    for (sum, weight) in view.material.iter_mut().zip(self.material[input]) {
                        *sum += weight * i32::from(sign);
                    }
                }
            }
        }
        view.board = board.clone();
        index
    }
}

/// The board is turned so that `side` plays upwards, with its king on the right half.
fn input(side: Color, king: Square, piece: Piece, square: Square) -> usize {
    let flip = side.fold_wb(0, 56) ^ if (king.file() as usize) < 4 { 7 } else { 0 };
    let from_far_corner = 63 - (king as usize ^ flip);
    let zone = from_far_corner / 8 * 4 + from_far_corner % 8;
    let is_theirs = piece.color != side && piece.role != Role::King;
    let kind = 2 * (piece.role as usize - 1) + usize::from(is_theirs);
    (zone * 11 + kind) * 64 + (square as usize ^ flip)
}

fn clip(sum: i32) -> i16 {
    (sum >> 6).clamp(0, 127) as i16
}

#[inline(always)]
fn dot<S: Simd>(simd: S, a: &Row, b: &Row) -> i32 {
    let mut sum = i32x16::splat(simd, 0);
    for (a, b) in a.0.chunks_exact(LANES).zip(b.0.chunks_exact(LANES)) {
        sum += i16x32::from_slice(simd, a).pairwise_dot_product(i16x32::from_slice(simd, b));
    }
    sum.reduce_sum()
}

fn rows(numbers: Vec<i16>) -> Vec<Row> {
    numbers.chunks_exact(WIDTH).map(|row| Row(array::from_fn(|i| row[i]))).collect()
}

/// What is left to read of the file.
struct Numbers<'a>(&'a [u8]);

impl<'a> Numbers<'a> {
    fn take(&mut self, bytes: usize) -> Result<&'a [u8]> {
        Ok(self.0.split_off(..bytes).ok_or("the network is cut short")?)
    }

    fn read<const N: usize, T>(
        &mut self,
        count: usize,
        decode: fn([u8; N]) -> T,
    ) -> Result<Vec<T>> {
        Ok(self.take(count * N)?.as_chunks().0.iter().copied().map(decode).collect())
    }

    fn weights(&mut self, count: usize) -> Result<Vec<i16>> {
        self.read(count, |byte| i8::from_le_bytes(byte).into())
    }

    fn layer(&mut self, outputs: usize) -> Result<Layer> {
        let biases = self.read(outputs, i32::from_le_bytes)?;
        Ok(Layer { biases, weights: self.weights(outputs * 32)?.as_chunks().0.to_vec() })
    }

    fn head(&mut self) -> Result<Head> {
        let _hash = self.take(size_of::<u32>())?;
        let biases = self.read(HIDDEN, i32::from_le_bytes)?;
        let weights = rows(self.weights(HIDDEN * WIDTH)?);
        Ok(Head { biases, weights, middle: self.layer(32)?, last: self.layer(1)? })
    }
}
