//! Principal variation search: alpha-beta that assumes its first move is best, and only
//! tries to prove so for the others.

use std::ops::ControlFlow;

use shakmaty::{Chess, Move, MoveList, Position};
use tabiya_uci_server::Search;

use crate::{
    eval::{evaluate, fade},
    history::{History, Recent, placing},
    network::Network,
    node::Node,
    order::{Picker, is_quiet, rank},
    select::{Outlook, Prospect},
    table::{Bound, Entry, ShortMove, Table},
    value::{INFINITY, MATE, MAX_PLY, Value, Window, is_mate},
};

/// Even with no time at all, this many nodes may be spent to finish the first iteration.
const GRACE_NODES: u64 = 4096;

/// What is asked of the search at a node.
#[derive(Clone, Copy)]
pub(crate) struct Task {
    /// The distance from the root.
    pub(crate) ply: usize,
    /// The plies left to search.
    pub(crate) depth: i32,
    pub(crate) window: Window,
    /// Whether some move will probably exceed the window.
    pub(crate) expects_cut: bool,
}

/// What the search remembers about each ply of the line that it is in.
#[derive(Clone, Default)]
pub(crate) struct Frame {
    /// The best line from here.
    pub(crate) pv: Vec<Move>,
    /// The [`placing`] of the move that led here. A pass has none.
    pub(crate) last: Option<usize>,
    /// A move to do without, to see what the others are worth.
    pub(crate) excluded: Option<ShortMove>,
    /// The static evaluation, unless in check.
    eval: Option<Value>,
}

