use std::{fmt, str::FromStr, time::Duration};

use super::{
    ParseValueError,
    clock::{fraction, parse_seconds},
    digits,
};

/// The value of a `TimeControl` tag. An unknown one (`?`) is no value.
///
/// ```
/// use tabiya_pgn::TimeControl;
///
/// let TimeControl::Periods(periods) = "40/5400+30:1800+30".parse()? else { panic!() };
/// assert_eq!((periods[0].moves, periods[1].time.as_secs()), (Some(40), 1800));
/// # Ok::<(), tabiya_pgn::ParseValueError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TimeControl {
    /// `-`: no clock.
    Unlimited,
    /// `*180`: an hourglass.
    Hourglass(Duration),
    /// `300+2`, or several periods joined by `:`.
    Periods(Vec<Period>),
}

/// One period of a [`TimeControl`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Period {
    /// How many moves it lasts. `None` is the rest of the game.
    pub moves: Option<u32>,
    /// The time that it adds at its start.
    pub time: Duration,
    /// The time that each move adds.
    pub increment: Duration,
}

impl Period {
    /// A period for the rest of the game.
    pub const fn new(time: Duration, increment: Duration) -> Period {
        Period { moves: None, time, increment }
    }

    fn parse(text: &str) -> Option<Period> {
        let (moves, rest) = match text.split_once('/') {
            Some((moves, rest)) => (Some(digits(moves)?), rest),
            None => (None, text),
        };
        let (time, increment) = rest.split_once('+').unwrap_or((rest, "0"));
        Some(Period { moves, time: parse_seconds(time)?, increment: parse_seconds(increment)? })
    }
}

impl From<Period> for TimeControl {
    fn from(period: Period) -> TimeControl {
        TimeControl::Periods(vec![period])
    }
}

impl FromStr for TimeControl {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<TimeControl, ParseValueError> {
        let control = match (text.trim(), text.trim().strip_prefix('*')) {
            ("-", _) => Some(TimeControl::Unlimited),
            (_, Some(time)) => parse_seconds(time).map(TimeControl::Hourglass),
            (periods, _) => periods
                .split(':')
                .map(Period::parse)
                .collect::<Option<_>>()
                .map(TimeControl::Periods),
        };
        control.ok_or_else(|| ParseValueError::new("a time control such as 180+2", text))
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = |time: Duration| format!("{}{}", time.as_secs(), fraction(time));
        match self {
            TimeControl::Hourglass(time) => write!(f, "*{}", seconds(*time)),
            TimeControl::Periods(periods) if !periods.is_empty() => {
                for (index, period) in periods.iter().enumerate() {
                    f.write_str(if index == 0 { "" } else { ":" })?;
                    if let Some(moves) = period.moves {
                        write!(f, "{moves}/")?;
                    }
                    f.write_str(&seconds(period.time))?;
                    if !period.increment.is_zero() {
                        write!(f, "+{}", seconds(period.increment))?;
                    }
                }
                Ok(())
            }
            _ => f.write_str("-"),
        }
    }
}
