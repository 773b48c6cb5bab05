//! The network at work. [`shape`](crate::shape) says what it computes.
//!
//! Summing a row for each of 32 men would be slow. But a search goes from one position to a close
//! relative, so a view is kept, and only the rows of the men that have come or gone are applied.
//! All of it is in integers, so no error builds up, and every machine gets the same value.

use std::array;

use fearless_simd::{Level, dispatch, i16x32, i32x16, prelude::*};
use shakmaty::{Board, Color, Role};

use crate::{
    shape::{HEAD_ONE, HEADS, OUTPUT_CENTIPAWNS, PLACINGS, ROW_ONE, Viewpoint, WIDTH, ZONES, head},
    value::Value,
};

const ROW_BYTES: usize = ZONES * PLACINGS * WIDTH;
const HEAD_BYTES: usize = (2 * WIDTH + 1) * size_of::<i16>();
const LANES: usize = 32;

/// Starts on a cache line, so that no vector lies across two.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Aligned<T>(T);

/// Made by `just network`.
static FILE: Aligned<[u8; ROW_BYTES + HEADS * HEAD_BYTES]> =
    Aligned(*include_bytes!("network.bin"));

/// Tells this network from any other.
pub(crate) fn fingerprint() -> u32 {
    let words = FILE.0.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word));
    words.fold(0, |hash, word| (hash.rotate_left(5) ^ word).wrapping_mul(0x9e37_79b9))
}

#[inline(always)]
fn row(index: usize) -> impl Iterator<Item = i16> {
    FILE.0[index * WIDTH..][..WIDTH].iter().map(|byte| byte.cast_signed().into())
}

struct Head {
    /// For the view of the side to move, and for the other.
    weights: [Aligned<[i16; WIDTH]>; 2],
    bias: i16,
}

impl Head {
    fn read(index: usize) -> Head {
        let (pairs, _) = FILE.0[ROW_BYTES + index * HEAD_BYTES..].as_chunks();
        let number = |i: usize| i16::from_le_bytes(pairs[i]);
        let weights = [0, WIDTH].map(|first| Aligned(array::from_fn(|i| number(first + i))));
        Head { weights, bias: number(2 * WIDTH) }
    }

    /// The head's value in centipawns, given the sum of its weighted squares.
    fn centipawns(&self, sum: i64) -> Value {
        let output = sum / i64::from(ROW_ONE).pow(2) + i64::from(self.bias);
        (output * i64::from(OUTPUT_CENTIPAWNS) / i64::from(HEAD_ONE)) as Value
    }
}

/// The sums of the rows for `board`.
#[derive(Clone)]
struct View {
    board: Board,
    sums: Aligned<[i16; WIDTH]>,
}

impl View {
    #[inline(always)]
    fn update(&mut self, viewpoint: Viewpoint, board: &Board) {
        for role in Role::ALL {
            let (before, now) = (self.board.by_role(role), board.by_role(role));
            let same = before & now & !(self.board.white() ^ board.white());
            for square in before & !same {
                let piece = role.of(Color::from_white(self.board.white().contains(square)));
                let weights = row(viewpoint.row(piece, square));
                self.sums.0.iter_mut().zip(weights).for_each(|(sum, w)| *sum = sum.wrapping_sub(w));
            }
            for square in now & !same {
                let piece = role.of(Color::from_white(board.white().contains(square)));
                let weights = row(viewpoint.row(piece, square));
                self.sums.0.iter_mut().zip(weights).for_each(|(sum, w)| *sum = sum.wrapping_add(w));
            }
        }
        self.board = board.clone();
    }

    /// Clips and squares each sum, and adds them up by `weights`.
    #[inline(always)]
    fn weigh<S: Simd>(&self, simd: S, weights: &[i16; WIDTH]) -> i64 {
        let mut totals = i32x16::splat(simd, 0);
        for (sums, weights) in self.sums.0.chunks_exact(LANES).zip(weights.chunks_exact(LANES)) {
            let clipped = i16x32::from_slice(simd, sums).max(0).min(ROW_ONE);
            totals += (clipped * clipped).pairwise_dot_product(i16x32::from_slice(simd, weights));
        }
        totals.as_slice().iter().copied().map(i64::from).sum()
    }
}

pub(crate) struct Network {
    heads: Vec<Head>,
    /// The latest view from each viewpoint, so that a king that changes zones costs little.
    views: Vec<View>,
    /// The best vector instructions that this processor has.
    level: Level,
}

impl Network {
    pub(crate) fn new() -> Network {
        let empty = View { board: Board::empty(), sums: Aligned([0; WIDTH]) };
        let heads = (0..HEADS).map(Head::read).collect();
        Network { heads, views: vec![empty; Viewpoint::COUNT], level: Level::new() }
    }

    /// The teacher's centipawns for the side to move, as well as the network has learnt them.
    pub(crate) fn evaluate(&mut self, board: &Board, turn: Color) -> Value {
        dispatch!(self.level, simd => self.output(simd, board, turn))
    }

    #[inline(always)]
    fn output<S: Simd>(&mut self, simd: S, board: &Board, turn: Color) -> Value {
        let head = &self.heads[head(board.occupied().count())];
        let mut sum = 0;
        for (side, weights) in [turn, !turn].into_iter().zip(&head.weights) {
            let viewpoint =
                Viewpoint::new(side, board.king_of(side).expect("both kings are there"));
            let view = &mut self.views[viewpoint.index()];
            view.update(viewpoint, board);
            sum += view.weigh(simd, &weights.0);
        }
        head.centipawns(sum)
    }
}

#[cfg(test)]
mod tests {
    use shakmaty::{CastlingMode, Chess, Position, PositionError, fen::Fen};

    use super::*;

    fn from_scratch(board: &Board, turn: Color) -> Value {
        let head = Head::read(head(board.occupied().count()));
        let mut total = 0;
        for (side, weights) in [turn, !turn].into_iter().zip(&head.weights) {
            let viewpoint = Viewpoint::new(side, board.king_of(side).unwrap());
            let mut sums = [0; WIDTH];
            for (square, piece) in board {
                for (sum, weight) in sums.iter_mut().zip(row(viewpoint.row(piece, square))) {
                    *sum += i64::from(weight);
                }
            }
            for (sum, weight) in sums.into_iter().zip(weights.0) {
                total += sum.clamp(0, ROW_ONE.into()).pow(2) * i64::from(weight);
            }
        }
        head.centipawns(total)
    }

    #[test]
    fn updates_and_vectors_give_what_plain_code_does_from_scratch() {
        for level in [Level::new(), Level::baseline()] {
            let mut network = Network { level, ..Network::new() };
            for fen in [
                "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
                "bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9",
                "n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - - 0 1",
                "rnbqkbnr/pppppppp/pppppppp/8/8/QQQQQQQQ/QQQQQQQQ/QQQQKQQQ w - - 0 1",
            ] {
                let position = fen.parse::<Fen>().unwrap().into_position(CastlingMode::Chess960);
                let mut position: Chess =
                    position.or_else(PositionError::ignore_too_much_material).unwrap();
                for ply in 0..200 {
                    let moves = position.legal_moves();
                    for &m in &moves {
                        let next = position.clone().play(m).unwrap();
                        let (board, turn) = (next.board(), next.turn());
                        assert_eq!(
                            network.evaluate(board, turn),
                            from_scratch(board, turn),
                            "{board}"
                        );
                    }
                    let Some(choice) = usize::checked_rem(ply * 7919, moves.len()) else { break };
                    position.play_unchecked(moves[choice]);
                }
            }
        }
    }
}
