//! Tells which colour a repertoire is for.
//!
//! A repertoire for Black lists `1. e4` and `1. d4` as moves to be met. Held against the player's
//! games with White, it would call each `1. c4` a deviation.

use tabiya_pgn::{
    Tags,
    shakmaty::{Chess, Color},
};

use super::lines::{Lines, answered, played};
use crate::{Book, BookError};

/// A side is the opponent if it has a choice in this many positions, and that many times as often
/// as the other. A few alternatives may well be the player's own.
const LEAST_CHOICES: usize = 3;
const LEAST_RATIO: usize = 4;

pub(super) fn by_tags(tags: Tags<'_>) -> Option<Color> {
    let event = tags.get("Event").unwrap_or_default().to_lowercase();
    let is_named = |color: &Color| {
        let phrases = [format!("{color} repertoire"), format!("repertoire for {color}")];
        phrases.iter().any(|phrase| event.contains(phrase))
    };
    match Color::ALL.into_iter().filter(is_named).collect::<Vec<_>>()[..] {
        [color] if !event.contains(" and ") => Some(color),
        // Lichess writes `white` for every study whose board was never turned.
        _ => (tags.get("Orientation") == Some("black")).then_some(Color::Black),
    }
}

pub(super) fn by_shape(lines: &Lines) -> Option<Color> {
    let is_owner = |&side: &Color| {
        lines.choices(!side) >= LEAST_CHOICES.max(LEAST_RATIO * lines.choices(side))
    };
    Color::ALL.into_iter().find(is_owner)
}

/// The side whose moves a book has, if it lacks the other's.
pub(super) fn only_side(book: &Book) -> Result<Option<Color>, BookError> {
    let start = Chess::new();
    let white = !played(book, &start)?.is_empty();
    let black = !answered(book, &start)?.is_empty();
    Ok((white != black).then_some(Color::from_white(white)))
}
