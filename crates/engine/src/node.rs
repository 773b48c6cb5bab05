//! A position as the search sees it.

use shakmaty::{
    Chess, EnPassantMode, Move, Position, PositionError, Rank, Role, zobrist::Zobrist64,
};

use crate::kpk::{self, Verdict};

/// A position and its hash key. Playing a move makes a copy, so nothing is ever undone.
#[derive(Clone)]
pub(crate) struct Node {
    pub(crate) pos: Chess,
    pub(crate) key: u64,
    /// How many plies back this position could have stood before.
    reversible: usize,
}

impl Node {
    pub(crate) fn new(pos: Chess) -> Node {
        Node { key: key_of(&pos), pos, reversible: 0 }
    }

    pub(crate) fn play(&self, m: Move) -> Node {
        let mut pos = self.pos.clone();
        pos.play_unchecked(m);
        let updated = self.pos.update_zobrist_hash(Zobrist64(self.key), m, EnPassantMode::Legal);
        let key = updated.map_or_else(|| key_of(&pos), |key| key.0);
        Node { pos, key, reversible: if m.is_zeroing() { 0 } else { self.reversible + 1 } }
    }

    /// The same board with the other side to move, unless that leaves a king in check.
    pub(crate) fn pass(&self) -> Option<Node> {
        let passed = self.pos.clone().swap_turn();
        passed.or_else(PositionError::ignore_too_much_material).ok().map(Node::new)
    }

    /// Whether this is a draw, given the keys of all earlier positions, of which the last `ply`
    /// belong to the search.
    pub(crate) fn is_draw(&self, earlier: &[u64], ply: usize) -> bool {
        if self.pos.halfmoves() >= 100 {
            return !self.pos.is_checkmate();
        }
        // A cycle that lies wholly below the root could be played again, so once is enough.
        let mut seen = false;
        for back in (4..=self.reversible.min(earlier.len())).step_by(2) {
            if earlier[earlier.len() - back] == self.key {
                if seen || back < ply {
                    return true;
                }
                seen = true;
            }
        }
        match self.pos.board().pawns().count() {
            0 => self.pos.is_insufficient_material(),
            1 => kpk::probe(&self.pos) == Some(Verdict::Draw),
            _ => false,
        }
    }

    /// The table does not know the fifty-move count, so its values hold only while that is low.
    pub(crate) fn is_far_from_fifty(&self) -> bool {
        self.pos.halfmoves() < 80
    }

    /// With only pawns left, having to move is often what loses.
    pub(crate) fn has_pieces(&self) -> bool {
        (self.pos.us() & !self.pos.board().pawns()).more_than_one()
    }

    /// Whether the moves might overflow shakmaty's list, which takes some two dozen queens.
    pub(crate) fn is_overcrowded(&self) -> bool {
        let (board, us) = (self.pos.board(), self.pos.us());
        let seventh = self.pos.turn().relative_rank(Rank::Seventh);
        let most_moves = |from| match board.role_at(from) {
            Some(Role::Pawn) if from.rank() == seventh => 12,
            Some(Role::Pawn) => 4,
            _ => (board.attacks_from(from) & !us).count(),
        };
        us.count() > 16 && us.into_iter().map(most_moves).sum::<usize>() > 268
    }
}

fn key_of(pos: &Chess) -> u64 {
    pos.zobrist_hash::<Zobrist64>(EnPassantMode::Legal).0
}
