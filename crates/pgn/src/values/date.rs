use std::{fmt, str::FromStr};

use super::{ParseValueError, digits};

/// A date of which any part may be unknown, as in `1851.06.??`.
///
/// It parses with `.`, `-` or `/` between the parts, and with the later parts left out. With the
/// year last it must have one meaning: `23.03.2024`, `3/23/2024` and `15 June 2021` do, and
/// `01/02/2024` does not. An unknown part sorts first.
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
    year_first(text).or_else(|| in_any_order(text))
}

fn year_first(text: &str) -> Option<Date> {
    let mut parts = text.trim().split(['.', '-', '/']);
    let year: Option<u16> = part(parts.next().filter(|year| year.len() == 4 || *year == "?")?)?;
    let (month, day) = (part(parts.next().unwrap_or("?"))?, part(parts.next().unwrap_or("?"))?);
    Date::new(year, month, day).filter(|_| parts.next().is_none())
}

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// An English month's name, or at least its first three letters.
fn month_named(word: &str) -> Option<u8> {
    let word = word.to_ascii_lowercase();
    let index = MONTHS.iter().position(|name| word.len() >= 3 && name.starts_with(&word))?;
    Some(index as u8 + 1)
}

/// The year is the first word or the last, and only one order of the others gives a date.
fn in_any_order(text: &str) -> Option<Date> {
    let is_gap = |c: char| c.is_whitespace() || ".,-/".contains(c);
    // `2024-03-23T18:00:00Z` and `23.03.2024 18:00` end in a time of day.
    let time = text.find(':').and_then(|colon| text[..colon].rfind([' ', 'T']));
    let words = text[..time.unwrap_or(text.len())].split(is_gap).filter(|word| !word.is_empty());
    let words: Vec<_> = words.take(4).collect();
    let is_year = |word: &str| word.len() == 4 && word.starts_with(|c: char| c.is_ascii_digit());
    let date = |year: &str, month: &str, day: &str| {
        let ordinal = ["st", "nd", "rd", "th"].iter().find_map(|ending| day.strip_suffix(ending));
        let month = month_named(month).map(Some).or_else(|| part(month))?;
        Date::new(Some(digits(year)?), month, part(ordinal.unwrap_or(day))?)
    };
    match words[..] {
        [year, month, day] if is_year(year) => date(year, month, day),
        [month, year] if is_year(year) => date(year, month, "?"),
        [first, second, year] if is_year(year) => {
            // A day is not given without its month.
            let whole = |date: &Date| date.month.is_some() || date.day.is_none();
            match [date(year, second, first), date(year, first, second)].map(|it| it.filter(whole))
            {
                [Some(day_first), Some(month_first)] => {
                    Some(day_first).filter(|&it| it == month_first)
                }
                [day_first, month_first] => day_first.or(month_first),
            }
        }
        _ => None,
    }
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
