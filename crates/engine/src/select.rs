//! Where the search looks less, or more, than its depth says. All of it is a bet, and
//! `go mate` does without.

use std::ops::ControlFlow;

use shakmaty::{Chess, Move};

use crate::{
    node::Node,
    order::{exchange_nets, gives_check, is_quiet},
    search::{Searcher, Task},
    table::{Bound, Entry},
    value::{Value, Window, is_mate},
};

/// Reductions are summed in fractions of a ply.
const PLY: i32 = 1024;
/// A side that is this far behind takes no shortcuts, since they would hide that it gets mated.
const LOST: Value = -500;

/// What is known of a node before its moves are tried.
#[derive(Clone, Copy)]
pub(crate) struct Outlook {
    pub(crate) task: Task,
    /// The static evaluation.
    pub(crate) eval: Value,
    /// Whether that has risen since our last move.
    pub(crate) improving: bool,
}

/// What to do with a move near the leaves.
pub(crate) enum Prospect {
    Search,
    Skip,
    /// Skip it, and all other quiet moves but checks.
    SkipAllQuiet,
}

impl Outlook {
    /// `index` counts the moves searched so far, and `merit` is from the history.
    pub(crate) fn prospect(
        self,
        pos: &Chess,
        m: Move,
        index: usize,
        merit: i32,
        alpha: Value,
    ) -> Prospect {
        let depth = self.task.depth;
        if depth > 8 {
            return Prospect::Search;
        } else if !is_quiet(m) || gives_check(pos, m) {
            return if exchange_nets(pos, m, -95 * depth) {
                Prospect::Search
            } else {
                Prospect::Skip
            };
        }
        let is_late = index as i32 >= (4 + depth * depth) / (2 - i32::from(self.improving));
        let reduced = (depth - late_move_reduction(depth, index) + merit / 8000).max(0);
        if is_late || self.eval + 110 + 100 * reduced <= alpha {
            Prospect::SkipAllQuiet
        } else if merit < -2500 * depth || !exchange_nets(pos, m, -20 - 25 * reduced * reduced) {
            Prospect::Skip
        } else {
            Prospect::Search
        }
    }

    /// How many plies to take off the first look at a move.
    pub(crate) fn reduction(self, m: Move, index: usize, merit: i32) -> i32 {
        let Task { depth, window, expects_cut, .. } = self.task;
        if depth < 2 || index < 1 + usize::from(window.is_open()) {
            return 0;
        }
        let plies = i32::from(expects_cut) - i32::from(window.is_open()) - i32::from(!is_quiet(m));
        let worsening = if self.improving { 0 } else { PLY * 2 / 3 };
        (lateness(depth, index) + plies * PLY + worsening - merit / 7) / PLY
    }
}

impl Searcher<'_> {
    /// Tries to settle a node with a null window without trying its moves. `guess` is the
    /// evaluation, or what the table knows better.
    pub(crate) fn shortcut(
        &mut self,
        node: &Node,
        outlook: Outlook,
        guess: Value,
    ) -> Option<ControlFlow<Value>> {
        let Task { ply, depth, window, expects_cut } = outlook.task;
        let margin = guess - window.beta;
        if window.beta < LOST || is_mate(window.beta) || is_mate(guess) || !node.has_pieces() {
            return Some(ControlFlow::Continue(()));
        }
        // So far ahead that the plies left will hardly undo it.
        if depth <= 8 && margin >= 75 * (depth - i32::from(outlook.improving)) + 20 {
            return Some(ControlFlow::Break(window.beta + margin / 2));
        }
        // If even passing holds the window, a real move will.
        if depth >= 3
            && margin >= 0
            && self.frames[ply].last.is_some()
            && let Some(passed) = node.pass()
        {
            self.frames[ply + 1].last = None;
            let depth = depth - 4 - depth / 3 - (margin / 200).min(3);
            let task = Task { ply, depth, window, expects_cut };
            if self.descend(node, &passed, task)? >= window.beta {
                return Some(ControlFlow::Break(window.beta));
            }
        }
        Some(ControlFlow::Continue(()))
    }

    /// The plies to add for the table's move. It earns them if a shallow search without it finds
    /// nothing nearly as good. If that search holds the window too, it settles the node.
    pub(crate) fn singularity(
        &mut self,
        node: &Node,
        task: Task,
        entry: Entry,
    ) -> Option<ControlFlow<Value, i32>> {
        let Task { ply, depth, window, .. } = task;
        let is_trusted =
            entry.depth >= depth - 3 && entry.bound != Bound::Upper && !is_mate(entry.value);
        if depth < 6 || !is_trusted || entry.best.is_none() || ply as i32 >= 2 * self.iteration {
            return Some(ControlFlow::Continue(0));
        }
        let nearly = entry.value - 2 * depth;
        self.frames[ply].excluded = entry.best;
        let without = Task { depth: (depth - 1) / 2, window: Window::null(nearly - 1), ..task };
        let others = self.search(node, without);
        self.frames[ply].excluded = None;
        let others = others?;
        Some(if others < nearly {
            ControlFlow::Continue(1 + i32::from(!window.is_open() && others < nearly - 30))
        } else if nearly >= window.beta && !window.is_open() {
            ControlFlow::Break(nearly)
        } else {
            ControlFlow::Continue(-i32::from(entry.value >= window.beta))
        })
    }
}

/// How many plies to take off a quiet move for coming late in the order.
pub(crate) fn late_move_reduction(depth: i32, index: usize) -> i32 {
    lateness(depth, index) / PLY
}

fn lateness(depth: i32, index: usize) -> i32 {
    // Eight times the binary logarithm, in integers, so that every machine searches the same tree.
    let log = |n: u64| n.clamp(1, 255).pow(8).ilog2() as i32;
    PLY * 3 / 4 + 3 * log(depth as u64) * log(index as u64 + 1)
}
