use std::str::FromStr;

use tabiya_pgn::shakmaty::{Bitboard, Board, ByColor, fen::Fen};

use super::position::home_pawns;
use crate::FilterError;

/// Where all the pawns of both sides stand, wherever the pieces do.
///
/// It parses from a FEN, of which only the pawns count: `8/pp3ppp/4p3/8/3P4/8/PP3PPP/8` will do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PawnStructure {
    pawns: ByColor<Bitboard>,
    home_pawns: Bitboard,
}

impl PawnStructure {
    pub(crate) fn is_on(&self, board: &Board) -> bool {
        pawns(board) == self.pawns
    }

    /// Whether a game of chess with this board may still get there.
    pub(crate) fn may_follow(&self, board: &Board) -> bool {
        home_pawns(board).is_superset(self.home_pawns)
            && pawns(board).zip(self.pawns).iter().all(|(now, then)| now.count() >= then.count())
    }
}

fn pawns(board: &Board) -> ByColor<Bitboard> {
    ByColor::new_with(|color| board.pawns() & board.by_color(color))
}

impl FromStr for PawnStructure {
    type Err = FilterError;

    fn from_str(text: &str) -> Result<PawnStructure, FilterError> {
        let board = text.trim().parse::<Fen>().map_err(FilterError::new)?.into_setup().board;
        Ok(PawnStructure { pawns: pawns(&board), home_pawns: home_pawns(&board) })
    }
}
