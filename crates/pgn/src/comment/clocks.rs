//! The time left and the time spent at each move, from its comments and the moves before it.

use std::time::Duration;

use shakmaty::{ByColor, Color};

use super::{commands::values, engine, usual};
use crate::{Node, Period, Ply, Tags, TimeControl, values::clock};

/// Clocks are written in whole seconds, so one can seem to go up by that much.
const ROUNDING: Duration = Duration::from_secs(1);
/// No first period is longer, so a first clock above `2:30` counts minutes.
const LONGEST_PERIOD: Duration = Duration::from_mins(150);
/// In Chess.com's daily games, `[%clk]` is the time spent divided by this.
const DAILY_SCALE: u32 = 10;

/// The times of one move. What cannot be told is `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveTimes {
    /// The mover's time left after it.
    pub clock: Option<Duration>,
    /// The time that it took.
    pub spent: Option<Duration>,
}

/// Reads the times of a game's moves. Give it each move of the main line in turn.
///
/// - **The clock** is `[%clk]`, a comment that is only a time as ICC has it, or a match's `tl=`.
///   Whether `1:59` counts hours or minutes is told by the time control or the clock before.
/// - **The time spent** is `[%emt]` or the time in a match's note. Else it is worked out from the
///   mover's last two clocks, if the time control can be read. A new period may show late.
/// - In a Lichess arena, a first clock at half the time is a berserk, which has no increment.
/// - In Chess.com's daily games there is no clock, and `[%clk]` is a tenth of the time spent.
///
/// ```
/// use tabiya_pgn::{Clocks, Game};
///
/// let pgn = "[TimeControl \"60+2\"]\n1. e4 {[%clk 0:01:00]} e5 2. f4 {[%clk 0:00:55]} *";
/// let game: Game = pgn.parse()?;
/// let mut clocks = Clocks::new(game.tags());
/// let times: Vec<_> = game.main_line().map(|node| clocks.after_node(node)).collect();
/// assert_eq!(times[2].spent.map(|time| time.as_secs()), Some(7));
/// # Ok::<(), tabiya_pgn::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Clocks<'a> {
    tags: Tags<'a>,
    /// Made at the first clock, so that a game with none pays nothing for it.
    sides: Option<ByColor<Side>>,
    is_daily: Option<bool>,
}

#[derive(Clone, Debug, Default)]
struct Side {
    /// Empty if the time control cannot be read.
    periods: Vec<Period>,
    daily: Option<Daily>,
    is_berserk: bool,
    /// The clock after this side's last move.
    last: Option<Duration>,
    /// The time of a period that has begun, and that the clock has not shown yet.
    owed: Duration,
    /// Whether `1:59` counts hours, once that is settled.
    counts_hours: Option<bool>,
}

#[derive(Clone, Copy, Debug)]
enum Daily {
    OnChessCom,
    /// With Chess.com's kind of control, which allows this much for each move.
    Like(Duration),
    Other,
}

