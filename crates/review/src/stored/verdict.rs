//! The sentence on a marked move, as we and Lichess write it:
//! `(0.15 → -3.00) Blunder. e4 was best.`

use shakmaty::Color;
use tabiya_uci_analysis::{Score, WhiteScore};

use crate::Mark;

const UNAVOIDABLE: &str = "Checkmate is now unavoidable";
const LOST_MATE: &str = "Lost forced checkmate sequence";
/// Only Lichess's older comments have this one.
const SLOWER_MATE: &str = "Not the best checkmate sequence";
const VERDICTS: [&str; 6] =
    ["Inaccuracy", "Mistake", "Blunder", UNAVOIDABLE, LOST_MATE, SLOWER_MATE];
const MATE: &str = "Mate in ";
/// Two scores and their brackets are shorter than this.
const LONGEST_SCORES: usize = 60;

/// `(0.15 → -3.00) Blunder.`
pub(super) fn sentence(before: WhiteScore, after: WhiteScore, mover: Color, mark: Mark) -> String {
    let verdict = match (before.for_side(mover), after.for_side(mover)) {
        (Score::Mate(_), _) => LOST_MATE.to_owned(),
        (_, Score::Mated(_)) => UNAVOIDABLE.to_owned(),
        _ => mark.to_string(),
    };
    format!("({} → {}) {verdict}.", in_words(before), in_words(after))
}

fn in_words(score: WhiteScore) -> String {
    match score.for_side(Color::White) {
        Score::Cp(centipawns) => format!("{:.2}", f64::from(centipawns) / 100.0),
        Score::Mate(moves) | Score::Mated(moves) => format!("{MATE}{moves}"),
    }
}

/// The words do not say whose mate it is. Before a marked move, it can only be the mover's.
fn from_words(text: &str, mover: Color) -> Option<WhiteScore> {
    match text.strip_prefix(MATE) {
        Some(moves) => Some(WhiteScore::new(Score::Mate(moves.parse().ok()?), mover)),
        None => text.parse::<tabiya_pgn::Eval>().ok().map(Into::into),
    }
}

/// Splits `(0.15 → -3.00) rest` into the first score and the rest.
fn split_scores(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix('(')?;
    let (scores, _) = text[..text.floor_char_boundary(LONGEST_SCORES)].split_once(") ")?;
    let (before, after) = scores.split_once(" → ")?;
    from_words(before, Color::White).and(from_words(after, Color::White))?;
    Some((before, &text[scores.len() + ") ".len()..]))
}

/// What follows a verdict such as `Blunder.` at the start of `text`.
fn after_verdict(text: &str) -> Option<&str> {
    VERDICTS.iter().find_map(|verdict| text.strip_prefix(verdict)?.strip_prefix('.'))
}

/// A comment on one line, with single spaces.
pub(crate) fn unwrapped(comment: &str) -> String {
    comment.split_ascii_whitespace().collect::<Vec<_>>().join(" ")
}

/// The last sentence with scores in an [`unwrapped`] comment: where it is, and its first score.
pub(super) fn last_sentence(text: &str) -> Option<(std::ops::Range<usize>, &str)> {
    text.rmatch_indices('(').find_map(|(start, _)| {
        let (before, rest) = split_scores(&text[start..])?;
        Some((start..text.len() - after_verdict(rest)?.len(), before))
    })
}

/// The score before the move, from the last sentence in a comment.
pub(super) fn score_before(comment: &str, mover: Color) -> Option<WhiteScore> {
    from_words(last_sentence(&unwrapped(comment))?.1, mover)
}

/// If a comment opens with the verdict of Lichess's engine: the better move in SAN, the verdict,
/// and what someone wrote after it.
///
/// A bare `Blunder.` could be anyone's, so the scores or the better move must be there too.
pub(crate) fn of_lichess(comment: &str) -> Option<(Option<String>, String, String)> {
    let text = unwrapped(comment);
    let scores = split_scores(&text);
    let rest = after_verdict(scores.map_or(&text, |(_, rest)| rest))?;
    let best = rest.trim_start().split_once(" was best.").filter(|(best, _)| !best.contains(' '));
    if scores.is_none() && best.is_none() {
        return None;
    }
    let rest = best.map_or(rest, |(_, rest)| rest);
    let verdict = &text[..text.len() - rest.len()];
    Some((best.map(|(best, _)| best.into()), verdict.into(), rest.trim_start().into()))
}
