//! The columns that come from a review. They need the game as a tree, so they cost more.

use tabiya_pgn::{Error, Record};
use tabiya_review::{Explanation, GameContext, Review};

use super::{Cell, Kind, cells::pack_with, columns::OfMove};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OfReview {
    Phase,
    Accuracy,
    Mark,
    Best,
    Refutation,
    Allowed,
    Missed,
    Why,
    Praise,
}

pub(super) fn find(name: &str) -> Option<(OfReview, Kind)> {
    Some(match name {
        "phase" => (OfReview::Phase, Kind::Text),
        "accuracy" => (OfReview::Accuracy, Kind::Float),
        "mark" => (OfReview::Mark, Kind::Text),
        "best" => (OfReview::Best, Kind::Notation),
        "refutation" => (OfReview::Refutation, Kind::Notation),
        "allowed" => (OfReview::Allowed, Kind::Text),
        "missed" => (OfReview::Missed, Kind::Text),
        "why" => (OfReview::Why, Kind::Text),
        "praise" => (OfReview::Praise, Kind::Text),
        _ => return None,
    })
}

#[derive(Default)]
pub(super) struct Reviewed {
    context: Option<GameContext>,
    review: Option<Review>,
    explanations: Vec<Option<Explanation>>,
}

impl Reviewed {
    pub(super) fn of(record: &Record, sources: &[OfMove]) -> Result<Reviewed, Error> {
        let has_any =
            |any: &[OfReview]| any.iter().any(|&it| sources.contains(&OfMove::Review(it)));
        let needs_context = has_any(&[OfReview::Phase]);
        let needs_why =
            has_any(&[OfReview::Refutation, OfReview::Allowed, OfReview::Missed, OfReview::Why]);
        let needs_review = needs_why
            || has_any(&[OfReview::Accuracy, OfReview::Mark, OfReview::Best, OfReview::Praise]);
        if !needs_context && !needs_review {
            return Ok(Reviewed::default());
        }
        let game = record.to_game()?;
        let review = needs_review.then(|| Review::from_evals(&game)).flatten();
        let explanations = review.as_ref().filter(|_| needs_why).map(|it| it.explain(&game));
        Ok(Reviewed {
            context: needs_context.then(|| GameContext::of(&game)),
            review,
            explanations: explanations.unwrap_or_default(),
        })
    }

    /// `index` is 0 for the first move.
    pub(super) fn pack(&self, out: &mut Vec<u8>, source: OfReview, index: usize) {
        let context = self.context.as_ref().and_then(|context| context.moves.get(index));
        let reviewed = self.review.as_ref().and_then(|review| review.moves.get(index));
        let explanation = self.explanations.get(index).and_then(Option::as_ref);
        let cell = match source {
            OfReview::Phase => Cell::text(context.and_then(|it| Some(it.phase?.as_str()))),
            OfReview::Accuracy => Cell::float(reviewed.and_then(|it| Some(it.judgement?.accuracy))),
            OfReview::Mark => Cell::text(reviewed.and_then(|it| Some(it.mark()?.as_str()))),
            OfReview::Best => match reviewed.and_then(|it| it.best_line.first()) {
                Some(san) => return pack_with(out, |out| san.append_ascii_to(out)),
                None => Cell::Null,
            },
            OfReview::Refutation => return pack_list(out, explanation.map(|it| &it.refutation)),
            OfReview::Allowed => return pack_list(out, explanation.map(|it| &it.allowed)),
            OfReview::Missed => return pack_list(out, explanation.map(|it| &it.missed)),
            OfReview::Why => Cell::text(explanation.and_then(|it| it.why.as_deref())),
            OfReview::Praise => Cell::text(reviewed.and_then(|it| Some(it.praise?.as_str()))),
        };
        cell.pack(out);
    }
}

/// Words with spaces between them, or a null if there are none.
fn pack_list(out: &mut Vec<u8>, items: Option<&Vec<impl ToString>>) {
    let words: Vec<_> = items.into_iter().flatten().map(ToString::to_string).collect();
    Cell::text((!words.is_empty()).then(|| words.join(" ")).as_deref()).pack(out);
}