impl<'a> Clocks<'a> {
    /// For the game with these tags.
    pub fn new(tags: Tags<'a>) -> Clocks<'a> {
        Clocks { tags, sides: None, is_daily: None }
    }

    /// The times of the next move. The start position has none.
    #[inline]
    pub fn after_ply(&mut self, ply: &Ply<'_>) -> MoveTimes {
        if ply.index() == 0 {
            return MoveTimes::default();
        }
        let number = ply.fullmoves().saturating_sub(ply.mover().is_black().into());
        self.after(ply.comments(), ply.mover(), number)
    }

    /// Only the clock of the next move, which is several times quicker. A game's moves are given either
    /// here or to [`after_ply`](Clocks::after_ply).
    pub fn clock_after_ply(&mut self, ply: &Ply<'_>) -> Option<Duration> {
        match written(ply.comments())? {
            Written::Clear(clock) if !self.is_daily() => Some(clock),
            _ => self.after_ply(ply).clock,
        }
    }

    /// The same for a move whose [only comment](Ply::only_comment) is nothing but a clock, as with
    /// nearly every move of an online game. `None` if that takes more than a glance.
    #[inline(always)]
    pub fn lone_clock(&mut self, only_comment: &str) -> Option<Duration> {
        usual::lone_clock(only_comment).filter(|_| !self.is_daily())
    }

    #[inline(always)]
    fn is_daily(&mut self) -> bool {
        *self.is_daily.get_or_insert_with(|| self.tags.is_correspondence())
    }

    /// The times of the next move.
    pub fn after_node(&mut self, node: Node<'_>) -> MoveTimes {
        self.after(node.comments(), node.mover(), node.number())
    }

    #[inline]
    fn after<'c>(
        &mut self,
        comments: impl Iterator<Item = &'c str> + Clone,
        mover: Color,
        number: u32,
    ) -> MoveTimes {
        let (written, spent) = read(comments, mover);
        if written.is_none() && self.sides.is_none() {
            return MoveTimes { clock: None, spent };
        }
        let tags = self.tags;
        let side = &mut self.sides.get_or_insert_with(|| sides(tags))[mover];
        let clock = written.and_then(|written| side.settle(written));
        let times = match side.daily {
            Some(daily) => daily.times(clock),
            None => {
                side.is_berserk |= number == 1 && side.is_halved(clock) && is_arena(tags);
                MoveTimes { clock, spent: side.spend(clock, number) }
            }
        };
        MoveTimes { spent: spent.or(times.spent), ..times }
    }
}

/// A clock as it is written.
#[derive(Clone, Copy)]
enum Written {
    Clear(Duration),
    /// Such as `1:59`, read as minutes and seconds.
    TwoParts(Duration),
}

/// The clock and the time spent, as far as the comments have them.
#[inline]
fn read<'c>(
    comments: impl Iterator<Item = &'c str> + Clone,
    mover: Color,
) -> (Option<Written>, Option<Duration>) {
    let mut all = comments.clone();
    let Some(first) = all.next() else { return (None, None) };
    match usual::lone_clock(first).or_else(|| Some(usual::score_and_clock(first)?.1)) {
        Some(clock) if all.next().is_none() => (Some(Written::Clear(clock)), None),
        _ => read_any(comments, mover),
    }
}

fn read_any<'c>(
    comments: impl Iterator<Item = &'c str> + Clone,
    mover: Color,
) -> (Option<Written>, Option<Duration>) {
    let spent = values(comments.clone(), "emt").find_map(clock::parse);
    let spent = spent.or_else(|| comments.clone().find_map(|text| engine::time_spent(text, mover)));
    (written(comments), spent)
}

fn written<'c>(mut comments: impl Iterator<Item = &'c str> + Clone) -> Option<Written> {
    if let Some((_, clock)) = usual::score_and_clock(comments.clone().next()?) {
        return Some(Written::Clear(clock));
    }
    let command = values(comments.clone(), "clk").find_map(|text| {
        let has_two_parts =
            text.bytes().filter(|&byte| byte == b':').count() == 1 && !text.contains('.');
        clock::parse(text).map(if has_two_parts { Written::TwoParts } else { Written::Clear })
    });
    let other = |text| clock::parse_bare(text).or_else(|| engine::time_left(text));
    command.or_else(|| comments.find_map(other).map(Written::Clear))
}

fn sides(tags: Tags<'_>) -> ByColor<Side> {
    ByColor::new_with(|color| {
        let own = tags.get(color.fold_wb("WhiteTimeControl", "BlackTimeControl"));
        let mut periods = match own.or(tags.get("TimeControl")).map(str::parse) {
            Some(Ok(TimeControl::Periods(periods))) => periods,
            _ => Vec::new(),
        };
        // `2:00+1` parses as two periods, but only the last may go to the end of the game.
        if periods.iter().rev().skip(1).any(|period| period.moves.is_none()) {
            periods.clear();
        }
        let daily = tags.is_correspondence().then(|| match periods[..] {
            _ if tags.mention(&["Site", "Link"], "chess.com") => Daily::OnChessCom,
            [Period { moves: Some(1), time, .. }] => Daily::Like(time),
            _ => Daily::Other,
        });
        let berserk = tags.get(color.fold_wb("WhiteBerserk", "BlackBerserk"));
        Side { periods, daily, is_berserk: berserk == Some("true"), ..Side::default() }
    })
}

