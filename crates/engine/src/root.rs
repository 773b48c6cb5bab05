//! Iterative deepening, and what the GUI is told about it.

use std::cmp::Reverse;

use shakmaty::{CastlingMode, Move, Position};
use tabiya_uci_server::{
    Search,
    protocol::{BestMove, Bound, Score, UciInfo, UciMove},
};

use crate::{
    node::Node,
    order::{is_quiet, rank},
    search::{Frame, Searcher, Task},
    select::late_move_reduction,
    uci::Tabiya,
    value::{INFINITY, MAX_PLY, Value, Window, is_mate, to_score},
};

/// `go mate` prunes nothing up to this depth, so it misses no mate in four.
const EXHAUSTIVE_DEPTH: i32 = 7;

/// A first move, the best play after it, and its exact value at some depth.
#[derive(Clone)]
struct Line {
    pv: Vec<Move>,
    value: Value,
    depth: i32,
}

pub(crate) fn think(engine: &mut Tabiya, control: &Search) -> BestMove {
    let (root, spelling, limits) = (engine.root.clone(), engine.spelling(), control.limits());
    let mut moves = candidates(&root, control);
    if moves.is_empty() {
        let score = if root.pos.is_check() { Score::mate(0) } else { Score::Cp(0) };
        control.info(UciInfo::new().depth(0).score(score).nodes(0));
        return BestMove::none();
    } else if moves.len() == 1 {
        control.mark_forced();
    }
    moves.sort_by_key(|&m| Reverse(rank(&engine.history, &root.pos, m, [None; 2], 0)));

    // What the table holds was found with pruning, and could hide a mate.
    if limits.mate.is_some() {
        engine.table.clear();
    }
    let max_depth = match limits.mate.map(|moves| moves.clamp(1, 100) as i32) {
        Some(moves) if 2 * moves - 1 <= EXHAUSTIVE_DEPTH => 2 * moves - 1,
        Some(moves) => 4 * moves,
        None => i32::MAX,
    };
    engine.table.begin_search();
    let wanted = engine.multipv.min(moves.len());
    let mut searcher = Searcher {
        control,
        table: &mut engine.table,
        history: &mut engine.history,
        network: &mut engine.network,
        keys: engine.keys.clone(),
        frames: vec![Frame::default(); MAX_PLY + 1],
        nodes: 0,
        seldepth: 0,
        iteration: 0,
        exhaustive: false,
    };

    let mut lines =
        vec![Line { pv: vec![moves[0]], value: searcher.raw_eval(&root.pos, None), depth: 0 }];
    for depth in 1..=max_depth.min(MAX_PLY as i32 - 1) {
        searcher.iteration = depth;
        searcher.exhaustive = limits.mate.is_some() && depth <= EXHAUSTIVE_DEPTH;
        let mut found = Vec::new();
        let is_whole = (0..wanted).all(|rank| {
            let (guess, mut line) = (lines.get(rank).map_or(0, |line| line.value), None);
            let ended = searcher.aspire(&root, &mut moves[rank..], guess, &mut line);
            found.extend(line);
            ended.is_some()
        });
        found.sort_by_key(|line| Reverse(line.value));
        if !is_whole {
            searcher.salvage(&mut lines, found, spelling);
            break;
        }
        lines = found;
        searcher.report(&lines, None, spelling);
        for (slot, line) in moves.iter_mut().zip(&lines) {
            *slot = line.pv[0];
        }
        let best = UciMove::from_move(moves[0], spelling);
        if !control.should_deepen(depth as u32, best, to_score(lines[0].value)) {
            break;
        }
    }
    engine.nodes += searcher.nodes;
    let mut pv = lines[0].pv.iter().map(|&m| UciMove::from_move(m, spelling));
    pv.next().map_or(BestMove::none(), BestMove::new).ponder(pv.next())
}

/// The legal moves among `searchmoves`, or all legal moves if that leaves none.
fn candidates(root: &Node, control: &Search) -> Vec<Move> {
    let mut asked = Vec::new();
    for &uci in &control.limits().searchmoves {
        match uci.to_move(&root.pos) {
            Ok(m) if asked.contains(&m) => {}
            Ok(m) => asked.push(m),
            Err(_) => {
                control.info(UciInfo::new().string(format!("searchmoves: illegal move {uci}")))
            }
        }
    }
    if asked.is_empty() { root.pos.legal_moves().to_vec() } else { asked }
}

impl Searcher<'_> {
    /// Finds the best of `moves` and puts it first. The window starts narrow around `guess`, which
    /// is faster, and widens until the value falls inside.
    fn aspire(
        &mut self,
        root: &Node,
        moves: &mut [Move],
        guess: Value,
        line: &mut Option<Line>,
    ) -> Option<()> {
        let mut width = if self.iteration < 4 || is_mate(guess) { 2 * INFINITY } else { 20 };
        let (mut alpha, mut beta) = (guess - width, guess + width);
        loop {
            (alpha, beta) = (alpha.max(-INFINITY), beta.min(INFINITY));
            let value = self.search_root(root, moves, Window { alpha, beta }, line)?;
            width *= 2;
            if value <= alpha {
                alpha = value - width;
            } else if value >= beta {
                beta = value + width;
            } else {
                return Some(());
            }
        }
    }

    /// `line` gets each new best line as it is found, so that a stop does not lose it.
    fn search_root(
        &mut self,
        root: &Node,
        moves: &mut [Move],
        window: Window,
        line: &mut Option<Line>,
    ) -> Option<Value> {
        let (depth, mut best) = (self.iteration, -INFINITY);
        for index in 0..moves.len() {
            let (m, window) = (moves[index], window.above(best));
            let task = Task { ply: 0, depth, window, expects_cut: false };
            let is_late = index >= 3 && is_quiet(m) && !self.exhaustive;
            let reduction = if is_late { late_move_reduction(depth, index) - 1 } else { 0 };
            let value = match index {
                0 => self.try_first(root, m, task)?,
                _ => self.try_later(root, m, task, reduction)?,
            };
            best = best.max(value);
            if value > window.alpha {
                moves[..=index].rotate_right(1);
                self.extend_pv(0, m);
                *line = (value < window.beta).then(|| Line {
                    pv: self.frames[0].pv.clone(),
                    value,
                    depth,
                });
                if value >= window.beta {
                    break;
                }
            }
        }
        Some(best)
    }

    /// Makes the most of a broken-off iteration. It has `found` the best of only some moves, so if
    /// the value has dropped, an unsearched move may well restore it.
    fn salvage(&self, lines: &mut Vec<Line>, found: Vec<Line>, spelling: CastlingMode) {
        let is_usable = found.len() >= lines.len();
        if is_usable && (lines[0].depth == 0 || found[0].value >= lines[0].value) {
            *lines = found;
            return self.report(lines, None, spelling);
        }
        self.report(lines, None, spelling);
        if is_usable && lines.len() == 1 && found[0].pv[0] != lines[0].pv[0] {
            *lines = found;
            self.report(lines, Some(Bound::Lower), spelling);
        }
    }

    fn report(&self, lines: &[Line], bound: Option<Bound>, spelling: CastlingMode) {
        for (rank, line) in (1..).zip(lines) {
            let mut info = UciInfo::new()
                .depth(line.depth as u32)
                .seldepth(self.seldepth as u32)
                .multipv(rank)
                .score(to_score(line.value))
                .nodes(self.nodes)
                .hashfull(self.table.fullness() as u32)
                .pv(line.pv.iter().map(|&m| UciMove::from_move(m, spelling)));
            info.bound = bound;
            self.control.info(info);
        }
    }
}
