//! The notes that match programs put after an engine's move. The score in one is that of the search
//! which chose the move.
//!
//! | Program | Note | Score |
//! |---|---|---|
//! | fastchess, Cute Chess | `+0.25/11 0.081s, tl=10.019s` | Pawns for the mover; `+M5` in plies |
//! | OpenBench | `+0.25/11`, or `+0.25 11/15 81 40512` | The same |
//! | Arena | `(e2-e4 e7-e5) +0.25/11 1` | Pawns for the mover; `+M3` in moves |
//! | c-chess-cli | `25/11 81ms` | Centipawns for the mover; `M3` in moves |
//! | TCEC | `d=11, mt=81, tl=10019, wv=0.25,` | Pawns for White; `M5` in plies |
//!
//! People write `1/2 a point` and `+2.5/3 so far`. So a score needs a time with its unit after it, or
//! else it has to be all that the comment says.

use std::time::Duration;

use shakmaty::Color;

use crate::{
    Eval,
    values::{clock, digits},
};

/// What the search came to.
#[derive(Clone, Copy)]
pub(super) struct Search {
    pub(super) score: Eval,
    pub(super) depth: Option<u32>,
    pub(super) time: Option<Duration>,
    /// Nothing in the note names its program, so one that scores for White could have written it.
    pub(super) is_bare: bool,
}

/// What a mate such as `M5` counts, up to the mate and from before the move.
#[derive(Clone, Copy)]
enum Mate {
    Plies,
    Moves,
}

pub(super) fn search(comment: &str, mover: Color) -> Option<Search> {
    of_tcec(comment).or_else(|| {
        memchr::memchr(b'/', comment.as_bytes())?;
        with_timed_score(comment, mover).or_else(|| with_score_alone(comment, mover))
    })
}

/// Whether these comments score for White. Such a program's `-0.31/9` looks just like the mover's,
/// but it writes `0.31/9` with no sign, and one side's bad game is below zero after both sides' moves.
pub(super) fn score_for_white<'a>(comments: impl Iterator<Item = &'a str>) -> bool {
    /// Two engines that each think they are worse do so for fewer plies than this.
    const ONE_SIDED: usize = 4;
    let (mut below, mut above) = (0, 0);
    for comment in comments {
        if is_unsigned_score(comment) {
            return true;
        }
        below += usize::from(comment.starts_with('-'));
        above += usize::from(comment.starts_with('+'));
    }
    below >= ONE_SIDED && above == 0
}

fn is_unsigned_score(comment: &str) -> bool {
    let is_score = |(score, rest): (&str, &str)| {
        rest.starts_with(|c: char| c.is_ascii_digit())
            && score.split_once('.').is_some_and(|(_, hundredths)| hundredths.len() == 2)
            && matches!(score.parse(), Ok(Eval::Centipawns(1..)))
    };
    comment.starts_with(|c: char| c.is_ascii_digit())
        && comment.split_once('/').is_some_and(is_score)
}

/// The time that the move took.
pub(super) fn time_spent(comment: &str, mover: Color) -> Option<Duration> {
    let alone = || with_unit(comment.split(',').next()?);
    field(comment, "mt")
        .and_then(field_time)
        .or_else(|| search(comment, mover)?.time)
        .or_else(alone)
}

/// The mover's time left.
pub(super) fn time_left(comment: &str) -> Option<Duration> {
    field(comment, "tl").and_then(field_time)
}

fn of_tcec(comment: &str) -> Option<Search> {
    let score = pawns(field(comment, "wv")?, Color::White, Color::White, Mate::Plies)?;
    Some(Search { score, depth: field(comment, "d").and_then(digits), time: None, is_bare: false })
}