fn is_arena(tags: Tags<'_>) -> bool {
    tags.mention(&["Site"], "lichess")
        || tags.mention(&["Event"], "arena")
        || tags.mention(&["Event"], "rated") && tags.mention(&["Event"], "tournament")
}

impl Daily {
    fn times(self, clock: Option<Duration>) -> MoveTimes {
        let scaled = clock.map(|clock| clock.saturating_mul(DAILY_SCALE));
        match self {
            Daily::OnChessCom => MoveTimes { clock: None, spent: scaled },
            // It is surely the time left only if it is too large to be the other.
            Daily::Like(allowed) if scaled <= Some(allowed) => MoveTimes::default(),
            Daily::Like(_) | Daily::Other => MoveTimes { clock, spent: None },
        }
    }
}

impl Side {
    /// A clock in two parts counts hours if that puts it near the last one, or near the control's time.
    #[inline]
    fn settle(&mut self, written: Written) -> Option<Duration> {
        let minutes = match written {
            Written::Clear(clock) => return Some(clock),
            Written::TwoParts(minutes) => minutes,
        };
        let hours = minutes.saturating_mul(60);
        let expected = self.last.or(self.periods.first().map(|period| period.time));
        self.counts_hours = self.counts_hours.or(match expected {
            Some(expected) if hours > expected.saturating_mul(2) => Some(false),
            Some(expected) if hours >= expected / 2 => Some(true),
            None if hours > LONGEST_PERIOD => Some(false),
            _ => None,
        });
        self.counts_hours.map(|counts_hours| if counts_hours { hours } else { minutes })
    }

    fn is_halved(&self, clock: Option<Duration>) -> bool {
        let half = self.periods.first().map(|period| period.time / 2);
        half.zip(clock)
            .is_some_and(|(half, clock)| !half.is_zero() && half.abs_diff(clock) < ROUNDING)
    }

    /// The time that the move of this number took, if it left this on the clock.
    #[inline]
    fn spend(&mut self, clock: Option<Duration>, number: u32) -> Option<Duration> {
        let before = std::mem::replace(&mut self.last, clock);
        let (increment, new_period) = gain(&self.periods, number)?;
        self.owed = new_period.unwrap_or(self.owed);
        let (before, after) = before.zip(clock)?;
        let rounding = if self.counts_hours == Some(true) { 60 * ROUNDING } else { ROUNDING };

        let mut available = before;
        if !self.is_berserk {
            available = available.saturating_add(increment);
        }
        if after > available.saturating_add(rounding) {
            available = available.saturating_add(std::mem::take(&mut self.owed));
        } else if new_period.is_some_and(|time| after >= time) {
            // A short move with the period still to come, or a very long one with it?
            return None;
        }
        // If the clock has gone up by more than all this, someone has added time.
        (after.saturating_sub(available) <= rounding).then(|| available.saturating_sub(after))
    }
}

/// The increment of the move with this number, and the next period's time if the move ends one. A last
/// period with a number of moves repeats.
#[inline]
fn gain(periods: &[Period], number: u32) -> Option<(Duration, Option<Duration>)> {
    let mut left = number;
    for (index, period) in periods.iter().enumerate() {
        let Some(moves) = period.moves.filter(|&moves| moves > 0) else {
            return Some((period.increment, None));
        };
        let next = periods.get(index + 1);
        if left <= moves || next.is_none() {
            let new_period = left.is_multiple_of(moves).then(|| next.unwrap_or(period).time);
            return Some((period.increment, new_period));
        }
        left -= moves;
    }
    None
}
