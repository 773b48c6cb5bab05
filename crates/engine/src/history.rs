//! What a search learns as it goes: which moves tend to be good, and where the evaluation errs.

use shakmaty::{Bitboard, Chess, Move, Position};

use crate::{
    order::is_quiet,
    shape::PLACINGS,
    value::{MAX_PLY, Value},
};

const MAX_MERIT: i32 = 8192;
const CORRECTION_BITS: u32 = 14;
/// The three corrections of a position, summed, are this many times its centipawns.
const CORRECTION_GRAIN: i32 = 160;

/// Which piece a move puts where.
pub(crate) fn placing(pos: &Chess, m: Move) -> usize {
    (pos.turn() as usize * 6 + m.role() as usize - 1) * 64 + m.to() as usize
}

/// The [`placing`] of the opponent's last move, and of ours before it. A pass has none.
pub(crate) type Recent = [Option<usize>; 2];

/// A running average. The nearer it is to its limit, the less it moves that way.
#[derive(Clone, Copy, Default)]
struct Merit(i16);

impl Merit {
    fn get(self) -> i32 {
        self.0.into()
    }

    fn nudge(&mut self, change: i32) {
        self.0 += (change - self.get() * change.abs() / MAX_MERIT) as i16;
    }
}

pub(crate) struct History {
    /// The latest quiet move that caused a cutoff, at each ply.
    pub(crate) killers: [Option<Move>; MAX_PLY + 1],
    /// Quiet moves, by their side and their two squares.
    quiet: Vec<Merit>,
    /// Quiet moves, by a recent move and then by their placing.
    following: Vec<[Merit; PLACINGS]>,
    /// The other moves, by their placing and then by their victim.
    captures: Vec<[Merit; 6]>,
    /// By how much searches have exceeded the evaluation.
    corrections: Vec<Merit>,
}

impl History {
    pub(crate) fn new() -> History {
        let zero = Merit::default();
        History {
            killers: [None; MAX_PLY + 1],
            quiet: vec![zero; 2 * 64 * 64],
            following: vec![[zero; PLACINGS]; PLACINGS],
            captures: vec![[zero; 6]; PLACINGS],
            corrections: vec![zero; 6 << CORRECTION_BITS],
        }
    }

    /// How well `m` has done in like places.
    pub(crate) fn merit(&self, pos: &Chess, m: Move, recent: Recent) -> i32 {
        let this = placing(pos, m);
        if !is_quiet(m) {
            return self.captures[this][victim(m)].get();
        }
        let after = |earlier: Option<usize>| earlier.map_or(0, |at| self.following[at][this].get());
        self.quiet[route(pos, m)].get() + after(recent[0]) + after(recent[1])
    }

    /// Rewards `best`, which caused a cutoff, at the cost of the moves that `failed` before it.
    pub(crate) fn learn(
        &mut self,
        pos: &Chess,
        best: Move,
        failed: &[Move],
        recent: Recent,
        depth: i32,
    ) {
        let bonus = (150 * depth - 50).min(1300);
        self.reward(pos, best, recent, bonus);
        // That a capture was better says nothing against a quiet move.
        for &m in failed.iter().filter(|&&m| is_quiet(best) || !is_quiet(m)) {
            self.reward(pos, m, recent, -bonus);
        }
    }

    fn reward(&mut self, pos: &Chess, m: Move, recent: Recent, bonus: i32) {
        let this = placing(pos, m);
        if !is_quiet(m) {
            return self.captures[this][victim(m)].nudge(bonus);
        }
        self.quiet[route(pos, m)].nudge(bonus);
        for earlier in recent.into_iter().flatten() {
            self.following[earlier][this].nudge(bonus);
        }
    }

    /// What to add to the evaluation, going by positions with the same pawns or the same pieces.
    pub(crate) fn correction(&self, pos: &Chess) -> Value {
        likenesses(pos).map(|at| self.corrections[at].get()).iter().sum::<i32>() / CORRECTION_GRAIN
    }

    /// Notes that a search found `error` more than the corrected evaluation.
    pub(crate) fn correct(&mut self, pos: &Chess, error: Value, depth: i32) {
        let change = (error * depth).clamp(-MAX_MERIT / 4, MAX_MERIT / 4);
        for at in likenesses(pos) {
            self.corrections[at].nudge(change);
        }
    }
}

fn route(pos: &Chess, m: Move) -> usize {
    (pos.turn() as usize * 64 + m.from().map_or(0, usize::from)) * 64 + m.to() as usize
}

fn victim(m: Move) -> usize {
    m.capture().map_or(0, usize::from)
}

/// The places in `corrections` for the pawns, for White's pieces and for Black's.
fn likenesses(pos: &Chess) -> [usize; 3] {
    let (board, pawns) = (pos.board(), pos.board().pawns());
    let place = |part: usize, squares: Bitboard, marked: Bitboard| {
        let mix = |bits: u64| bits.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let hash =
            mix(mix(squares.0).swap_bytes() ^ (squares & marked).0) >> (64 - CORRECTION_BITS);
        (2 * part + pos.turn() as usize) << CORRECTION_BITS | hash as usize
    };
    [
        place(0, pawns, board.white()),
        place(1, board.white() & !pawns, board.rooks_and_queens()),
        place(2, board.black() & !pawns, board.rooks_and_queens()),
    ]
}
