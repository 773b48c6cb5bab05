#![doc = include_str!("../README.md")]

mod exchange;
mod find;
mod gain;
mod line;
mod safety;
mod tactic;
mod theme;

pub use shakmaty;
use shakmaty::{Chess, Move};

pub use self::{
    exchange::{exchange, offered, value},
    gain::Gain,
    line::Line,
    tactic::{Man, Tactic},
    theme::{ParseThemeError, Theme},
};

/// The themes of a line that begins with the mistake, as the moves of a Lichess puzzle do.
///
/// This is short for [`Line::after_mistake`] and [`Line::themes`].
pub fn themes(start: &Chess, line: &[Move]) -> Vec<Tactic> {
    Line::after_mistake(start, line).themes()
}
