//! A labelled position, small enough that hundreds of millions fit in memory.

use shakmaty::{Bitboard, Board, Color, Piece, Role, Square};

pub(crate) const SAMPLE_BYTES: usize = 26;

/// The occupied squares in eight bytes, four bits for each of up to 32 men, and the score in two
/// bytes. The board is turned so that White is to move.
#[derive(Clone, Copy)]
pub(crate) struct Sample(pub(crate) [u8; SAMPLE_BYTES]);

impl Sample {
    pub(crate) fn new(board: &Board, turn: Color, centipawns: i16) -> Sample {
        let board = if turn.is_white() { board.clone() } else { board.clone().into_mirrored() };
        let mut men = 0;
        for (_, piece) in board.iter().rev() {
            men = men << 4 | (piece.color as u128) << 3 | (piece.role as u128 - 1);
        }
        let mut bytes = [0; SAMPLE_BYTES];
        bytes[..8].copy_from_slice(&board.occupied().0.to_le_bytes());
        bytes[8..24].copy_from_slice(&men.to_le_bytes());
        bytes[24..].copy_from_slice(&centipawns.to_le_bytes());
        Sample(bytes)
    }

    pub(crate) fn men(self) -> impl ExactSizeIterator<Item = (Square, Piece)> {
        let occupied = Bitboard(u64::from_le_bytes(self.field(0)));
        let mut men = u128::from_le_bytes(self.field(8));
        occupied.into_iter().map(move |square| {
            let piece = Role::ALL[men as usize & 7].of(Color::from_white(men & 8 != 0));
            men >>= 4;
            (square, piece)
        })
    }

    pub(crate) fn centipawns(self) -> i16 {
        i16::from_le_bytes(self.field(24))
    }

    fn field<const N: usize>(self, start: usize) -> [u8; N] {
        std::array::from_fn(|i| self.0[start + i])
    }
}

#[test]
fn a_sample_holds_the_board_as_the_side_to_move_sees_it() {
    let board: Board = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R".parse().unwrap();
    for (turn, seen) in
        [(Color::White, board.clone()), (Color::Black, board.clone().into_mirrored())]
    {
        let sample = Sample::new(&board, turn, -123);
        assert_eq!((Board::from_iter(sample.men()), sample.centipawns()), (seen, -123));
    }
}
