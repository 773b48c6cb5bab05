use std::{fmt, str::FromStr};

use shakmaty::Color;

use super::{ParseValueError, digits};

/// The value of `[%eval]`: a score from White's side. It displays as `0.4` or `#-3`.
///
/// A depth after a comma, as in `0.17,20`, is passed over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Eval {
    /// Hundredths of a pawn. Above zero is good for White.
    Centipawns(i32),
    /// A forced mate.
    Mate {
        /// Who gives it.
        winner: Color,
        /// In how many moves. With 0 it is on the board.
        moves: u32,
    },
}

fn parse(text: &str) -> Option<Eval> {
    let (score, depth) = text.split_once(',').unwrap_or((text, "0"));
    // `0,35` may be a decimal comma as well as a depth.
    if score != text && !score.contains(['.', '#']) {
        return None;
    }
    digits::<u32>(depth.trim())?;
    let score = score.trim();
    if let Some(mate) = score.strip_prefix('#') {
        let moves = digits(mate.strip_prefix(['+', '-']).unwrap_or(mate))?;
        return Some(Eval::Mate { winner: Color::from_black(mate.starts_with('-')), moves });
    }
    let centipawns = (100.0 * score.parse::<f64>().ok()?).round();
    (centipawns.abs() <= f64::from(i32::MAX) + 1.0).then_some(Eval::Centipawns(centipawns as i32))
}

impl FromStr for Eval {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<Eval, ParseValueError> {
        parse(text).ok_or_else(|| ParseValueError::new("an evaluation such as 0.25 or #-3", text))
    }
}

impl fmt::Display for Eval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Eval::Mate { winner, moves } => f.pad(&format!("#{}{moves}", winner.fold_wb("", "-"))),
            Eval::Centipawns(centipawns) => {
                let decimals = if centipawns % 10 == 0 { 1 } else { 2 };
                f.pad(&format!("{:.decimals$}", f64::from(centipawns) / 100.0))
            }
        }
    }
}
