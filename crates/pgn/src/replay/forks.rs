//! The positions that variations start from and return to.
//!
//! A variation replaces the move before it, so it needs the position before that move. Keeping that
//! for every move would cost as much as playing it, so the tokens ahead are searched for the next fork.

use crate::{Record, token::Raw};

pub(super) struct Forks<'a, P> {
    record: &'a Record,
    /// Where the next move is written that a variation replaces, or else a place that no token has.
    next: u32,
    /// The position before the last such move.
    before: P,
    /// Each line that an open variation has interrupted.
    outer: Vec<Interrupted<P>>,
}

struct Interrupted<P> {
    /// Where a further variation on the same move would start.
    before: P,
    /// Where the line goes on.
    after: P,
}

impl<'a, P: Clone> Forks<'a, P> {
    #[inline(always)]
    pub(super) fn new(record: &'a Record, start: &P) -> Forks<'a, P> {
        let mut forks = Forks { record, next: 0, before: start.clone(), outer: Vec::new() };
        forks.look_ahead(&record.tokens);
        forks
    }

    #[inline(always)]
    pub(super) fn is_on_main_line(&self) -> bool {
        self.outer.is_empty()
    }

    #[inline(always)]
    pub(super) fn before_move(&mut self, mv: &Raw, position: &P) {
        if mv.at == self.next {
            self.before.clone_from(position);
        }
    }

    /// Takes the last move back. `rest` is the tokens after the `(`.
    #[inline(always)]
    pub(super) fn enter(&mut self, position: &mut P, rest: &[Raw]) {
        let after = std::mem::replace(position, self.before.clone());
        self.outer.push(Interrupted { before: self.before.clone(), after });
        self.look_ahead(rest);
    }

    /// Returns to the line that the variation has interrupted.
    #[inline(always)]
    pub(super) fn leave(&mut self, position: &mut P) {
        if let Some(Interrupted { before, after }) = self.outer.pop() {
            (self.before, *position) = (before, after);
        }
    }

    /// Finds the next fork. It has to be called again after tokens were skipped.
    #[inline(always)]
    pub(super) fn look_ahead(&mut self, rest: &[Raw]) {
        let open =
            self.record.has_variations.then(|| rest.iter().position(|it| it.code == Raw::OPEN));
        let before_open = &rest[..open.flatten().unwrap_or(0)];
        self.next = before_open.iter().rfind(|raw| raw.is_move()).map_or(u32::MAX, |raw| raw.at);
    }
}
