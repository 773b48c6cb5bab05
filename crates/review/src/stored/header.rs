//! The tag `TabiyaReview`: the format's version, and where the scores came from.

use std::time::Duration;

use tabiya_pgn::Game;
use tabiya_uci_analysis::Limit;

use crate::Review;

pub(crate) const TAG: &str = "TabiyaReview";
const VERSION: &str = "version=1";

/// The tag's value.
pub(crate) fn of(review: &Review) -> String {
    let limit = review.limit.map(|limit| format!("; limit={limit}")).unwrap_or_default();
    match &review.engine {
        Some(engine) => format!("{VERSION}{limit}; engine={engine}"),
        None => format!("{VERSION}{limit}; scores=game"),
    }
}

pub(crate) fn is_newer(game: &Game) -> bool {
    let version = game.tags().get(TAG).and_then(|value| value.split(';').next());
    version.is_some_and(|version| version != VERSION && version.starts_with("version="))
}

/// The engine and the limit, if the game has a review in this format.
pub(crate) fn read(game: &Game) -> Option<(Option<&str>, Option<Limit>)> {
    let fields = game.tags().get(TAG)?.strip_prefix(VERSION)?.strip_prefix(';')?;
    // The engine comes last, since its name may hold anything.
    let (fields, engine) = match fields.split_once("engine=") {
        Some((fields, engine)) => (fields, Some(engine)),
        None => (fields, None),
    };
    let limit = fields.split(';').find_map(|field| limit(field.trim().strip_prefix("limit=")?));
    Some((engine, limit))
}

fn limit(text: &str) -> Option<Limit> {
    match text.split_once(' ')? {
        ("nodes", nodes) => nodes.parse().ok().map(Limit::Nodes),
        ("depth", depth) => depth.parse().ok().map(Limit::Depth),
        ("movetime", millis) => millis.parse().ok().map(Duration::from_millis).map(Limit::Time),
        _ => None,
    }
}
