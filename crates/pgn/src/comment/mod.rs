//! What programs keep in comments. It is read from the text each time, so unknown parts survive.

mod commands;
pub(crate) mod scores;

use shakmaty::Color;

pub(crate) use self::commands::{commands, values};
use crate::Eval;

/// The first readable `[%eval]`. `#0` has no sign, and is a win for the mover.
#[inline]
pub(crate) fn eval<'a>(comments: impl Iterator<Item = &'a str>, mover: Color) -> Option<Eval> {
    values(comments, "eval").find_map(|text| Some(text.parse::<Eval>().ok()?.after_move_by(mover)))
}
