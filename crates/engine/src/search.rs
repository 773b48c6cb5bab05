//! Principal variation search: alpha-beta that assumes its first move is best, and only
//! tries to prove so for the others.

use shakmaty::{Move, MoveList, Position};
use tabiya_uci_server::Search;

use crate::{
    eval::evaluate,
    node::Node,
    order::{History, Picker, exchange_nets, gain, is_quiet, placing},
    table::{Bound, Entry, Table},
    value::{INFINITY, MATE, MAX_PLY, Value, is_mate},
};

/// Even with no time at all, this many nodes may be spent to finish the first iteration.
const GRACE_NODES: u64 = 4096;

/// What the search remembers about each ply of the line that it is in.
#[derive(Clone, Default)]
pub(crate) struct Frame {
    /// The best line from here.
    pub(crate) pv: Vec<Move>,
    /// The static evaluation, unless in check.
    eval: Option<Value>,
    /// The [`placing`] of the move that led here. A pass has none.
    last: Option<usize>,
}

/// The state of one search. Its methods return `None` when it has been stopped.
pub(crate) struct Searcher<'a> {
    pub(crate) control: &'a Search,
    pub(crate) table: &'a mut Table,
    pub(crate) history: &'a mut History,
    /// The keys of the game and then of the current line, without the current position.
    pub(crate) keys: Vec<u64>,
    pub(crate) frames: Vec<Frame>,
    pub(crate) nodes: u64,
    pub(crate) seldepth: usize,
    /// The depth of the current iteration.
    pub(crate) iteration: i32,
    /// Switches off every shortcut that could overlook a mate.
    pub(crate) exhaustive: bool,
}

