//! What a tree is to hold.

use std::{fmt, num::NonZeroUsize, sync::Arc};

use tabiya_pgn::{
    Game, GamePosition, MoveToken, NodeId, Ply,
    shakmaty::{Chess, Move, Position},
};

use crate::{Opening, TreeError, key_of};

/// Knows a root that is only partly given, such as by a FEN without castling rights. The first
/// position of any game that fits is the root, and the others that fit are not.
pub(super) trait RootTest: Send + Sync {
    fn fits_ply(&self, ply: &Ply<'_>) -> bool;
    fn fits(&self, position: &Chess) -> bool;
}

/// The root and the shape of a [`Tree`](crate::Tree). By default it starts at the start of chess,
/// goes 20 plies deep, and keeps every move.
#[derive(Clone)]
#[must_use]
pub struct TreeOptions {
    pub(super) root: Root,
    pub(super) root_test: Option<Arc<dyn RootTest>>,
    pub(super) depth: Option<usize>,
    pub(super) variations: bool,
    pub(super) keep_games: bool,
    pub(super) min_games: u32,
    pub(super) max_size: usize,
    pub(super) jobs: NonZeroUsize,
}

/// Where a tree starts.
#[derive(Clone, Debug)]
pub(super) struct Root {
    pub(super) position: Chess,
    pub(super) key: u64,
    /// The moves that lead there from the start of chess, if it was given that way.
    pub(super) line: Vec<Option<Move>>,
    pub(super) opening: Option<Opening>,
}

impl Root {
    pub(super) fn at(position: Chess) -> Root {
        let opening = Opening::of_position(&position);
        Root { key: key_of(&position), position, line: Vec::new(), opening }
    }
}

impl TreeOptions {
    /// The most that [`depth`](TreeOptions::depth) can be.
    pub const MAX_DEPTH: usize = 200;

    /// How deep a played game counts, unless a [`depth`](TreeOptions::depth) is set.
    pub const DEFAULT_DEPTH: usize = 20;

    /// The [`max_size`](TreeOptions::max_size) unless another is set.
    pub const DEFAULT_MAX_SIZE: usize = 40_000_000;

    /// The default options.
    pub fn new() -> TreeOptions {
        let position = Chess::new();
        TreeOptions {
            root: Root { key: key_of(&position), position, line: Vec::new(), opening: None },
            root_test: None,
            depth: None,
            variations: false,
            keep_games: false,
            min_games: 1,
            max_size: TreeOptions::DEFAULT_MAX_SIZE,
            jobs: NonZeroUsize::MIN,
        }
    }

    /// Starts at this position. A game counts from the first time that it gets there.
    pub fn position(self, position: Chess) -> TreeOptions {
        TreeOptions { root: Root::at(position), root_test: None, ..self }
    }

    /// Starts at the position after these moves, however a game gets there. They are written as in
    /// PGN, with or without numbers.
    ///
    /// # Errors
    /// If a move cannot be read or played.
    pub fn moves(self, moves: &str) -> Result<TreeOptions, TreeError> {
        let tokens = MoveToken::parse_line(moves).map_err(bad_root)?;
        let (mut game, mut position) = (Game::new(), GamePosition::default());
        let (mut last, mut line) = (NodeId::ROOT, Vec::new());
        for token in tokens {
            let bad = |error: &dyn fmt::Display| {
                let dots = position.turn().fold_wb(".", "...");
                bad_root(format_args!("{error}: {}{dots} {token}", position.fullmoves()))
            };
            let mv = token.to_move(&position).map_err(|error| bad(&error))?;
            last = game.add_move(last, mv).map_err(|error| bad(&error))?;
            position.advance_unchecked(mv);
            line.push(mv);
        }
        let end = position.as_chess().cloned().unwrap_or_default();
        let root = Root { line, opening: Opening::of_game(&game), ..Root::at(end) };
        Ok(TreeOptions { root, root_test: None, ..self })
    }

    /// How many plies of each game count, from the root on. It is held between 1 and
    /// [`MAX_DEPTH`](TreeOptions::MAX_DEPTH).
    ///
    /// Unless it is set, a played game counts for [`DEFAULT_DEPTH`](TreeOptions::DEFAULT_DEPTH)
    /// plies. A book, and a repertoire with variations, are then taken whole.
    pub fn depth(self, plies: usize) -> TreeOptions {
        TreeOptions { depth: Some(plies.clamp(1, TreeOptions::MAX_DEPTH)), ..self }
    }

    /// Counts the variations of every game. Those of a repertoire, which is a game with no players
    /// and no result, always count. Each move of a game counts once, with that game's result.
    pub fn variations(self, variations: bool) -> TreeOptions {
        TreeOptions { variations, ..self }
    }

    /// Keeps the [moves](crate::TopGame::moves) of the strongest games, at two bytes each.
    pub fn keep_games(self, keep_games: bool) -> TreeOptions {
        TreeOptions { keep_games, ..self }
    }

    /// Leaves out the moves that fewer games have. Those games still count for the position.
    pub fn min_games(self, games: u32) -> TreeOptions {
        TreeOptions { min_games: games, ..self }
    }

    /// How many different moves the tree may hold while it is built, rare ones included. The
    /// default is 40 million, and the most is 2 billion. A move of one game takes 16 bytes, and
    /// one of several 72, beside the names in the games' tags.
    pub fn max_size(self, moves: usize) -> TreeOptions {
        TreeOptions { max_size: moves.min(2_000_000_000), ..self }
    }

    /// How many threads sort the moves that have been added. The default is one.
    pub fn jobs(self, jobs: NonZeroUsize) -> TreeOptions {
        TreeOptions { jobs, ..self }
    }
}

pub(super) fn bad_root(why: impl fmt::Display) -> TreeError {
    TreeError::BadRoot(why.to_string())
}

impl Default for TreeOptions {
    fn default() -> TreeOptions {
        TreeOptions::new()
    }
}

impl fmt::Debug for TreeOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TreeOptions")
            .field("depth", &self.depth)
            .field("min_games", &self.min_games)
            .field("max_size", &self.max_size)
            .finish_non_exhaustive()
    }
}
