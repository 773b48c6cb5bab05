//! Taking a move back.

use shakmaty::{Bitboard, CastlingSide, Move, Role};

use crate::{
    EnPassant, MoveKind, RetroPosition, UnMove, Victim, material::Allowance, unmove::home,
};

/// An unmove that the position does not allow.
#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
#[error("{unmove} is not a legal unmove in {position}")]
pub struct IllegalUnMoveError {
    unmove: UnMove,
    position: Box<RetroPosition>,
}

impl RetroPosition {
    /// The position before the move that `unmove` takes back.
    ///
    /// It gains a castling right only by an un-castling, since fewer rights never rule out an
    /// earlier move. Its en passant state is [`EnPassant::Unknown`], unless `unmove` is en passant.
    /// [`RetroPosition::predecessors`] spells out the possibilities.
    ///
    /// # Errors
    ///
    /// If the unmove is not legal.
    pub fn retract(&self, unmove: UnMove) -> Result<RetroPosition, IllegalUnMoveError> {
        self.require_legal(unmove)?;
        let mut earlier = self.clone();
        earlier.retract_unchecked(unmove);
        Ok(earlier)
    }

    /// [`RetroPosition::retract`] in place, for an unmove that is known to be legal.
    ///
    /// An illegal one leaves a meaningless position.
    #[inline]
    pub fn retract_unchecked(&mut self, unmove: UnMove) {
        let (us, them) = (!self.turn, self.turn);
        let Some(role) = self.board.role_at(unmove.from) else { return };
        self.board.discard_piece_at(unmove.from);
        let role = if unmove.is_unpromotion() { Role::Pawn } else { role };
        self.board.set_piece_at(unmove.to, role.of(us));

        if let (Some(square), Some(victim)) = (unmove.uncapture_square(), unmove.uncapture()) {
            self.board.set_piece_at(square, victim.of(them));
        } else if let Some(side) = castling_side(unmove, role) {
            let (_, corner) = home(us, side);
            self.board.discard_piece_at(side.rook_to(us));
            self.board.set_piece_at(corner, us.rook());
            self.castling_rights.add(corner);
        }
        if let Some(stocks) = &mut self.stocks {
            if let Some(victim) = unmove.uncapture().and_then(Victim::from_role) {
                let count = stocks[them].count_mut(victim);
                *count = count.saturating_sub(1);
            }
            let count = &mut stocks[us].unpromotions;
            *count = count.saturating_sub(unmove.is_unpromotion().into());
        }
        self.en_passant = match unmove.kind() {
            MoveKind::EnPassant => EnPassant::Possible(unmove.from),
            _ => EnPassant::Unknown,
        };
        self.turn = us;
    }

    /// Counts the sequences of `depth` unmoves that lead back from here.
    pub fn perft(&self, depth: u32) -> u64 {
        if depth == 0 {
            return 1;
        }
        let (mut count, mut unmoves) = (0, Vec::new());
        let mut pending = vec![(self.clone(), depth)];
        while let Some((position, depth)) = pending.pop() {
            unmoves.clear();
            position.generate(&Allowance::of(&position), Bitboard::FULL, &mut unmoves);
            if depth == 1 {
                count += unmoves.len() as u64;
                continue;
            }
            pending.extend(unmoves.iter().map(|&unmove| {
                let mut earlier = position.clone();
                earlier.retract_unchecked(unmove);
                (earlier, depth - 1)
            }));
        }
        count
    }

    fn require_legal(&self, unmove: UnMove) -> Result<(), IllegalUnMoveError> {
        if self.is_legal(unmove) {
            Ok(())
        } else {
            Err(IllegalUnMoveError { unmove, position: Box::new(self.clone()) })
        }
    }
}

impl UnMove {
    /// The forward move that this takes back. `position` is the one *after* that move, in which
    /// the unmove is made.
    ///
    /// # Errors
    ///
    /// If the unmove is not legal there.
    pub fn to_move(&self, position: &RetroPosition) -> Result<Move, IllegalUnMoveError> {
        position.require_legal(*self)?;
        let role = position.board.role_at(self.from).expect("a legal unmove moves a piece");
        let (from, to, capture) = (self.to, self.from, self.uncapture());
        Ok(if self.is_en_passant() {
            Move::EnPassant { from, to }
        } else if self.is_unpromotion() {
            Move::Normal { role: Role::Pawn, from, to, capture, promotion: Some(role) }
        } else if let Some(side) = castling_side(*self, role) {
            let (king, rook) = home(!position.turn, side);
            Move::Castle { king, rook }
        } else {
            Move::Normal { role, from, to, capture, promotion: None }
        })
    }
}

#[inline]
fn castling_side(unmove: UnMove, role: Role) -> Option<CastlingSide> {
    (role == Role::King && unmove.from.abs_diff(unmove.to) == 2)
        .then(|| CastlingSide::from_king_side(unmove.from > unmove.to))
}
