//! What a reader can be told.

use std::sync::Arc;

use fearless_simd::Level;

use crate::{Encoding, PieceLetters, Tags};

/// All that a reader can be told, for a run over many files.
#[derive(Clone, Default)]
pub(crate) struct Options {
    pub(crate) settings: Settings,
    pub(crate) strict: bool,
    pub(crate) folds_warnings: bool,
    pub(crate) encoding: Option<Encoding>,
}

/// Says by its tags whether a game's moves are wanted.
pub(crate) type Keep = Arc<dyn Fn(Tags<'_>) -> bool + Send + Sync>;

/// How games are parsed.
#[derive(Clone)]
pub(crate) struct Settings {
    pub(super) max_game_bytes: usize,
    pub(crate) max_depth: usize,
    pub(crate) letters: Option<PieceLetters>,
    pub(crate) keep: Option<Keep>,
    /// The scanner's instruction set. Tests switch the scanner off with `None`.
    pub(super) level: Option<Level>,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            max_game_bytes: 8 << 20,
            max_depth: 500,
            letters: None,
            keep: None,
            level: Some(Level::new()),
        }
    }
}

impl Settings {
    pub(crate) fn set_max_game_bytes(&mut self, limit: usize) {
        self.max_game_bytes = limit.clamp(1 << 10, 256 << 20);
    }
}