/// `+0.25/11 0.081s` or `25/11 81ms`, anywhere in the comment.
fn with_timed_score(comment: &str, mover: Color) -> Option<Search> {
    let words = comment.split_ascii_whitespace();
    words.clone().zip(words.skip(1)).find_map(|(word, time)| {
        let (score, depth) = word.split_once('/')?;
        let time = time.trim_end_matches(',');
        let (depth, spent) = (digits(depth)?, with_unit(time)?);
        let score = match (time.ends_with("ms"), score.parse::<i32>()) {
            (true, Ok(lead)) => Eval::Centipawns(mover.fold_wb(lead, lead.checked_neg()?)),
            (true, Err(_)) => pawns(score, mover, mover, Mate::Moves)?,
            (false, _) => pawns(score, mover, mover, Mate::Plies)?,
        };
        Some(Search { score, depth: Some(depth), time: Some(spent), is_bare: false })
    })
}

/// OpenBench's and Arena's forms. Why the game ended may follow a comma, and commands may follow too.
fn with_score_alone(comment: &str, mover: Color) -> Option<Search> {
    let after_line = comment.strip_prefix('(').and_then(|line| Some(line.split_once(')')?.1));
    let note = after_line.unwrap_or(comment).split([',', '(', '[']).next()?;
    let mut words = note.split_ascii_whitespace();
    let words: [_; 5] = std::array::from_fn(|_| words.next());
    let (score, depth, time, mate) = match words {
        [Some(word), None, ..] => {
            word.split_once('/').map(|(score, depth)| (score, depth, None, Mate::Plies))?
        }
        [Some(word), Some(time), None, ..] => {
            let (score, depth) = word.split_once('/')?;
            (score, depth, Some(clock::parse(time)?), Mate::Moves)
        }
        [Some(score), Some(depths), Some(millis), Some(nodes), None] => {
            digits::<u64>(nodes)?;
            let time = Duration::from_millis(digits(millis)?);
            (score, depths.split_once('/')?.0, Some(time), Mate::Plies)
        }
        _ => return None,
    };
    // Engines' scores have a sign, which a count of points lacks.
    let is_signed = score.starts_with(['+', '-']) || score == "0.00";
    let score = pawns(score, mover, mover, mate).filter(|_| is_signed)?;
    Some(Search { score, depth: Some(digits(depth)?), time, is_bare: true })
}

/// `-0.25` or `-M4`, as `side` sees it.
fn pawns(text: &str, side: Color, mover: Color, mate: Mate) -> Option<Eval> {
    let leader = if text.starts_with('-') { !side } else { side };
    let amount = text.strip_prefix(['+', '-']).unwrap_or(text);
    if let Some(count) = amount.strip_prefix('M') {
        let count: u32 = digits(count)?;
        let moves = match mate {
            Mate::Plies => count / 2,
            Mate::Moves => count.saturating_sub((leader == mover).into()),
        };
        return Some(Eval::Mate { winner: leader, moves });
    }
    match amount.parse().ok()? {
        Eval::Centipawns(lead @ 0..) if amount.contains('.') => {
            Some(Eval::Centipawns(leader.fold_wb(lead, -lead)))
        }
        _ => None,
    }
}

/// The value of `name=value`.
fn field<'a>(comment: &'a str, name: &str) -> Option<&'a str> {
    memchr::memchr_iter(b'=', comment.as_bytes()).find_map(|at| {
        let before = comment[..at].strip_suffix(name)?;
        if before.ends_with(|c: char| c.is_alphanumeric()) {
            return None;
        }
        comment[at + 1..].split([',', '=', ' ', '\n', '\r']).next()
    })
}

/// A bare number is milliseconds. TCEC's early seasons have `00:25:48`.
fn field_time(text: &str) -> Option<Duration> {
    let millis = digits(text).map(Duration::from_millis);
    millis.or_else(|| with_unit(text)).or_else(|| clock::parse_bare(text))
}

/// `0.081s` or `81ms`.
fn with_unit(text: &str) -> Option<Duration> {
    match text.strip_suffix("ms") {
        Some(millis) => digits(millis).map(Duration::from_millis),
        None => clock::parse_seconds(text.strip_suffix('s')?),
    }
}
