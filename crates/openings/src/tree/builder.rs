//! Gathers games into a tree.

use std::fmt;

use super::{
    games::Games,
    options::Root,
    read::Visit,
    table::{Edge, Holds, Table},
};
use crate::{Tree, TreeError, TreeInput, TreeOptions};

/// The pending moves are taken in once there are this many, or twice as many as the table has.
/// Waiting longer would take more memory, and not waiting would go through the table more often.
const MIN_PENDING: usize = 1 << 19;

/// Games that no move refers to are dropped once there are this many games, or twice as many as
/// the last time.
const MIN_GAMES_TO_SWEEP: usize = 1 << 18;

/// Gathers games into a [`Tree`], whose page has an example. Its memory follows the number of
/// different moves, however many games have them.
pub struct TreeBuilder {
    options: TreeOptions,
    table: Table,
    games: Games,
    added: u32,
    /// The most plies that a game was read for.
    depth: usize,
    next_sweep: usize,
}

impl TreeBuilder {
    /// A builder with no games yet.
    pub fn new(options: TreeOptions) -> TreeBuilder {
        let (table, games) = (Table::new(), Games::default());
        let depth = options.depth.unwrap_or(TreeOptions::DEFAULT_DEPTH);
        TreeBuilder { options, table, games, added: 0, depth, next_sweep: MIN_GAMES_TO_SWEEP }
    }

    /// Adds a game that was [read](TreeOptions::read) with this builder's options. Says whether it
    /// counts, which it does if it reaches the root.
    ///
    /// # Errors
    /// If the tree has outgrown [`TreeOptions::max_size`]. That may be seen only some games later.
    pub fn add(&mut self, game: TreeInput) -> Result<bool, TreeError> {
        if let Some(root) = game.root.as_deref().filter(|_| self.added == 0) {
            self.options.root = Root::at(root.clone());
        }
        if game.visits().next().is_none_or(|first| first.key != self.options.root.key) {
            return Ok(false);
        }
        self.check_size()?;
        self.added += 1;
        self.depth = self.depth.max(game.depth);
        let value = self.games.add(game.facts, game.text());
        for Visit { key, mv, mover } in game.visits() {
            self.table.push(Edge { key, mv, mover, holds: Holds::Game, value });
        }
        if self.table.pending >= self.most_pending() {
            self.table.settle(&self.games.facts, self.options.jobs);
            self.sweep();
        }
        Ok(true)
    }

    /// The tree of the games added.
    ///
    /// # Errors
    /// If it has outgrown [`TreeOptions::max_size`].
    pub fn finish(mut self) -> Result<Tree, TreeError> {
        self.table.settle(&self.games.facts, self.options.jobs);
        self.table.shrink();
        self.check_size()?;
        let TreeBuilder {
            options: TreeOptions { root, min_games, .. }, depth, table, games, ..
        } = self;
        Ok(Tree { root, depth, min_games, is_book: false, whole_book: None, table, games })
    }

    /// Near the limit the table is brought up to date sooner, so that it is not passed by far.
    fn most_pending(&self) -> usize {
        let room = self.options.max_size.saturating_sub(self.table.len());
        MIN_PENDING.max((2 * self.table.len()).min(room + self.options.max_size / 8))
    }

    fn check_size(&self) -> Result<(), TreeError> {
        let limit = self.options.max_size;
        // The counts have 32 bits. So many games have more moves than any limit allows.
        if self.table.len() > limit || self.added == u32::MAX {
            return Err(TreeError::TooLarge { limit });
        }
        Ok(())
    }

    fn sweep(&mut self) {
        // With more moves than games, nearly every game is the only one of some move.
        if self.games.len() < self.next_sweep.max(self.table.len()) {
            return;
        }
        let mut marked = vec![false; self.games.len()];
        self.table.for_each_game_id(|id| marked[*id as usize] = true);
        let new_ids = self.games.keep(&marked);
        self.table.for_each_game_id(|id| *id = new_ids[*id as usize]);
        self.next_sweep = MIN_GAMES_TO_SWEEP.max(2 * self.games.len());
    }
}

impl fmt::Debug for TreeBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TreeBuilder")
            .field("options", &self.options)
            .field("games", &self.added)
            .finish_non_exhaustive()
    }
}
