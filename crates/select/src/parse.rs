//! The text forms of the filters' values that are of other crates' types.

use tabiya_pgn::{
    Date,
    shakmaty::{Color, KnownOutcome, Outcome},
};

use crate::FilterError;

/// `white` or `black`.
///
/// # Errors
/// If it is neither.
pub fn color(text: &str) -> Result<Color, FilterError> {
    text.trim().to_ascii_lowercase().parse().map_err(|_| FilterError::new("write white or black"))
}

/// A year, a month or a day.
///
/// # Errors
/// If it has no year, or more than one meaning.
pub fn date(text: &str) -> Result<Date, FilterError> {
    let date = text.parse().ok().filter(|date: &Date| date.year().is_some());
    date.ok_or_else(|| FilterError::new("write the year first, as in 2024, 2024-06 or 2024-06-15"))
}

/// A result as PGN has it, or `draw`.
///
/// # Errors
/// If it is none.
pub fn result(text: &str) -> Result<Outcome, FilterError> {
    match text.trim().to_ascii_lowercase().as_str() {
        "draw" | "½-½" => Ok(KnownOutcome::Draw.into()),
        text => text.parse().map_err(|_| FilterError::new("write 1-0, 0-1, 1/2-1/2, draw or *")),
    }
}
