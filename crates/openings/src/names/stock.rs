//! Tells when a game can reach no named position any more.
//!
//! A game only ever loses men, castling rights, and pawns that have not moved. Call those its stock.
//! A named position can follow only while the game has all of the stock that the position has.
//!
//! A stock fits in the 64 bits of a board, so that "has all of" is one test:
//!
//! ```text
//! ranks 1 and 8   the rooks that may castle
//! ranks 2 and 7   the pawns that have not moved
//! ranks 3 to 6    one bit for each man, filled from a3 on
//! ```
//!
//! Most named positions have all the stock of some other one, and so add nothing to the question.
//! [`LEAST`] lists the others.

use tabiya_pgn::shakmaty::Bitboard;

const HOME_RANKS: u64 = 0x00ff_0000_0000_ff00;
const FIRST_BIT_OF_MEN: u32 = 16;
const MOST_MEN: usize = 32;

/// What is left of one game's stock.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stock {
    bits: u64,
    /// The entries of [`LEAST`] before this one are out of reach, and will stay so.
    first_in_reach: usize,
}

impl Stock {
    pub(super) const FULL: Stock = Stock { bits: u64::MAX, first_in_reach: 0 };

    /// Takes in the game's next position, and says whether it or a later one can have a name.
    ///
    /// A square that has never been empty is taken to have its pawn, which errs on the safe side.
    #[inline]
    pub(super) fn allows_name(&mut self, occupied: Bitboard, castling_rights: Bitboard) -> bool {
        self.bits &= stock_of(occupied, castling_rights, occupied.count());
        while LEAST.get(self.first_in_reach).is_some_and(|needed| needed & !self.bits != 0) {
            self.first_in_reach += 1;
        }
        self.first_in_reach < LEAST.len()
    }
}

#[inline]
fn stock_of(pawns: Bitboard, castling_rights: Bitboard, men: usize) -> u64 {
    let one_for_each = (1 << men.min(MOST_MEN)) - 1;
    (pawns.0 & HOME_RANKS) | castling_rights.0 | (one_for_each << FIRST_BIT_OF_MEN)
}