/// The state of one search. Its methods return `None` when it has been stopped.
pub(crate) struct Searcher<'a> {
    pub(crate) control: &'a Search,
    pub(crate) table: &'a mut Table,
    pub(crate) history: &'a mut History,
    pub(crate) network: &'a mut Network,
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
    pub(crate) fn search(&mut self, node: &Node, mut task: Task) -> Option<Value> {
        let Task { ply, depth, window, .. } = task;
        self.frames[ply].pv.clear();
        if node.is_draw(&self.keys, ply) {
            return self.count_node(ply).map(|()| 0);
        } else if depth <= 0 || ply + 1 >= MAX_PLY || node.is_overcrowded() {
            return self.quiesce(node, ply, 0, window);
        }
        self.count_node(ply)?;
        let pos = &node.pos;

        // No line from here can beat a mate that is already known.
        let mated = -MATE + ply as Value;
        if !window.is_open() && (mated >= window.beta || -mated - 1 <= window.alpha) {
            return Some(if mated >= window.beta { window.beta } else { window.alpha });
        }

        // The table knows nothing of a search that leaves out a move.
        let is_whole = self.frames[ply].excluded.is_none();
        let known = self.table.get(node.key, ply);
        let raw_eval = self.raw_eval(pos, known);
        let entry = known.filter(|_| is_whole);
        if let Some(entry) = entry.filter(|entry| entry.depth >= depth && entry.settles(window))
            && node.is_far_from_fifty()
        {
            return Some(entry.value);
        }
        let hash_move = entry.and_then(|entry| entry.best);

        let eval = (!pos.is_check()).then(|| self.corrected(pos, raw_eval));
        self.frames[ply].eval = eval;
        self.history.killers[ply + 1] = None;
        // A node that no earlier iteration cared about probably matters little.
        if !self.exhaustive && is_whole && depth >= 4 && hash_move.is_none() {
            task.depth -= i32::from(window.is_open() || task.expects_cut);
        }
        let improving = ply >= 2 && eval > self.frames[ply - 2].eval;
        let outlook =
            eval.filter(|_| !self.exhaustive).map(|eval| Outlook { task, eval, improving });
        if let Some(outlook) = outlook.filter(|_| is_whole && !window.is_open()) {
            let guess = entry.map_or(outlook.eval, |entry| entry.refine(outlook.eval));
            if let ControlFlow::Break(value) = self.shortcut(node, outlook, guess)? {
                return Some(value);
            }
        }
        let mut extension = 0;
        if let Some(entry) = entry.filter(|_| !self.exhaustive) {
            match self.singularity(node, task, entry)? {
                ControlFlow::Break(value) => return Some(value),
                ControlFlow::Continue(plies) => extension = plies,
            }
        }

        let mut moves = pos.legal_moves();
        if moves.is_empty() {
            return Some(if pos.is_check() { mated } else { 0 });
        }
        let picker = Picker::new(&mut moves, hash_move);
        let (value, best) = self.try_moves(node, task, picker, outlook, extension)?;
        if !is_whole {
            return Some(if value == -INFINITY { window.alpha } else { value });
        }
        let (bound, depth) = (Bound::of(value, window), task.depth);
        let found = Entry { best: best.map(ShortMove::from), value, bound, depth, raw_eval };
        self.table.put(node.key, ply, found);
        // What a capture wins is no error of the evaluation.
        if let Some(eval) = eval.filter(|_| best.is_none_or(is_quiet) && !is_mate(value)) {
            self.history.correct(pos, found.refine(eval) - eval, depth);
        }
        Some(value)
    }

    /// The best value, and its move if that is above alpha. Without an `outlook`, every move is
    /// searched in full. The first is searched `extension` plies deeper.
    fn try_moves(
        &mut self,
        node: &Node,
        task: Task,
        mut picker: Picker,
        outlook: Option<Outlook>,
        extension: i32,
    ) -> Option<(Value, Option<Move>)> {
        let (pos, ply, recent) = (&node.pos, task.ply, self.recent(task.ply));
        let (mut best_value, mut best, mut failed) = (-INFINITY, None, MoveList::new());
        let may_skip = !task.window.is_open() && node.has_pieces();
        let mut index = 0;
        while let Some(m) = picker.next(|m| rank(self.history, pos, m, recent, ply)) {
            if self.frames[ply].excluded == Some(m.into()) {
                continue;
            }
            let (window, merit) =
                (task.window.above(best_value), self.history.merit(pos, m, recent));
            // Nothing is skipped until some move avoids being mated.
            if let Some(outlook) = outlook.filter(|_| may_skip && !is_mate(best_value)) {
                match outlook.prospect(pos, m, index, merit, window.alpha) {
                    Prospect::Search => {}
                    Prospect::Skip => continue,
                    Prospect::SkipAllQuiet => {
                        picker.skip_quiet(pos);
                        continue;
                    }
                }
            }
            let value = if index == 0 {
                self.try_first(node, m, Task { depth: task.depth + extension, ..task })?
            } else {
                let reduction = outlook.map_or(0, |outlook| outlook.reduction(m, index, merit));
                self.try_later(node, m, Task { window, ..task }, reduction)?
            };
            index += 1;
            best_value = best_value.max(value);
            if value >= window.beta {
                if is_quiet(m) {
                    self.history.killers[ply] = Some(m);
                }
                self.history.learn(pos, m, &failed, recent, task.depth);
                return Some((value, Some(m)));
            } else if value > window.alpha {
                best = Some(m);
                self.extend_pv(ply, m);
            } else {
                failed.push(m);
            }
        }
        Some((best_value, best))
    }

    /// Searches the first move of `node`, with the whole window.
    pub(crate) fn try_first(&mut self, node: &Node, m: Move, task: Task) -> Option<Value> {
        let child = self.play(node, m, task.ply);
        self.descend(node, &child, Task { depth: task.depth - 1, ..task })
    }

    /// Searches any other move. It gets a cheap look, `reduction` plies shallower and with a null
    /// window, and the full one only if it surprises.
    pub(crate) fn try_later(
        &mut self,
        node: &Node,
        m: Move,
        task: Task,
        reduction: i32,
    ) -> Option<Value> {
        let (child, alpha) = (self.play(node, m, task.ply), task.window.alpha);
        let full = Task { depth: task.depth - 1, ..task };
        let narrow = Task { window: Window::null(alpha), ..full };
        let reduction = (reduction - i32::from(child.pos.is_check())).min(full.depth - 1);
        if reduction > 0 {
            let shallow = Task { depth: full.depth - reduction, expects_cut: false, ..narrow };
            let value = self.descend(node, &child, shallow)?;
            if value <= alpha {
                return Some(value);
            }
        }
        let value = self.descend(node, &child, narrow)?;
        if value > alpha && task.window.is_open() {
            self.descend(node, &child, full)
        } else {
            Some(value)
        }
    }

    fn play(&mut self, node: &Node, m: Move, ply: usize) -> Node {
        self.frames[ply + 1].last = Some(placing(&node.pos, m));
        node.play(m)
    }

    /// Searches `child` to the depth of `task`, whose other parts are from the side of `parent`,
    /// as is the result.
    pub(crate) fn descend(&mut self, parent: &Node, child: &Node, task: Task) -> Option<Value> {
        let Task { ply, depth, window, expects_cut } = task;
        let expects_cut = !expects_cut && !window.is_open();
        self.keys.push(parent.key);
        let value = self.search(child, Task { ply: ply + 1, depth, window: -window, expects_cut });
        self.keys.pop();
        Some(-value?)
    }

    pub(crate) fn count_node(&mut self, ply: usize) -> Option<()> {
        let in_grace = self.iteration == 1 && self.nodes < GRACE_NODES;
        if self.control.should_stop(self.nodes) && !in_grace {
            return None;
        }
        self.nodes += 1;
        self.seldepth = self.seldepth.max(ply);
        Some(())
    }

    /// The evaluation as the table keeps it: that of the board and the turn alone.
    pub(crate) fn raw_eval(&mut self, pos: &Chess, entry: Option<Entry>) -> Value {
        entry.map_or_else(|| evaluate(self.network, pos), |entry| entry.raw_eval)
    }

    /// The evaluation, less its usual error. Known draws and bare kings have none.
    pub(crate) fn corrected(&self, pos: &Chess, raw_eval: Value) -> Value {
        let is_guess = raw_eval != 0 && pos.us().more_than_one() && pos.them().more_than_one();
        fade(raw_eval + if is_guess { self.history.correction(pos) } else { 0 }, pos)
    }

    fn recent(&self, ply: usize) -> Recent {
        [self.frames[ply].last, self.frames[ply - 1].last]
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
