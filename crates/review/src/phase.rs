//! Opening, middlegame and endgame, by Lichess's rules.

use std::fmt;

use shakmaty::{Bitboard, Board, Rank};

/// With this many queens, rooks, bishops and knights or fewer, the phase has begun.
const MIDDLEGAME_PIECES: usize = 10;
const ENDGAME_PIECES: usize = 6;
/// A side with fewer men than this on its back rank has developed.
const FULL_BACK_RANK: usize = 4;
/// Above this [`mixedness`], the armies have met.
const MIXED: u32 = 150;

/// A part of a game. Later is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Phase {
    /// Until the middlegame.
    Opening,
    /// From when ten pieces are left besides kings and pawns, or a back rank has fewer than four
    /// men, or the armies are well mixed.
    Middlegame,
    /// From when six such pieces are left.
    Endgame,
}

impl Phase {
    /// In the order of a game.
    pub const ALL: [Phase; 3] = [Phase::Opening, Phase::Middlegame, Phase::Endgame];

    /// The phase of a game that was in this one and has now reached `board`. It never goes back.
    /// A move belongs to the phase of the board that it leads to.
    ///
    /// ```
    /// use tabiya_review::{Phase, shakmaty::Board};
    ///
    /// assert_eq!(Phase::Opening.after(&Board::new()), Phase::Opening);
    /// assert_eq!(Phase::Opening.after(&"4k3/8/8/8/8/8/8/R3K3".parse()?), Phase::Endgame);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn after(self, board: &Board) -> Phase {
        let pieces = (board.occupied() & !board.kings() & !board.pawns()).count();
        let is_sparse =
            |men: Bitboard, rank| (men & Bitboard::from_rank(rank)).count() < FULL_BACK_RANK;
        if pieces <= ENDGAME_PIECES {
            Phase::Endgame
        } else if self > Phase::Opening {
            self
        } else if pieces <= MIDDLEGAME_PIECES
            || is_sparse(board.white(), Rank::First)
            || is_sparse(board.black(), Rank::Eighth)
            || mixedness(board) > MIXED
        {
            Phase::Middlegame
        } else {
            Phase::Opening
        }
    }

    /// `opening`, `middlegame` or `endgame`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Phase::Opening => "opening",
            Phase::Middlegame => "middlegame",
            Phase::Endgame => "endgame",
        }
    }
}

/// As [`Phase::as_str`].
impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// How far the armies have advanced into each other: a sum over all blocks of 2x2 squares.
fn mixedness(board: &Board) -> u32 {
    /// a1, b1, a2 and b2.
    const CORNER: u64 = 0x0303;
    let mut sum = 0;
    for rank in 0..7 {
        for file in 0..7 {
            let block = Bitboard(CORNER << (8 * rank + file));
            let white = (board.white() & block).count();
            let black = (board.black() & block).count();
            // Black's blocks are White's, seen from the other end of the board.
            sum += if white >= black {
                worth(white, black)[rank]
            } else {
                worth(black, white)[6 - rank]
            };
        }
    }
    sum
}

/// What a block adds on each rank, counted from the side that has more men in it.
fn worth(more: usize, fewer: usize) -> [u32; 7] {
    match (more, fewer) {
        (1, 0) => [8, 7, 6, 5, 4, 3, 2],
        (2, 0) => [0, 0, 3, 4, 5, 6, 7],
        (3 | 4, 0) => [0, 4, 5, 6, 7, 8, 9],
        (1, 1) => [8, 7, 6, 5, 6, 7, 8],
        (2, 1) => [4, 5, 6, 7, 8, 9, 10],
        (3, 1) => [5, 6, 7, 8, 9, 10, 11],
        (2, 2) => [7; 7],
        _ => [0; 7],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mixedness_of_known_boards() {
        for (board, expected) in [
            ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR", 0),
            ("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR", 36),
            ("rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR", 62),
            ("r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R", 82),
            ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R", 141),
        ] {
            let mut board: Board = board.parse().unwrap();
            assert_eq!(mixedness(&board), expected);
            board.mirror();
            assert_eq!(mixedness(&board), expected);
        }
    }
}
