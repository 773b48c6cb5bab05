//! Results as arbiters and their programs write them.

use shakmaty::{Color, KnownOutcome, Outcome};

/// A hyphen, and what word processors turn it into.
pub(crate) const DASHES: [char; 5] = ['-', '–', '—', '−', '‑'];

/// What one player got.
#[derive(Clone, Copy)]
enum Score {
    Win,
    Draw,
    Loss,
}

/// The longer spellings come first. `F` marks a forfeit.
const POINTS: [(&str, Score); 8] = [
    ("1/2", Score::Draw),
    ("½", Score::Draw),
    ("0.5", Score::Draw),
    ("0,5", Score::Draw),
    ("1F", Score::Win),
    ("0F", Score::Loss),
    ("1", Score::Win),
    ("0", Score::Loss),
];

fn points(text: &str) -> Option<(Score, &str)> {
    POINTS.iter().find_map(|&(spelling, score)| Some((score, text.strip_prefix(spelling)?)))
}

/// Games that were not played are scored with signs.
fn sign(text: &str) -> Option<(Score, &str)> {
    let win = text.strip_prefix('+').map(|rest| (Score::Win, rest));
    let draw = || text.strip_prefix('=').map(|rest| (Score::Draw, rest));
    win.or_else(draw).or_else(|| text.strip_prefix(DASHES).map(|rest| (Score::Loss, rest)))
}

fn won_by(winner: Color) -> Outcome {
    KnownOutcome::Decisive { winner }.into()
}

/// Both players' scores. Penalties and double forfeits do not add up, and are no result of PGN's.
fn both(text: &str, score: fn(&str) -> Option<(Score, &str)>) -> Option<Outcome> {
    let (white, rest) = score(text)?;
    let (black, rest) = score(rest.strip_prefix(DASHES).or_else(|| rest.strip_prefix(':'))?)?;
    rest.is_empty().then(|| match (white, black) {
        (Score::Win, Score::Loss) => won_by(Color::White),
        (Score::Loss, Score::Win) => won_by(Color::Black),
        (Score::Draw, Score::Draw) => KnownOutcome::Draw.into(),
        _ => Outcome::Unknown,
    })
}

/// `1-0 ff`, as tables of results have it.
fn forfeited(text: &str) -> Option<Outcome> {
    both(text.strip_suffix(" ff").or_else(|| text.strip_suffix(" FF"))?, points)
}

/// The value of a `Result` tag.
#[inline]
pub(crate) fn of_tag(text: &str) -> Option<Outcome> {
    Outcome::from_ascii(text.as_bytes()).ok().or_else(|| match text {
        "1/2" | "½" => Some(KnownOutcome::Draw.into()),
        "1.0-0.0" | "+-" | "+/-" => Some(won_by(Color::White)),
        "0.0-1.0" | "-+" | "-/+" => Some(won_by(Color::Black)),
        _ => both(text, points).or_else(|| both(text, sign)).or_else(|| forfeited(text)),
    })
}

/// A word among the moves, as the grammar's `result` takes it.
pub(crate) fn of_word(text: &str) -> Option<Outcome> {
    let is_castling_or_null = || text.chars().all(|c| c == '0' || DASHES.contains(&c));
    let is_evaluation = || matches!(text, "+-" | "+/-" | "-+" | "-/+");
    of_tag(text).filter(|_| !is_castling_or_null() && !is_evaluation())
}
