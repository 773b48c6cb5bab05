//! All the castling and en passant states that one unmove can lead back to.

use shakmaty::{Bitboard, CastlingSide, Color, Rank};

use crate::{
    EnPassant, IllegalUnMoveError, RetroPosition, UnMove, special::can_capture_en_passant,
    unmove::home,
};

impl RetroPosition {
    /// Every position from which the move behind `unmove` leads here.
    ///
    /// They share a board, and differ in the castling rights that the move gave up and in the
    /// en passant capture that it passed over. None has [`EnPassant::Unknown`]. The first has the
    /// fewest rights.
    ///
    /// ```
    /// use tabiya_retro::RetroPosition;
    ///
    /// let position: RetroPosition = "4k3/8/8/8/8/8/8/4K1R1 b".parse()?;
    /// let earlier = position.predecessors("g1h1".parse()?)?;
    /// assert_eq!(earlier[0].to_string(), "4k3/8/8/8/8/8/8/4K2R w - - 0 1");
    /// assert_eq!(earlier[1].to_string(), "4k3/8/8/8/8/8/8/4K2R w K - 0 1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the unmove is not legal.
    pub fn predecessors(&self, unmove: UnMove) -> Result<Vec<RetroPosition>, IllegalUnMoveError> {
        let plain = self.retract(unmove)?;
        let optional = plain.rights_lost_by(unmove) & !plain.castling_rights;
        let mut all = Vec::new();
        for en_passant in plain.en_passant_states() {
            all.extend(optional.carry_rippler().map(|rights| RetroPosition {
                castling_rights: plain.castling_rights | rights,
                en_passant,
                ..plain.clone()
            }));
        }
        Ok(all)
    }

    /// The rights that this board can hold and that the forward move would end.
    fn rights_lost_by(&self, unmove: UnMove) -> Bitboard {
        let touched = Bitboard::from(unmove.from).with(unmove.to);
        let mut rights = Bitboard::EMPTY;
        for color in Color::ALL {
            for side in CastlingSide::ALL {
                let (king, rook) = home(color, side);
                if self.board.king_of(color) == Some(king)
                    && self.board.by_piece(color.rook()).contains(rook)
                    && (touched.contains(king) || touched.contains(rook))
                {
                    rights.add(rook);
                }
            }
        }
        rights
    }

    /// The known states that this position's state stands for.
    fn en_passant_states(&self) -> Vec<EnPassant> {
        if self.en_passant != EnPassant::Unknown {
            return vec![self.en_passant];
        }
        let offers = Bitboard::from(self.turn.relative_rank(Rank::Sixth))
            .into_iter()
            .filter(|&square| can_capture_en_passant(&self.board, self.turn, square))
            .map(EnPassant::Possible)
            .filter(|&en_passant| {
                self.rules.check(RetroPosition { en_passant, ..self.clone() }.to_setup()).is_ok()
            });
        [EnPassant::Impossible].into_iter().chain(offers).collect()
    }
}
