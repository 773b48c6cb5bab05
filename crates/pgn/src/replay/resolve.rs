//! What a written move means, by shakmaty's move generator. The fast board is tested against this.

use shakmaty::{Move, Position, Role, Square, san::Suffix, uci::UciMove};

use crate::{GamePosition, MoveError, MoveToken};

impl MoveToken {
    /// The one legal move that fits, or `None` for a null move. Check marks and the `x` of a
    /// piece do not choose between moves, so they may be missing or false.
    ///
    /// # Errors
    /// If no legal move fits, or more than one.
    pub fn to_move(self, position: &impl Position) -> Result<Option<Move>, MoveError> {
        let Some((pawn, bishop)) = self.pawn_or_bishop() else { return resolve(self, position) };
        match (resolve(pawn, position), resolve(bishop, position)) {
            (Err(MoveError::Illegal), only) | (only, Err(MoveError::Illegal)) => only,
            _ => Err(MoveError::PawnOrBishop),
        }
    }
}

impl GamePosition {
    /// Like [`MoveToken::to_move`], and sure that a null move leaves a position of these rules.
    pub(crate) fn find(&self, token: MoveToken) -> Result<Option<Move>, MoveError> {
        match token.to_move(self)? {
            None if self.passed().is_none() => Err(MoveError::Illegal),
            mv => Ok(mv),
        }
    }
}

fn resolve(token: MoveToken, position: &impl Position) -> Result<Option<Move>, MoveError> {
    if let Some(side) = token.castling_side() {
        return position.castling_moves(side).first().map(|&mv| Some(mv)).ok_or(MoveError::Illegal);
    }
    let Some(to) = token.target() else {
        return if position.is_check() { Err(MoveError::Illegal) } else { Ok(None) };
    };
    let (file, rank) = (token.origin_file(), token.origin_rank());
    let origin = file.zip(rank).map(|(file, rank)| Square::from_coords(file, rank));
    let role =
        token.role().or_else(|| position.board().role_at(origin?)).ok_or(MoveError::Illegal)?;

    let mut moves = position.san_candidates(role, to);
    moves.retain(|mv| match mv.from() {
        None => token.is_drop(),
        Some(from) => {
            // A pawn with no file and no `x` goes straight: `d5` is never `exd5`.
            let straight = role == Role::Pawn && file.is_none();
            !token.is_drop()
                && file.is_none_or(|file| from.file() == file)
                && rank.is_none_or(|rank| from.rank() == rank)
                && (!straight || mv.is_capture() == token.is_capture())
        }
    });
    let reachable = !moves.is_empty();
    moves.retain(|mv| mv.promotion() == token.promotion());
    match (moves.as_slice(), origin) {
        ([mv], _) => Ok(Some(*mv)),
        ([_, _, ..], _) => Err(MoveError::Ambiguous),
        _ if reachable && token.promotion().is_none() => Err(MoveError::MissingPromotion),
        // Castling as the king's two squares: `e1g1`, or `e1h1`.
        (_, Some(from)) if role == Role::King => {
            let uci = UciMove::Normal { from, to, promotion: token.promotion() };
            uci.to_move(position).map(Some).map_err(|_| MoveError::Illegal)
        }
        _ => Err(MoveError::Illegal),
    }
}

/// Whether the check mark is true of the position after the move. A `+` for a mate is.
pub(super) fn is_marked_right(token: MoveToken, after: &impl Position) -> bool {
    // A variant's own win is written with or without `#`.
    after.is_variant_end()
        || match token.suffix() {
            None => !after.is_check(),
            Some(Suffix::Check) => after.is_check(),
            Some(Suffix::Checkmate) => after.is_checkmate(),
        }
}
