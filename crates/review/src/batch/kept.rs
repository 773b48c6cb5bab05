//! One review as a line of the journal, and how to tell that it is still sound.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use tabiya_pgn::Game;

pub(super) use crate::fnv::hash;
use crate::{Judgement, Review, ReviewedMove, rules};

#[derive(Serialize, Deserialize)]
pub(super) struct Line<'a> {
    /// The hash of the game's text.
    game: &'a str,
    #[serde(borrow)]
    review: &'a RawValue,
    /// The hash of the other two. It is optional.
    check: Option<&'a str>,
}

fn check(game: &str, review: &RawValue) -> String {
    format!("{:032x}", hash(game.as_bytes().iter().chain(review.get().as_bytes())))
}

impl<'a> Line<'a> {
    pub(super) fn write(key: u128, review: &Review) -> serde_json::Result<Vec<u8>> {
        let game = format!("{key:032x}");
        let review = serde_json::value::to_raw_value(review)?;
        serde_json::to_vec(&Line {
            game: &game,
            review: &review,
            check: Some(&check(&game, &review)),
        })
    }

    /// `None` if the line has been changed or cut.
    pub(super) fn read(bytes: &'a [u8]) -> Option<Line<'a>> {
        let line: Line<'a> = serde_json::from_slice(bytes).ok()?;
        line.check.is_none_or(|stored| stored == check(line.game, line.review)).then_some(line)
    }

    pub(super) fn key(&self) -> Option<u128> {
        u128::from_str_radix(self.game, 16).ok()
    }

    /// The review, if it is a whole one of this game. In a line without a check, it must also follow
    /// from its own scores.
    pub(super) fn review_of(&self, game: &Game) -> Option<Review> {
        let mut review: Review = serde_json::from_str(self.review.get()).ok()?;
        let start_score = rules::usual_start_score(game.start()).or(review.start_score);
        let moves = game.main_line().count();
        if review.moves.len() != moves
            || review.engine.is_none()
            || review.start_score != start_score
        {
            return None;
        }
        if self.check.is_some() {
            return review.is_of(game).then_some(review);
        }
        let ends_drawn = rules::ends_drawn(game);
        for (index, ((_, position), node)) in game.positions().zip(game.main_line()).enumerate() {
            let before = Some(review.score_before(index)?);
            let kept = &review.moves[index];
            let mut mv = ReviewedMove::new(&position, node.mv(), node.san());
            mv.set_best_line(
                &position,
                &rules::play_out(&position, kept.best_line.iter().copied()),
            );
            mv.judge(&position, before, kept.score);
            let is_same = *kept == ReviewedMove { judgement: kept.judgement, ..mv.clone() };
            if !is_same
                || mv.score.is_none() != mv.is_checkmate()
                || differ(kept.judgement, mv.judgement)
            {
                return None;
            }
            // The rules settle this score, whatever the line has.
            if ends_drawn && index + 1 == moves {
                mv.judge(&position, before, Some(rules::drawn()));
            }
            review.moves[index] = mv;
        }
        Some(review)
    }
}

/// The last digits of an accuracy differ between machines.
fn differ(kept: Option<Judgement>, fresh: Option<Judgement>) -> bool {
    kept.zip(fresh).is_some_and(|(kept, fresh)| {
        (kept.mark, kept.loss) != (fresh.mark, fresh.loss)
            || (kept.accuracy - fresh.accuracy).abs() > 1e-6
    })
}
