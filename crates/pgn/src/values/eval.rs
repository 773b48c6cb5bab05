use std::{fmt, str::FromStr};

use shakmaty::Color;

use super::{ParseValueError, digits};

/// The value of `[%eval]`: a score from White's side. It displays as `0.4` or `#-3`.
///
/// A depth, as in `0.17,20` or `0.17/20`, is passed over. A whole number before a comma, as in
/// ChessBase's `25,18`, is in centipawns, and there ±(32767 − n) is a mate in n.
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

/// ChessBase scores a mate as this, less the moves to it.
const MATE_IN_EVAL: u32 = 32_767;
/// In `[%evp]` it is this, less the plies.
const MATE_IN_PROFILE: u32 = 30_000;
const LONGEST_MATE: u32 = 1000;

impl Eval {
    pub(crate) fn from_chessbase_profile(value: i32) -> Eval {
        Eval::from_chessbase(value, MATE_IN_PROFILE, 2)
    }

    fn from_chessbase(value: i32, mate: u32, steps_per_move: u32) -> Eval {
        match mate.checked_sub(value.unsigned_abs()) {
            Some(steps @ ..LONGEST_MATE) => Eval::Mate {
                winner: Color::from_white(value > 0),
                moves: steps.div_ceil(steps_per_move),
            },
            _ => Eval::Centipawns(value),
        }
    }

    /// The depth in the text of one.
    pub(crate) fn depth_in(text: &str) -> Option<u32> {
        digits(text.split_once([',', '/'])?.1.trim())
    }

    /// A mate on the board is the mover's, whatever sign it was written with.
    pub(crate) fn after_move_by(self, mover: Color) -> Eval {
        match self {
            Eval::Mate { moves: 0, .. } => Eval::Mate { winner: mover, moves: 0 },
            eval => eval,
        }
    }
}

/// `0.17` or `-1.2`, as nearly every score is written. It needs no floating point.
fn parse_usual(text: &str) -> Option<i32> {
    let (sign, number) = text.strip_prefix('-').map_or((1, text), |number| (-1, number));
    let (pawns, tenths, hundredths) = match *number.as_bytes() {
        [pawns, b'.', tenths] => (pawns, tenths, b'0'),
        [pawns, b'.', tenths, hundredths] => (pawns, tenths, hundredths),
        _ => return None,
    };
    let digit = |byte: u8| byte.is_ascii_digit().then(|| i32::from(byte - b'0'));
    Some(sign * (100 * digit(pawns)? + 10 * digit(tenths)? + digit(hundredths)?))
}

fn parse(text: &str) -> Option<Eval> {
    if let Some(centipawns) = parse_usual(text) {
        return Some(Eval::Centipawns(centipawns));
    }
    let (score, depth) = text.split_once([',', '/']).unwrap_or((text, "0"));
    digits::<u32>(depth.trim())?;
    if score != text && !score.contains(['.', '#']) {
        // Before a slash, a whole number could be pawns or centipawns.
        let value = score.trim().parse().ok().filter(|&it| it == 0 || text.contains(','))?;
        return Some(Eval::from_chessbase(value, MATE_IN_EVAL, 1));
    }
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
