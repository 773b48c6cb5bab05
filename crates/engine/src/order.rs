//! Move ordering. Alpha-beta is only fast when the best move comes first.

use arrayvec::ArrayVec;
use shakmaty::{Chess, Move, MoveList, Position, Role, attacks::attacks};

use crate::{
    history::{History, Recent},
    table::ShortMove,
    value::Value,
};

/// Neither a capture nor a promotion to a queen.
pub(crate) fn is_quiet(m: Move) -> bool {
    !m.is_capture() && m.promotion() != Some(Role::Queen)
}

/// Whether the man that moves then attacks the king. Discovered checks are too rare to look for.
pub(crate) fn gives_check(pos: &Chess, m: Move) -> bool {
    let board = pos.board();
    let reach = attacks(m.to(), m.role().of(pos.turn()), board.occupied());
    (reach & board.kings() & pos.them()).any()
}

fn worth(role: Role) -> Value {
    [100, 325, 325, 500, 975, 10_000][role as usize - 1]
}

/// The material that a move wins before any reply.
pub(crate) fn gain(m: Move) -> Value {
    m.capture().map_or(0, worth) + m.promotion().map_or(0, |role| worth(role) - worth(Role::Pawn))
}

/// Whether `m` nets at least `threshold` if both sides go on capturing on its square,
/// cheapest piece first, for as long as it pays them.
pub(crate) fn exchange_nets(pos: &Chess, m: Move, threshold: Value) -> bool {
    let Move::Normal { from, to, role, promotion, .. } = m else { return gain(m) >= threshold };
    let board = pos.board();
    let mut occupied = board.occupied().without(from);
    let mut target = promotion.unwrap_or(role);
    // The side that captured last, and how far ahead it is. It wins ties only if it is ours.
    let (mut side, mut lead) = (pos.turn(), gain(m) - threshold);
    if lead < 0 {
        return false;
    }
    while lead < worth(target) {
        let attackers = board.attacks_to(to, !side, occupied) & occupied;
        let cheapest = |role| Some((role, (attackers & board.by_role(role)).first()?));
        let Some((role, from)) = Role::ALL.into_iter().find_map(cheapest) else { break };
        occupied.discard(from);
        (side, lead, target) = (!side, worth(target) - lead - 1, role);
    }
    side == pos.turn()
}

/// Sound captures by victim, the killer, quiet moves by merit, then losing captures.
pub(crate) fn rank(history: &History, pos: &Chess, m: Move, recent: Recent, ply: usize) -> i32 {
    let merit = history.merit(pos, m, recent);
    if !is_quiet(m) {
        let band = if exchange_nets(pos, m, -merit / 64) { 100_000 } else { -100_000 };
        band + 16 * gain(m) + merit
    } else if history.killers[ply] == Some(m) {
        50_000
    } else {
        merit
    }
}

/// Hands out moves best first. Most nodes need only one or two, so it never sorts them all, and it
/// ranks none until the table's move has failed.
pub(crate) struct Picker<'a> {
    moves: &'a mut MoveList,
    hash_move: Option<ShortMove>,
    ranks: ArrayVec<i32, 272>,
}

impl<'a> Picker<'a> {
    pub(crate) fn new(moves: &'a mut MoveList, hash_move: Option<ShortMove>) -> Picker<'a> {
        Picker { moves, hash_move, ranks: ArrayVec::new() }
    }

    pub(crate) fn next(&mut self, rank: impl Fn(Move) -> i32) -> Option<Move> {
        if let Some(wanted) = self.hash_move.take()
            && let Some(i) = self.moves.iter().position(|&m| wanted == m.into())
        {
            return Some(self.moves.swap_remove(i));
        }
        if self.ranks.is_empty() {
            self.ranks.extend(self.moves.iter().map(|&m| rank(m)));
        }
        let best = self.ranks.iter().max()?;
        let i = self.ranks.iter().position(|rank| rank == best)?;
        Some(self.take(i))
    }

    /// Drops the quiet moves that are left, but for checks.
    pub(crate) fn skip_quiet(&mut self, pos: &Chess) {
        for i in (0..self.ranks.len()).rev() {
            if is_quiet(self.moves[i]) && !gives_check(pos, self.moves[i]) {
                self.take(i);
            }
        }
    }

    fn take(&mut self, i: usize) -> Move {
        self.ranks.swap_remove(i);
        self.moves.swap_remove(i)
    }
}
