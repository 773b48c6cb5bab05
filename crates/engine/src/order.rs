//! Move ordering. Alpha-beta is only fast when the best move comes first.

use shakmaty::{Chess, Move, MoveList, Position, Role};

use crate::value::{MAX_PLY, Value};

/// Neither a capture nor a promotion to a queen.
pub(crate) fn is_quiet(m: Move) -> bool {
    !m.is_capture() && m.promotion() != Some(Role::Queen)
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

/// The 768 ways to put a piece on a square.
const PLACINGS: usize = 12 * 64;
const MAX_MERIT: i32 = 8192;

/// Which piece a move puts where.
pub(crate) fn placing(pos: &Chess, m: Move) -> usize {
    (pos.turn() as usize * 6 + m.role() as usize - 1) * 64 + m.to() as usize
}

/// Which quiet moves have caused cutoffs so far.
pub(crate) struct History {
    /// The latest such move at each ply.
    killers: [Option<Move>; MAX_PLY],
    anywhere: [i16; PLACINGS],
    /// By the opponent's last move.
    in_reply: Vec<[i16; PLACINGS]>,
}

impl History {
    pub(crate) fn new() -> History {
        let in_reply = vec![[0; PLACINGS]; PLACINGS];
        History { killers: [None; MAX_PLY], anywhere: [0; PLACINGS], in_reply }
    }

    pub(crate) fn merit(&self, pos: &Chess, m: Move, last: Option<usize>) -> i32 {
        let this = placing(pos, m);
        i32::from(self.anywhere[this]) + last.map_or(0, |last| self.in_reply[last][this].into())
    }

    /// Rewards the last of the quiet moves `tried`, which caused a cutoff, at the others' cost.
    pub(crate) fn learn(
        &mut self,
        pos: &Chess,
        tried: &[Move],
        last: Option<usize>,
        depth: i32,
        ply: usize,
    ) {
        self.killers[ply] = tried.last().copied();
        let bonus = (120 * depth - 60).min(1200);
        for (i, &m) in tried.iter().enumerate() {
            let change = if i + 1 == tried.len() { bonus } else { -bonus };
            // The nearer a merit is to its limit, the less it moves that way.
            let adjust = |merit: &mut i16| {
                *merit += (change - i32::from(*merit) * bonus / MAX_MERIT) as i16;
            };
            adjust(&mut self.anywhere[placing(pos, m)]);
            if let Some(last) = last {
                adjust(&mut self.in_reply[last][placing(pos, m)]);
            }
        }
    }

    /// Sound captures by victim, the killer, quiet moves by merit, then losing captures.
    pub(crate) fn rank(&self, pos: &Chess, m: Move, last: Option<usize>, ply: usize) -> i32 {
        if !is_quiet(m) {
            let band = if exchange_nets(pos, m, 0) { 100_000 } else { -100_000 };
            band + 8 * gain(m) - m.role() as i32
        } else if self.killers[ply] == Some(m) {
            50_000
        } else {
            self.merit(pos, m, last)
        }
    }
}

/// Hands out moves best first. Most nodes need only one or two, so it never sorts them all.
pub(crate) struct Picker<'a> {
    moves: &'a mut MoveList,
    ranks: [i32; 272],
}

impl<'a> Picker<'a> {
    pub(crate) fn new(moves: &'a mut MoveList, rank: impl Fn(Move) -> i32) -> Picker<'a> {
        let mut ranks = [0; 272];
        for (slot, &m) in ranks.iter_mut().zip(moves.iter()) {
            *slot = rank(m);
        }
        Picker { moves, ranks }
    }

    /// Drops the quiet moves that are left.
    pub(crate) fn skip_quiet(&mut self) {
        for i in (0..self.moves.len()).rev() {
            if is_quiet(self.moves[i]) {
                self.take(i);
            }
        }
    }

    fn take(&mut self, i: usize) -> Move {
        self.ranks[i] = self.ranks[self.moves.len() - 1];
        self.moves.swap_remove(i)
    }
}

impl Iterator for Picker<'_> {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        let best = (0..self.moves.len()).max_by_key(|&i| self.ranks[i])?;
        Some(self.take(best))
    }
}