impl Searcher<'_> {
    /// Searches `child` of `parent`, with the window and the result from the parent's side.
    fn descend(
        &mut self,
        parent: &Node,
        child: &Node,
        depth: i32,
        ply: usize,
        (alpha, beta): (Value, Value),
    ) -> Option<Value> {
        self.keys.push(parent.key);
        let value = self.search(child, depth, ply + 1, -beta, -alpha);
        self.keys.pop();
        Some(-value?)
    }

    /// Searches the `index`th move that `node` tries. All but the first get a cheap look first,
    /// `reduction` plies shallower and with a null window, and the full one only if they surprise.
    pub(crate) fn try_move(
        &mut self,
        node: &Node,
        (index, m): (usize, Move),
        (depth, reduction): (i32, i32),
        ply: usize,
        (alpha, beta): (Value, Value),
    ) -> Option<Value> {
        let child = node.play(m);
        self.frames[ply + 1].last = Some(placing(&node.pos, m));
        let is_check = child.pos.is_check();
        let extend = is_check && (ply as i32) < 2 * self.iteration && !self.exhaustive;
        let depth = depth - 1 + i32::from(extend && exchange_nets(&node.pos, m, 0));
        if index > 0 {
            let reduction = (reduction - i32::from(is_check)).min(depth - 1).max(0);
            let null_window = (alpha, alpha + 1);
            let mut value = self.descend(node, &child, depth - reduction, ply, null_window)?;
            if value > alpha && reduction > 0 {
                value = self.descend(node, &child, depth, ply, null_window)?;
            }
            if value <= alpha || beta == alpha + 1 {
                return Some(value);
            }
        }
        self.descend(node, &child, depth, ply, (alpha, beta))
    }

    fn count_node(&mut self, ply: usize) -> Option<()> {
        let in_grace = self.iteration == 1 && self.nodes < GRACE_NODES;
        if self.control.should_stop(self.nodes) && !in_grace {
            return None;
        }
        self.nodes += 1;
        self.seldepth = self.seldepth.max(ply);
        Some(())
    }

    fn search(
        &mut self,
        node: &Node,
        mut depth: i32,
        ply: usize,
        alpha: Value,
        beta: Value,
    ) -> Option<Value> {
        self.frames[ply].pv.clear();
        if node.is_draw(&self.keys, ply) {
            return self.count_node(ply).map(|()| 0);
        } else if depth <= 0 || ply + 1 >= MAX_PLY || node.is_overcrowded() {
            return self.quiesce(node, 0, ply, alpha, beta);
        }
        self.count_node(ply)?;
        let (pos, is_pv) = (&node.pos, beta - alpha > 1);

        // No line from here can beat a mate that is already known.
        let mated = -MATE + ply as Value;
        if !is_pv && (mated >= beta || -mated - 1 <= alpha) {
            return Some(if mated >= beta { beta } else { alpha });
        }

        // The principal line is always searched, so that it is whole. The table does not know
        // the fifty-move count.
        let entry = self.table.get(node.key, ply);
        if let Some(entry) = entry.filter(|e| e.depth >= depth && e.settles(alpha, beta))
            && !is_pv
            && pos.halfmoves() < 80
        {
            return Some(entry.value);
        }
        let hash_move = entry.and_then(|entry| entry.best);

        let eval = (!pos.is_check()).then(|| evaluate(pos));
        self.frames[ply].eval = eval;
        let improving = ply >= 2 && eval > self.frames[ply - 2].eval;
        let selective = !self.exhaustive && eval.is_some();
        if selective && !is_pv && !is_mate(beta) && node.has_pieces() {
            let margin = eval.unwrap_or(0) - beta;
            if depth <= 6 && margin >= 80 * (depth - i32::from(improving)) + 20 {
                return Some(beta + margin / 2);
            }
            // If even passing holds the window, a real move will.
            if depth >= 3
                && margin >= 0
                && self.frames[ply].last.is_some()
                && let Some(passed) = node.pass()
            {
                self.frames[ply + 1].last = None;
                let depth = depth - 4 - depth / 4 - (margin / 200).min(2);
                if self.descend(node, &passed, depth, ply, (alpha, beta))? >= beta {
                    return Some(beta);
                }
            }
        }
        // A node that no earlier iteration cared about probably matters little.
        if selective && depth >= 4 && hash_move.is_none() {
            depth -= 1;
        }

        let mut moves = pos.legal_moves();
        if moves.is_empty() {
            return Some(if pos.is_check() { mated } else { 0 });
        }
        let last = self.frames[ply].last;
        let rank = |m| match hash_move == Some(m) {
            true => i32::MAX,
            false => self.history.rank(pos, m, last, ply),
        };
        let mut picker = Picker::new(&mut moves, rank);
        let mut quiets = MoveList::new();
        let mut found = Entry { best: None, value: -INFINITY, bound: Bound::Upper, depth };
        let mut index = 0;
        while let Some(m) = picker.next() {
            let alpha = alpha.max(found.value);
            // Near the leaves, skip what looks hopeless, once some move avoids being mated.
            if selective && depth <= 7 && !is_mate(found.value) && node.has_pieces() {
                let is_late = index as i32 >= (4 + depth * depth) / (2 - i32::from(improving));
                let is_futile = eval.unwrap_or(0) + 90 + 100 * depth <= alpha;
                let affordable = if is_quiet(m) { -50 * depth } else { -95 * depth };
                if is_quiet(m) && !is_pv && (is_late || is_futile) {
                    picker.skip_quiet();
                    continue;
                } else if !is_pv && !exchange_nets(pos, m, affordable) {
                    continue;
                }
            }
            let mut reduction = 0;
            if is_quiet(m) {
                quiets.push(m);
                if selective && depth >= 3 && index >= 2 {
                    reduction = late_move_reduction(depth, index) + i32::from(!improving)
                        - i32::from(is_pv)
                        - self.history.merit(pos, m, last) / 5000;
                }
            }
            let value = self.try_move(node, (index, m), (depth, reduction), ply, (alpha, beta))?;
            index += 1;
            found.value = found.value.max(value);
            if value >= beta {
                (found.best, found.bound) = (Some(m), Bound::Lower);
                if is_quiet(m) {
                    self.history.learn(pos, &quiets, last, depth, ply);
                }
                break;
            } else if value > alpha {
                (found.best, found.bound) = (Some(m), Bound::Exact);
                self.extend_pv(ply, m);
            }
        }
        self.table.put(node.key, ply, found);
        Some(found.value)
    }

    /// Plays out captures and checks' replies, so that only quiet positions are evaluated.
    /// `depth` counts down from zero.
    fn quiesce(
        &mut self,
        node: &Node,
        depth: i32,
        ply: usize,
        alpha: Value,
        beta: Value,
    ) -> Option<Value> {
        self.count_node(ply)?;
        self.frames[ply].pv.clear();
        let pos = &node.pos;
        if ply + 1 >= MAX_PLY || depth <= -12 || node.is_overcrowded() {
            return Some(evaluate(pos));
        }
        let entry = self.table.get(node.key, ply);
        if let Some(entry) = entry.filter(|e| beta - alpha == 1 && e.settles(alpha, beta))
            && pos.halfmoves() < 80
        {
            return Some(entry.value);
        }
        // The side to move may decline to capture, unless it is in check or may be stalemated.
        let in_check = pos.is_check();
        let standing = if in_check { -MATE + ply as Value } else { evaluate(pos) };
        if standing >= beta && node.has_pieces() {
            return Some(standing);
        }
        let mut moves = pos.legal_moves();
        if moves.is_empty() && !in_check {
            return Some(0);
        }
        moves.retain(|&mut m| in_check || !is_quiet(m));

        let mut found = Entry { best: None, value: standing, bound: Bound::Upper, depth: 0 };
        for m in Picker::new(&mut moves, |m| 8 * gain(m) - m.role() as i32) {
            let alpha = alpha.max(found.value);
            if alpha >= beta {
                break;
            } else if !in_check && standing + gain(m) + 250 <= alpha {
                found.value = found.value.max(standing + gain(m) + 250);
                continue;
            } else if !is_mate(found.value) && !exchange_nets(pos, m, 0) {
                continue;
            }
            let value = -self.quiesce(&node.play(m), depth - 1, ply + 1, -beta, -alpha)?;
            found.value = found.value.max(value);
            if value > alpha {
                found.best = Some(m);
                self.extend_pv(ply, m);
            }
        }
        if found.value >= beta {
            found.bound = Bound::Lower;
        }
        if entry.is_none_or(|entry| entry.depth == 0) {
            self.table.put(node.key, ply, found);
        }
        Some(found.value)
    }

    /// Makes the best line at `ply` be `m` and then the best line after it.
    pub(crate) fn extend_pv(&mut self, ply: usize, m: Move) {
        if let [frame, next, ..] = &mut self.frames[ply..] {
            frame.pv.clear();
            frame.pv.push(m);
            frame.pv.extend_from_slice(&next.pv);
        }
    }
}

/// How many plies to take off a quiet move that comes late in the order.
pub(crate) fn late_move_reduction(depth: i32, index: usize) -> i32 {
    // Twice the binary logarithm, in integers, so that every machine searches the same tree.
    let log = |n: u32| (n * n).max(1).ilog2() as i32;
    (12 + log(depth as u32) * log(index as u32)) / 19
}
