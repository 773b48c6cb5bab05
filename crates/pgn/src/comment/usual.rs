//! The two comments that nearly every move of an online game has. A search for commands would cost
//! more than the move itself.

use std::time::Duration;

use crate::{Eval, values::clock};

/// `[%clk 0:03:00]`
#[inline(always)]
pub(crate) fn lone_clock(comment: &str) -> Option<Duration> {
    clock::parse_usual(comment.strip_prefix("[%clk ")?.strip_suffix(']')?)
}

/// `[%eval 0.25] [%clk 0:03:00]`
#[inline]
pub(super) fn score_and_clock(comment: &str) -> Option<(Eval, Duration)> {
    let both = comment.strip_prefix("[%eval ")?;
    let (score, clock) = both.split_at_checked(both.len().checked_sub("[%clk 0:03:00]".len())?)?;
    let clock = lone_clock(clock)?;
    Some((score.strip_suffix("] ")?.parse().ok()?, clock))
}
