//! The one sentence on a marked move.
//!
//! It tells the first of these that holds: the move allows a mate, ends the game in a draw, misses
//! a mate, or loses or misses material, whichever is more. Otherwise it gives the answer and how
//! the game then stands.

use shakmaty::{Position, Role, san::SanPlus};
use tabiya_pgn::piece_name;
use tabiya_tactics::{Gain, Tactic, Theme, value};
use tabiya_uci_analysis::Score;

use super::{Case, Point};
use crate::rules::joined;

/// The halfmove clock at which the fifty-move rule applies.
const FIFTY_MOVES: u32 = 100;

pub(super) fn why(case: &Case<'_>) -> Option<String> {
    allowed_mate(case)
        .or_else(|| draw(case))
        .or_else(|| missed_mate(case))
        .or_else(|| material(case))
        .or_else(|| standing(case))
}

fn allowed_mate(case: &Case<'_>) -> Option<String> {
    let first = case.mv.reply_line.first().filter(|_| matches!(case.after, Score::Mated(_)))?;
    Some(format!("Allows {}.", mate(case.allowed.as_ref(), first)))
}

fn missed_mate(case: &Case<'_>) -> Option<String> {
    let first = case.mv.best_line.first().filter(|_| matches!(case.before, Score::Mate(_)))?;
    Some(format!("Misses {}.", mate(case.missed.as_ref(), first)))
}

/// The moves are counted only if the line goes all the way.
fn mate(point: Option<&Point>, first: &SanPlus) -> String {
    let has = |theme| point.is_some_and(|point| point.themes.iter().any(|it| it.theme == theme));
    let kind = match () {
        () if has(Theme::BackRankMate) => "a back-rank mate",
        () if has(Theme::SmotheredMate) => "a smothered mate",
        () => "mate",
    };
    match point.and_then(|point| point.gain.mate) {
        Some(1) => first.to_string(),
        Some(moves) => format!("{kind} in {moves}, starting with {first}"),
        None => format!("a forced mate, starting with {first}"),
    }
}

/// An engine has an answer to every move but one that ends the game.
fn draw(case: &Case<'_>) -> Option<String> {
    let is_unanswered = case.mv.reply_line.is_empty() && !case.mv.choices.is_empty();
    let rule = match &case.position_after {
        position if position.is_stalemate() => "stalemate",
        _ if !is_unanswered || case.after != Score::Cp(0) => return None,
        position if position.halfmoves() >= FIFTY_MOVES => "the fifty-move rule",
        _ => "repetition",
    };
    Some(match case.mv.best_line.first().filter(|_| matches!(case.before, Score::Mate(_))) {
        Some(first) => {
            format!("Draws by {rule}, and misses {}.", mate(case.missed.as_ref(), first))
        }
        None => format!("Draws by {rule}."),
    })
}

fn material(case: &Case<'_>) -> Option<String> {
    match (&case.allowed, &case.missed) {
        (Some(allowed), Some(missed)) if !missed.outweighs(allowed) => {
            loses(allowed, &case.mv.reply_line)
        }
        (_, Some(missed)) => misses(missed, &case.mv.best_line),
        (allowed, None) => loses(allowed.as_ref()?, &case.mv.reply_line),
    }
}

fn loses(point: &Point, line: &[SanPlus]) -> Option<String> {
    let line = &line[..point.len];
    let Some(what) = winnings(&point.gain, "the") else {
        return point.gain.promoted.map(|_| format!("Lets a pawn promote after {}.", joined(line)));
    };
    Some(match weapon(point) {
        Some((name, 0)) => format!("Loses {what} to the {name} {}.", line[0]),
        Some((name, ply)) => {
            format!("Loses {what} to {} and the {name} {}.", joined(&line[..ply]), line[ply])
        }
        None if line.len() == 1 => format!("Loses {what} to {}{}.", line[0], cause(point)),
        None => format!("Loses {what} after {}{}.", joined(line), cause(point)),
    })
}

