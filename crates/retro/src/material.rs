//! Which pieces may come back, by the rules of chess and by the user's stocks.

use shakmaty::{Bitboard, Board, ByColor, Color, Role};

use crate::{RetroPosition, Rules, Victim};

/// How many of one colour's pieces may still come back, for [`RetroPosition::with_stocks`].
///
/// The default is empty. A stock is a further limit and never allows what the [`Rules`] forbid.
#[derive(Clone, Copy, Debug, Default, Eq, Hash, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Stock {
    /// Pawns that the opponent may uncapture, en passant or not.
    pub pawns: u8,
    /// Knights that the opponent may uncapture.
    pub knights: u8,
    /// Bishops that the opponent may uncapture.
    pub bishops: u8,
    /// Rooks that the opponent may uncapture.
    pub rooks: u8,
    /// Queens that the opponent may uncapture.
    pub queens: u8,
    /// Pieces that this colour may turn back into pawns.
    pub unpromotions: u8,
}

impl Stock {
    pub(crate) fn count_mut(&mut self, victim: Victim) -> &mut u8 {
        match victim {
            Victim::Pawn => &mut self.pawns,
            Victim::Knight => &mut self.knights,
            Victim::Bishop => &mut self.bishops,
            Victim::Rook => &mut self.rooks,
            Victim::Queen => &mut self.queens,
        }
    }
}

/// The squares on which material may change in one retraction.
pub(crate) struct Allowance {
    /// Where each victim may come back, in the order of `Victim::ALL`.
    victims: [Bitboard; 5],
    /// Where a piece may turn back into a pawn.
    pub(crate) unpromotions: Bitboard,
}

impl Allowance {
    pub(crate) const NOTHING: Allowance =
        Allowance { victims: [Bitboard::EMPTY; 5], unpromotions: Bitboard::EMPTY };

    pub(crate) fn of(position: &RetroPosition) -> Allowance {
        let (board, them) = (&position.board, position.turn);
        let mut allowance = Allowance {
            victims: [Bitboard::FULL; 5],
            unpromotions: board.by_color(!them) & !board.kings() & them.backrank(),
        };
        allowance.victims[Victim::Pawn as usize] = !Bitboard::BACKRANKS;
        if let Some(stocks) = position.stocks {
            allowance.limit_to_stocks(stocks, them);
        }
        if position.rules == Rules::Exact {
            allowance.limit_to_one_set(board, them);
        }
        allowance
    }

    pub(crate) fn has_victims(&self) -> bool {
        self.victims != Allowance::NOTHING.victims
    }

    pub(crate) fn squares(&self, victim: Victim) -> Bitboard {
        self.victims[victim as usize]
    }

    fn limit_to_stocks(&mut self, mut stocks: ByColor<Stock>, them: Color) {
        for victim in Victim::ALL {
            if *stocks[them].count_mut(victim) == 0 {
                self.victims[victim as usize] = Bitboard::EMPTY;
            }
        }
        if stocks[!them].unpromotions == 0 {
            self.unpromotions = Bitboard::EMPTY;
        }
    }

    /// Once all eight pawns are accounted for, only a missing original piece can come back, and
    /// only a surplus piece can have been a pawn.
    fn limit_to_one_set(&mut self, board: &Board, them: Color) {
        if let Some(counts) = counts_if_full(board, them) {
            self.victims[Victim::Pawn as usize] = Bitboard::EMPTY;
            for ((victim, squares, original), count) in SET.into_iter().zip(counts) {
                if count >= original {
                    self.victims[victim as usize] &= !squares;
                }
            }
        }
        if self.unpromotions.any()
            && let Some(counts) = counts_if_full(board, !them)
        {
            for ((victim, squares, original), count) in SET.into_iter().zip(counts) {
                if count <= original {
                    self.unpromotions &= !(board.by_role(victim.into()) & squares);
                }
            }
        }
    }
}

/// The officers that a player starts with: the kind, the squares that it can reach, how many.
const SET: [(Victim, Bitboard, usize); 5] = [
    (Victim::Knight, Bitboard::FULL, 2),
    (Victim::Bishop, Bitboard::LIGHT_SQUARES, 1),
    (Victim::Bishop, Bitboard::DARK_SQUARES, 1),
    (Victim::Rook, Bitboard::FULL, 2),
    (Victim::Queen, Bitboard::FULL, 1),
];

/// The count for each row of `SET`, if pawns and promoted pieces make eight.
fn counts_if_full(board: &Board, color: Color) -> Option<[usize; 5]> {
    let men = board.by_color(color);
    if men.count() <= 8 {
        return None;
    }
    let count = |role: Role, squares: Bitboard| (men & board.by_role(role) & squares).count();
    let counts = SET.map(|(victim, squares, _)| count(victim.into(), squares));
    let promoted: usize = SET.iter().zip(counts).map(|(row, n)| n.saturating_sub(row.2)).sum();
    (count(Role::Pawn, Bitboard::FULL) + promoted >= 8).then_some(counts)
}
