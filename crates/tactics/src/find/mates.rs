//! Mates, by their length and their pattern.

use shakmaty::{Bitboard, Position, Role, attacks};

use crate::{
    Man, Tactic, Theme,
    line::Step,
    safety::{attackers, men},
};

const BY_LENGTH: [Theme; 5] =
    [Theme::MateIn1, Theme::MateIn2, Theme::MateIn3, Theme::MateIn4, Theme::MateIn5];

pub(super) fn mate_in(step: Step<'_>) -> Option<Tactic> {
    let king = mated_king(step)?;
    let theme = *BY_LENGTH.get(step.ply / 2)?;
    mate(theme, step, king, Bitboard::FULL)
}

pub(super) fn back_rank(step: Step<'_>) -> Option<Tactic> {
    let (king, board) = (mated_king(step)?, step.board_after());
    let rank = Bitboard::from_rank(king.piece.color.backrank());
    let ahead = attacks::king_attacks(king.square) & !rank;
    let is_shield =
        |man: Man| man.piece.color == king.piece.color && attackers(board, man).is_empty();
    let is_shut_in = ahead.into_iter().all(|square| Man::at(board, square).is_some_and(is_shield));
    (rank.contains(king.square) && is_shut_in)
        .then(|| mate(Theme::BackRankMate, step, king, rank))?
}

pub(super) fn smothered(step: Step<'_>) -> Option<Tactic> {
    let (king, board) = (mated_king(step)?, step.board_after());
    let is_shut_in = attacks::king_attacks(king.square).is_subset(board.by_color(king.piece.color));
    is_shut_in.then(|| mate(Theme::SmotheredMate, step, king, board.by_role(Role::Knight)))?
}

fn mated_king(step: Step<'_>) -> Option<Man> {
    let is_mate = step.next().is_none() && step.after().is_check() && step.after().is_checkmate();
    is_mate.then(|| step.enemy_king())?
}

/// The tactic, if the check comes from one of some squares.
fn mate(theme: Theme, step: Step<'_>, king: Man, from: Bitboard) -> Option<Tactic> {
    let checker = men(step.board_after(), step.after().checkers() & from).next()?;
    Some(Tactic::new(theme, step.ply, checker, [king]))
}