/// The test below works these out from the names, and prints them if they differ.
#[rustfmt::skip]
const LEAST: [u64; 108] = [
    0x00e3_003f_ffff_e300, 0x00e0_01ff_ffff_e300, 0x00e0_07ff_ffff_a200, 0x0067_00ff_ffff_e300,
    0x0093_07ff_ffff_c100, 0x00b0_07ff_ffff_a300, 0x00b3_03ff_ffff_c100, 0x008f_01ff_ffff_c700,
    0x00a7_07ff_ffff_8300, 0x00b3_03ff_ffff_8700, 0x00c4_07ff_ffff_e300, 0x00e3_00ff_ffff_e181,
    0x0123_07ff_ffff_e400, 0x0007_07ff_ffff_4781, 0x0027_07ff_ffff_e500, 0x0065_03ff_ffff_e380,
    0x0087_01ff_ffff_e581, 0x00c7_01ff_ffff_c381, 0x00c7_03ff_ffff_e300, 0x00c7_07ff_ffff_e100,
    0x00e3_0fff_ffff_e000, 0x0123_07ff_ffff_4701, 0x0063_0fff_ffff_b300, 0x0063_0fff_ffff_e300,
    0x0067_03ff_ffff_e181, 0x0083_3fff_ffff_0381, 0x00a2_3fff_ffff_b200, 0x00a2_3fff_ffff_e200,
    0x00a6_3fff_ffff_2300, 0x00b0_3fff_ffff_b100, 0x00b5_0fff_ffff_e100, 0x00c7_0fff_ffff_6300,
    0x00e0_3fff_ffff_6300, 0x00e3_0fff_ffff_c081, 0x00e4_1fff_ffff_c300, 0x81f3_007f_ffff_a381,
    0x0033_3fff_ffff_4700, 0x0064_ffff_ffff_6200, 0x00a0_ffff_ffff_6300, 0x00a3_3fff_ffff_c300,
    0x00e3_0fff_ffff_c700, 0x8121_0fff_ffff_a381, 0x81c3_07ff_ffff_d081, 0x81e0_0fff_ffff_c700,
    0x81e1_07ff_ffff_e081, 0x81e3_01ff_ffff_a381, 0x81e7_03ff_ffff_e100, 0x0087_ffff_ffff_8300,
    0x00a2_ffff_ffff_a300, 0x00a3_ffff_ffff_2300, 0x00b3_3fff_ffff_6300, 0x00c3_0fff_ffff_e681,
    0x00c7_3fff_ffff_c300, 0x00e0_ffff_ffff_b100, 0x00e1_3fff_ffff_c700, 0x00e2_3fff_ffff_c700,
    0x00e9_3fff_ffff_e100, 0x8163_0fff_ffff_6700, 0x81a0_07ff_ffff_e781, 0x81e0_3fff_ffff_b100,
    0x81ef_0fff_ffff_0500, 0x0023_7fff_ffff_c381, 0x00a3_ffff_ffff_a500, 0x00b4_ffff_ffff_3300,
    0x00c3_3fff_ffff_c681, 0x00c3_ffff_ffff_b100, 0x00e1_ffff_ffff_e100, 0x00e9_3fff_ffff_e081,
    0x8127_1fff_ffff_4f00, 0x81a3_0fff_ffff_b281, 0x81b3_0fff_ffff_6181, 0x81e2_1fff_ffff_c580,
    0x81e2_3fff_ffff_c600, 0x81e7_07ff_ffff_1f00, 0x81f3_07ff_ffff_0781, 0x0089_1fff_ffff_ef81,
    0x0093_ffff_ffff_b300, 0x00a7_ffff_ffff_b100, 0x00a7_ffff_ffff_e100, 0x00b2_3fff_ffff_c781,
    0x00c6_ffff_ffff_b300, 0x00e3_ffff_ffff_a900, 0x00e5_3fff_ffff_e181, 0x00e7_ffff_ffff_8081,
    0x01c7_0fff_ffff_af01, 0x8122_3fff_ffff_c781, 0x812f_1fff_ffff_c700, 0x81c7_0fff_ffff_8781,
    0x81cd_3fff_ffff_e100, 0x81ed_0fff_ffff_e500, 0x0027_ffff_ffff_6381, 0x00b2_ffff_ffff_c381,
    0x80ee_0fff_ffff_fc80, 0x8166_3fff_ffff_6f00, 0x81a2_3fff_ffff_a781, 0x81b8_1fff_ffff_d381,
    0x81c1_1fff_ffff_f381, 0x81e3_3fff_ffff_6481, 0x00b5_ffff_ffff_c381, 0x00e7_ffff_ffff_2681,
    0x8153_1fff_ffff_e781, 0x81e7_0fff_ffff_ad81, 0x8145_3fff_ffff_ef81, 0x819d_3fff_ffff_a781,
    0x81cd_7fff_ffff_c381, 0x81ad_ffff_ffff_f281, 0x81ee_ffff_ffff_ec81, 0x817f_ffff_ffff_3f81,
];

#[cfg(test)]
mod tests {
    use tabiya_pgn::{
        Game,
        shakmaty::{Position, Rank},
    };

    use super::*;
    use crate::names::table::rows;

    #[test]
    fn the_least_stocks_are_those_of_the_names() {
        let stock = |(_, _, moves)| {
            let game: Game = format!("{moves} *").parse().unwrap();
            let (_, position) = game.positions().last().unwrap();
            let board = position.board();
            let unmoved = (board.white() & Rank::Second) | (board.black() & Rank::Seventh);
            let rights = position.castles().castling_rights();
            stock_of(board.pawns() & unmoved, rights, board.occupied().count())
        };
        let mut stocks: Vec<u64> = rows().map(stock).collect();
        stocks.sort_by_key(|&stock| (stock.count_ones(), stock));
        let mut least: Vec<u64> = Vec::new();
        for stock in stocks {
            if least.iter().all(|less| less & !stock != 0) {
                least.push(stock);
            }
        }
        assert!(least == LEAST, "{least:#018x?}");
    }
}
