//! The move that nearly every token is: from square to square, by the only man that can get there.

use std::hint::select_unpredictable;

use shakmaty::Move;

use super::{
    Board,
    attack::unblocked,
    first, square,
    tables::{BACK_RANKS, BETWEEN, KING, LETTERS, MOVERS, ORIGINS, PAWN, ROLES, WRITTEN_ORIGINS},
};
use crate::MoveToken;

impl Board {
    /// Plays such a move, whatever its check mark. Anything else leaves the board as it was.
    ///
    /// Looking at all that attacks both kings would be most of the work, and is seldom needed. A
    /// man can expose its own king only by leaving a line on which an enemy aims at it. It can give
    /// check only from its new square, or by leaving such a line to the other king.
    #[inline(always)]
    pub(crate) fn play_regular(&mut self, token: MoveToken) -> Option<Move> {
        let [to, written_origin, role] = token.indices();
        let (turn, is_capture) = (self.turn(), token.is_capture());
        let target = 1u64 << to;
        let origins = ORIGINS[turn as usize][usize::from(is_capture)][role][to];
        let rivals = origins & self.pieces[role] & self.us & WRITTEN_ORIGINS[written_origin];
        // Nearly always there is one. Then the next move need not wait for the look at its path.
        let origin = match rivals & rivals.wrapping_sub(1) {
            0 => rivals,
            _ => Some(unblocked(rivals, to, self.occupied())).filter(|it| it.is_power_of_two())?,
        };
        let allowed = select_unpredictable(is_capture, self.them, !self.occupied());
        let promotes = select_unpredictable(role == PAWN, BACK_RANKS, 0);
        if !token.is_plain() || target & allowed & !promotes == 0 || origin == 0 {
            return None;
        }
        let from = first(origin);
        if BETWEEN[to][from] & self.occupied() != 0 {
            return None;
        }
        let path = origin | target;
        let occupied = self.occupied() ^ origin | target;

        let pinners = self.aiming_through(self.our_king, from) & self.them;
        let mut king = self.our_king;
        // These two are known early, which makes a wrong guess of the processor's cheaper.
        if (role == KING) | self.in_check || pinners != 0 {
            if !self.is_safe(origin, target, target) {
                return None;
            }
            king = select_unpredictable(role == KING, to as u8, king);
            self.rights &= select_unpredictable(role == KING, self.them, !0);
        }
        let uncovered = self.aiming_through(self.their_king, from) & self.us;

        let victim = self.role_at(to);
        self.pieces[victim] ^= target;
        self.pieces[role] ^= path;
        self.letters[from] = 0;
        self.letters[to] = LETTERS[turn as usize][role];
        self.rights &= !path;

        let their_king = usize::from(self.their_king) % 64;
        let mut checkers = ORIGINS[turn as usize][1][role][their_king] & target;
        checkers = select_unpredictable(BETWEEN[their_king][to] & occupied == 0, checkers, 0);
        if uncovered != 0 {
            checkers |= unblocked(uncovered, their_king, occupied);
        }
        self.in_check = checkers != 0;
        self.hand_over(king, path, target, is_capture | (role == PAWN));
        Some(Move::Normal {
            role: MOVERS[role],
            from: square(from),
            capture: ROLES[victim],
            to: square(to),
            promotion: None,
        })
    }

    /// Ends the turn of a side whose men have left or entered the squares of `path`.
    #[inline(always)]
    pub(super) fn hand_over(&mut self, king: u8, path: u64, taken: u64, is_progress: bool) {
        (self.us, self.them) = (self.them & !taken, self.us ^ path);
        (self.our_king, self.their_king) = (self.their_king, king);
        self.last_move = path;
        self.ply += 1;
        self.last_progress = select_unpredictable(is_progress, self.ply, self.last_progress);
    }

    /// Gives a move that names only its squares, such as `g1f3`, the role and the `x` of SAN.
    #[inline(always)]
    pub(crate) fn complete(&self, token: MoveToken) -> MoveToken {
        let [to, written_origin, _] = token.indices();
        let role = self.role_at(first(WRITTEN_ORIGINS[written_origin]));
        token.with_role_number(role).with_capture(self.them >> to & 1 == 1)
    }
}