fn misses(point: &Point, line: &[SanPlus]) -> Option<String> {
    let line = &line[..point.len];
    let (first, rest) = line.split_first()?;
    let sequel = if rest.is_empty() { String::new() } else { format!(" after {}", joined(rest)) };
    let Some(what) = winnings(&point.gain, "a") else {
        return point.gain.promoted.map(|_| format!("Misses {first}, which promotes{sequel}."));
    };
    let wins = if point.takes_back { "wins back" } else { "wins" };
    let is_free = rest.is_empty() && point.themes.iter().any(|it| it.theme == Theme::HangingPiece);
    Some(match (weapon(point), &point.gain.won[..], &point.gain.lost[..]) {
        (_, &[role], []) if is_free && !point.takes_back => {
            format!("Misses {first}, which wins a free {}.", piece_name(role))
        }
        (Some((name, 0)), ..) => format!("Misses the {name} {first}, which {wins} {what}."),
        (Some((name, ply)), ..) => {
            let (before, key) = (joined(&line[1..ply]), line[ply]);
            format!("Misses {first}, which {wins} {what} after {before} and the {name} {key}.")
        }
        _ => format!("Misses {first}, which {wins} {what}{sequel}{}.", cause(point)),
    })
}

/// A theme that is one move, and that move's ply.
fn weapon(point: &Point) -> Option<(&'static str, usize)> {
    let is_one_move = |tactic: &&Tactic| {
        matches!(tactic.theme, Theme::Fork | Theme::Skewer | Theme::DiscoveredAttack)
    };
    point.telling().find(is_one_move).map(|tactic| (tactic.theme.words(), tactic.ply))
}

/// A theme that is a state of the board, as the end of a sentence.
fn cause(point: &Point) -> String {
    let clause = |tactic: &Tactic| {
        let victim = piece_name(tactic.targets.last()?.piece.role);
        match tactic.theme {
            Theme::TrappedPiece => Some(format!(", as the {victim} is trapped")),
            Theme::Pin => Some(format!(", as the {victim} is pinned")),
            _ => None,
        }
    };
    point.telling().find_map(clause).unwrap_or_default()
}

/// Such as "the rook" or "a knight for two pawns". `None` if the men that are taken are no gain, or
/// less of one than a promotion.
fn winnings(gain: &Gain, article: &str) -> Option<String> {
    let worth = |men: &[Role]| men.iter().map(|&role| value(role)).sum::<i32>();
    let promotion = gain.promoted.map_or(0, |role| value(role) - value(Role::Pawn));
    let won =
        (worth(&gain.won) - worth(&gain.lost) > promotion).then(|| men(&gain.won, article))?;
    Some(if gain.lost.is_empty() { won } else { format!("{won} for {}", men(&gain.lost, "a")) })
}

/// `roles` are sorted, and `article` is that of a lone piece.
fn men(roles: &[Role], article: &str) -> String {
    let group = |same: &[Role]| match (same[0], same.len()) {
        (Role::Queen, 1) => "the queen".to_owned(),
        (role, 1) if role != Role::Pawn && roles.len() == 1 => {
            format!("{article} {}", piece_name(role))
        }
        (role, 1) => format!("a {}", piece_name(role)),
        (role, 2) => format!("two {}s", piece_name(role)),
        (role, 3) => format!("three {}s", piece_name(role)),
        (role, count) => format!("{count} {}s", piece_name(role)),
    };
    roles.chunk_by(Role::eq).map(group).collect::<Vec<_>>().join(" and ")
}

fn standing(case: &Case<'_>) -> Option<String> {
    let answer = case.mv.reply_line.first()?;
    let side = case.mv.mover.fold_wb("White", "Black");
    let change = match (in_words(case.before), in_words(case.after)) {
        (before, after) if before != after => format!("{side} goes from {before} to {after}"),
        (_, LEVEL) => "the game is still about level".to_owned(),
        (_, same) if case.after > Score::Cp(0) => format!("{side} is still {same}, but by less"),
        (_, same) => format!("{side} is still {same}, and by more"),
    };
    Some(format!("After the answer {answer}, {change}."))
}

const LEVEL: &str = "level";

fn in_words(score: Score) -> &'static str {
    match score.centipawns() {
        300.. => "winning",
        150.. => "clearly better",
        50.. => "slightly better",
        -49.. => LEVEL,
        -149.. => "slightly worse",
        -299.. => "clearly worse",
        _ => "losing",
    }
}
