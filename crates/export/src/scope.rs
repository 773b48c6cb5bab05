//! How much of each game is taken, whatever the form.

use std::sync::Arc;

use tabiya_pgn::{Ply, Record};
use tabiya_select::Filter;

use crate::Notation;

#[derive(Clone, Debug)]
pub(crate) struct Scope {
    pub(crate) max_plies: usize,
    pub(crate) notation: Notation,
    /// The filter that chose the games, which knows their hits.
    pub(crate) filter: Option<Arc<Filter>>,
}

/// The positions of a game that get a row or a line each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Positions {
    All,
    BeforeMoves,
    AfterMoves,
    Last,
}

impl Default for Scope {
    fn default() -> Scope {
        Scope { max_plies: usize::MAX, notation: Notation::San, filter: None }
    }
}

impl Scope {
    #[inline]
    pub(crate) fn ends_at(&self, ply: &Ply<'_>) -> bool {
        ply.index() == self.max_plies || ply.is_last()
    }

    #[inline]
    pub(crate) fn has(&self, positions: Positions, ply: &Ply<'_>) -> bool {
        ply.index() <= self.max_plies
            && match positions {
                Positions::All => true,
                Positions::BeforeMoves => !self.ends_at(ply),
                Positions::AfterMoves => ply.index() > 0,
                Positions::Last => self.ends_at(ply),
            }
    }

    pub(crate) fn hit(&self, record: &Record) -> Option<usize> {
        self.filter.as_ref()?.hit(record)
    }

    /// The filter that also says, for each row, whether its position is new.
    pub(crate) fn finding_new(&self, positions: Positions, filter: Filter) -> Filter {
        let scope = self.clone();
        filter.find_new(move |record| {
            let mut keys = Vec::new();
            record.for_each_ply(|ply| keys.extend(scope.has(positions, ply).then(|| ply.key())))?;
            Ok(keys)
        })
    }
}
