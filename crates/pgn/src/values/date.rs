use std::{fmt, str::FromStr};

use super::{ParseValueError, digits};

/// A date of which any part may be unknown, as in `1851.06.??`.
///
/// It parses with `.`, `-` or `/` between the parts, and with the later parts left out. The year
/// must come first, since `01/02/2024` has two meanings. An unknown part sorts first.
///
/// ```
/// let date: tabiya_pgn::Date = "1851-06".parse()?;
/// assert_eq!((date.year(), date.month(), date.day()), (Some(1851), Some(6), None));
/// assert_eq!(date.to_string(), "1851.06.??");
/// # Ok::<(), tabiya_pgn::ParseValueError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Date {
    year: Option<u16>,
    month: Option<u8>,
    day: Option<u8>,
}

impl Date {
    /// The date, if there can be such a day in the years 1 to 9999.
    pub fn new(year: Option<u16>, month: Option<u8>, day: Option<u8>) -> Option<Date> {
        let is_leap =
            |year: u16| year.is_multiple_of(if year.is_multiple_of(100) { 400 } else { 4 });
        let days = match month {
            Some(2) => 28 + u8::from(year.is_none_or(is_leap)),
            Some(4 | 6 | 9 | 11) => 30,
            None | Some(1..=12) => 31,
            _ => return None,
        };
        let exists = matches!(year, None | Some(1..=9999))
            && day.is_none_or(|day| (1..=days).contains(&day));
        exists.then_some(Date { year, month, day })
    }

    /// The year, if known.
    pub const fn year(self) -> Option<u16> {
        self.year
    }

    /// The month from 1 to 12, if known.
    pub const fn month(self) -> Option<u8> {
        self.month
    }

    /// The day from 1 to 31, if known.
    pub const fn day(self) -> Option<u8> {
        self.day
    }
}

/// Unknown is written as question marks or as zeros.
fn part<T: FromStr>(text: &str) -> Option<Option<T>> {
    let unknown = text.contains('?') && text.chars().all(|c| c == '?' || c.is_ascii_digit());
    if unknown || !text.is_empty() && text.chars().all(|c| c == '0') {
        return Some(None);
    }
    digits(text).map(Some)
}

fn parse(text: &str) -> Option<Date> {
    let mut parts = text.trim().split(['.', '-', '/']);
    let year: Option<u16> = part(parts.next().filter(|year| year.len() == 4 || *year == "?")?)?;
    let (month, day) = (part(parts.next().unwrap_or("?"))?, part(parts.next().unwrap_or("?"))?);
    Date::new(year, month, day).filter(|_| parts.next().is_none())
}

impl FromStr for Date {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<Date, ParseValueError> {
        parse(text).ok_or_else(|| ParseValueError::new("a date such as 2024.12.31", text))
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (month, day) = (self.month.map(u16::from), self.day.map(u16::from));
        for (dot, part, width) in [("", self.year, 4), (".", month, 2), (".", day, 2)] {
            match part {
                Some(part) => write!(f, "{dot}{part:0width$}")?,
                None => write!(f, "{dot}{:?<width$}", "")?,
            }
        }
        Ok(())
    }
}
