//! A tree of the games that a filter chooses, rooted where the filter looks.

use std::sync::Arc;

use tabiya_pgn::{Inputs, Ply, shakmaty::Chess};
use tabiya_select::{Filter, PositionPattern, Selection};

use super::options::{RootTest, bad_root};
use crate::{TreeError, TreeInput, TreeOptions};

impl TreeOptions {
    /// Starts at the filter's [`moves`](Filter::moves) or [`position`](Filter::position), if it has
    /// one. Where a FEN leaves out fields, the first game to reach its board fills them in.
    ///
    /// # Errors
    /// If the filter has several, or no game of chess can have that position.
    pub fn root_of(self, filter: &Filter) -> Result<TreeOptions, TreeError> {
        let pattern = match filter.positions().collect::<Vec<_>>()[..] {
            [] => return Ok(self),
            [pattern] => pattern,
            _ => {
                return Err(bad_root("a tree has one root, so give moves or a position only once"));
            }
        };
        if let Some(moves) = pattern.moves() {
            return self.moves(moves);
        }
        let refuse =
            |why: &dyn std::fmt::Display| bad_root(format!("the position cannot be a root: {why}"));
        let position = pattern.position().map_err(|error| refuse(&error))?;
        let position = position.as_chess().ok_or_else(|| refuse(&"it is not one of chess"))?;
        let root_test: Arc<dyn RootTest> = Arc::new(pattern.clone());
        Ok(TreeOptions { root_test: Some(root_test), ..self.position(position.clone()) })
    }

    /// [Reads](TreeOptions::read) the games that a filter chooses, on as many threads as
    /// [`jobs`](TreeOptions::jobs) says. Take the [root](TreeOptions::root_of) from the same filter.
    ///
    /// A game may reach the root in a variation that counts. [`invert`](Filter::invert) is about the
    /// other tests, since the games that miss the root make no tree.
    ///
    /// # Errors
    /// If the filter makes no sense, or has nothing but the root to invert.
    pub fn select(
        &self,
        inputs: &Inputs,
        filter: &Filter,
    ) -> Result<Selection<TreeInput>, TreeError> {
        filter.validate().map_err(bad_root)?;
        let (waiving, reading) = (self.clone(), self.clone());
        let filter =
            filter.for_tree(move |record| waiving.counts_variations(record)).map_err(|_| {
                bad_root("`invert` leaves the root as it is, so it needs another filter")
            })?;
        filter
            .select_and_replay(inputs, self.jobs, move |record| reading.read(record))
            .map_err(bad_root)
    }
}

impl RootTest for PositionPattern {
    fn fits_ply(&self, ply: &Ply<'_>) -> bool {
        self.matches(ply)
    }

    fn fits(&self, position: &Chess) -> bool {
        self.matches_position(&position.clone().into())
    }
}
