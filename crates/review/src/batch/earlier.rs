//! The reviews in the file that the output replaces, for an input that has grown since.

use std::{collections::HashMap, num::NonZeroUsize, path::Path};

use shakmaty::{EnPassantMode, fen::Fen};
use tabiya_pgn::{Game, Inputs};

use super::{BatchError, Tell, kept::hash, source::Pulse};
use crate::Review;

/// Each game's text by its [`key`]. The text takes much less room than its review.
#[derive(Default)]
pub(super) struct Earlier(HashMap<u128, Box<str>>);

impl Earlier {
    /// Whatever is not a game with a review is passed over, and so is reviewed again.
    pub(super) fn read(path: &Path, tell: &mut Tell<'_>) -> Result<Earlier, BatchError> {
        let games = Inputs::find([path])?.map_parallel(NonZeroUsize::MIN, |record| {
            let record = record.ok()?;
            let game = record.to_game().ok()?;
            // Other programs' scores belong to their game's comments, which may have changed.
            complete_review(&game)?.engine?;
            Some((key(&game), record.text().into()))
        });
        let mut pulse = Pulse::new();
        let mut texts = HashMap::new();
        for game in games {
            pulse.beat(tell)?;
            texts.extend(game);
        }
        Ok(Earlier(texts))
    }

    pub(super) fn review_of(&self, game: &Game) -> Option<Review> {
        if self.0.is_empty() {
            return None;
        }
        complete_review(&self.0.get(&key(game))?.parse().ok()?)
    }
}

/// All of a game that an engine's review depends on.
fn key(game: &Game) -> u128 {
    let start = Fen::from_position(game.start(), EnPassantMode::Legal);
    let moves: Vec<_> = game.main_line().map(|node| node.san().to_string()).collect();
    let variant = game.tags().get("Variant").unwrap_or_default();
    hash(format!("{variant} {start} {} {}", moves.join(" "), game.result()).as_bytes())
}

/// The stored review, unless the game has gone on since an engine reviewed it.
pub(super) fn complete_review(game: &Game) -> Option<Review> {
    let review = Review::from_stored(game)?;
    review.moves.iter().all(|mv| mv.score.is_some() || mv.is_checkmate()).then_some(review)
}
