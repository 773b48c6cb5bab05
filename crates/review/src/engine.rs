//! A review by an engine, in one call.

use tabiya_pgn::Game;
use tabiya_uci_analysis::{ChessEngine, Limit, Pending};

use crate::{Review, Reviewer};

impl Review {
    /// Analyses every position of the main line. For progress, use a [`Reviewer`].
    ///
    /// The result fails as [`Reviewer::next_move`] does.
    pub fn from_engine<'a>(
        game: &Game,
        engine: impl ChessEngine + 'a,
        limit: Limit,
    ) -> Pending<'a, Review> {
        let (reviewer, mut engine) = (Reviewer::new(game, limit), engine);
        Pending::new(async move {
            let mut reviewer = reviewer?;
            while reviewer.next_move(&mut engine).await?.is_some() {}
            Ok(reviewer.into_review())
        })
    }
}
