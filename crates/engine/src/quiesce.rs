//! The search past the nominal depth, which goes on until the position is quiet enough to evaluate.

use shakmaty::Position;

use crate::{
    node::Node,
    order::{Picker, exchange_nets, gain, is_quiet},
    search::Searcher,
    table::{Bound, Entry},
    value::{MATE, MAX_PLY, Value, Window, is_mate},
};

/// Only a composed position has longer runs of captures, and too many of them.
const LONGEST: i32 = 12;
/// What a capture may win besides its victim.
const WINDFALL: Value = 250;

impl Searcher<'_> {
    /// Plays out captures and the replies to checks. `depth` counts down from zero.
    pub(crate) fn quiesce(
        &mut self,
        node: &Node,
        ply: usize,
        depth: i32,
        window: Window,
    ) -> Option<Value> {
        self.count_node(ply)?;
        self.frames[ply].pv.clear();
        let (pos, in_check) = (&node.pos, node.pos.is_check());
        let entry = self.table.get(node.key, ply);
        if let Some(entry) = entry.filter(|entry| entry.settles(window) && node.is_far_from_fifty())
        {
            return Some(entry.value);
        }
        let raw_eval = self.raw_eval(pos, entry);
        let eval = self.corrected(pos, raw_eval);
        if ply + 1 >= MAX_PLY || depth <= -LONGEST || node.is_overcrowded() {
            return Some(eval);
        }
        // The side to move may decline to capture, unless it is in check or may be stalemated.
        let standing = match in_check {
            true => -MATE + ply as Value,
            false => {
                entry.filter(|entry| !is_mate(entry.value)).map_or(eval, |entry| entry.refine(eval))
            }
        };
        if standing >= window.beta && node.has_pieces() {
            return Some(standing);
        }
        let mut moves = pos.legal_moves();
        if moves.is_empty() && !in_check {
            return Some(0);
        }
        moves.retain(|&mut m| in_check || !is_quiet(m));

        let mut found =
            Entry { best: None, value: standing, bound: Bound::Upper, depth: 0, raw_eval };
        let mut picker = Picker::new(&mut moves, entry.and_then(|entry| entry.best));
        while found.value < window.beta
            && let Some(m) = picker.next(|m| 8 * gain(m) - m.role() as i32)
        {
            let window = window.above(found.value);
            let hope = standing + gain(m) + WINDFALL;
            if !in_check && hope <= window.alpha {
                found.value = found.value.max(hope);
                continue;
            } else if !is_mate(found.value) && !exchange_nets(pos, m, 0) {
                continue;
            }
            let value = -self.quiesce(&node.play(m), ply + 1, depth - 1, -window)?;
            found.value = found.value.max(value);
            if value > window.alpha {
                found.best = Some(m.into());
                self.extend_pv(ply, m);
            }
        }
        if found.value >= window.beta {
            found.bound = Bound::Lower;
        }
        if entry.is_none_or(|entry| entry.depth == 0) {
            self.table.put(node.key, ply, found);
        }
        Some(found.value)
    }
}
