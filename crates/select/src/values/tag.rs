use std::{cmp::Ordering, str::FromStr};

use tabiya_pgn::{Date, Tags};

use crate::FilterError;

/// A test of one tag. Names and text match in any case, and a game without the tag never passes.
///
/// | Text form | The tag |
/// |---|---|
/// | `NAME` | is there |
/// | `NAME=VALUE`, `NAME!=VALUE` | has this value, or another |
/// | `NAME~TEXT` | contains the text |
/// | `NAME>X`, `NAME>=X`, `NAME<X`, `NAME<=X` | compares so with a number, a date or a time of day |
///
/// A partial date passes a comparison only if every day that it could be does.
#[derive(Clone, Debug, PartialEq)]
pub struct TagTest {
    /// In lower case.
    name: String,
    given_name: String,
    check: Check,
}

/// Text is in lower case.
#[derive(Clone, Debug, PartialEq)]
enum Check {
    Equals(String),
    Differs(String),
    Contains(String),
    Compares { side: Ordering, or_equal: bool, bound: Bound },
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Bound {
    Number(f64),
    /// A number, beside which 0 means unknown.
    Rating(f64),
    Date(Date),
    /// Seconds since midnight.
    Time(u32),
}

impl TagTest {
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn given_name(&self) -> &str {
        &self.given_name
    }

    /// Whether it is enough that another such test of the same tag passes. Nobody means
    /// `Elo>2000` or `Elo<2200`, and nobody means `ECO=B20` and `ECO=B21`.
    pub(crate) fn is_alternative(&self) -> bool {
        matches!(self.check, Check::Equals(_) | Check::Contains(_))
    }

    pub(crate) fn passes(&self, tags: Tags<'_>) -> bool {
        let named = tags.iter().filter(|(name, _)| name.eq_ignore_ascii_case(&self.name));
        let mut values = named.map(|(_, value)| value).peekable();
        match &self.check {
            Check::Equals(text) => values.any(|value| equals(value, text)),
            Check::Differs(text) => {
                values.peek().is_some() && !values.any(|value| equals(value, text))
            }
            Check::Contains(text) => values.any(|value| contains(value, text)),
            Check::Compares { side, or_equal, bound } => values.any(|value| {
                let order = bound.compare(value.trim(), *side, *or_equal);
                order == Some(*side) || *or_equal && order == Some(Ordering::Equal)
            }),
        }
    }

    pub(crate) fn compares_the_date(&self) -> bool {
        matches!(self.check, Check::Compares { .. }) && matches!(&*self.name, "date" | "utcdate")
    }
}

fn equals(value: &str, lower: &str) -> bool {
    if value.is_ascii() { value.eq_ignore_ascii_case(lower) } else { value.to_lowercase() == lower }
}

fn contains(value: &str, lower: &str) -> bool {
    if lower.is_empty() || !value.is_ascii() {
        return value.to_lowercase().contains(lower);
    }
    value.as_bytes().windows(lower.len()).any(|part| part.eq_ignore_ascii_case(lower.as_bytes()))
}

impl Bound {
    fn parse(name: &str, text: &str) -> Option<Bound> {
        let date = || text.parse().ok().filter(|date: &Date| date.year().is_some());
        if name.ends_with("date") {
            date().map(Bound::Date)
        } else if name.ends_with("elo") {
            number(text).map(Bound::Rating)
        } else {
            let time = || time_of_day(text).map(Bound::Time);
            number(text).map(Bound::Number).or_else(time).or_else(|| date().map(Bound::Date))
        }
    }

    /// How `value` compares with this bound, if it is of the same kind.
    fn compare(self, value: &str, side: Ordering, or_equal: bool) -> Option<Ordering> {
        match self {
            Bound::Number(bound) => number(value)?.partial_cmp(&bound),
            // Lichess marks a provisional rating with a question mark.
            Bound::Rating(bound) => {
                number(value.trim_end_matches('?')).filter(|&it| it > 0.0)?.partial_cmp(&bound)
            }
            Bound::Time(bound) => Some(time_of_day(value)?.cmp(&bound)),
            Bound::Date(bound) => {
                // Take the value's day that is least likely to pass. After 2024 is after its last
                // day, and from 2024 on is from its first.
                let is_after = side == Ordering::Greater;
                let value = value.parse().ok()?;
                let value = if is_after { first_day(value) } else { last_day(value) }?;
                let bound = if is_after == or_equal { first_day(bound) } else { last_day(bound) }?;
                Some(value.cmp(&bound))
            }
        }
    }
}

fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

/// `18:30` or `18:30:05`.
fn time_of_day(text: &str) -> Option<u32> {
    let (hours, rest) = text.split_once(':')?;
    let (minutes, seconds) = rest.split_once(':').unwrap_or((rest, "0"));
    let part = |text: &str, end: u32| text.parse::<u32>().ok().filter(|&part| part < end);
    Some((part(hours, 24)? * 60 + part(minutes, 60)?) * 60 + part(seconds, 60)?)
}

/// The first day that a partial date could be, if it has a year.
pub(crate) fn first_day(date: Date) -> Option<Date> {
    Date::new(Some(date.year()?), date.month().or(Some(1)), date.day().or(Some(1)))
}

/// The last day that a partial date could be, if it has a year.
pub(crate) fn last_day(date: Date) -> Option<Date> {
    let (year, month) = (date.year()?, date.month().unwrap_or(12));
    (28..=31).rev().find_map(|last| Date::new(Some(year), Some(month), date.day().or(Some(last))))
}

fn parse_check(name: &str, text: &str) -> Result<Check, &'static str> {
    let signs = text.len() - text.trim_start_matches(['=', '!', '<', '>']).len();
    let (operator, operand) = (&text[..signs], text[signs..].trim());
    let compares = |side, or_equal| {
        let bound = Bound::parse(name, operand)
            .ok_or("compare with a number, a date or a time, as in WhiteElo>2000")?;
        Ok(Check::Compares { side, or_equal, bound })
    };
    match operator {
        ">" | ">=" => compares(Ordering::Greater, operator == ">="),
        "<" | "<=" => compares(Ordering::Less, operator == "<="),
        "" => Ok(Check::Contains(text.strip_prefix('~').unwrap_or(text).into())),
        "=" => Ok(Check::Equals(text[1..].into())),
        "!=" => Ok(Check::Differs(text[2..].into())),
        // A value may start with one of the signs, but before a number or a date that is a slip.
        _ if operator.starts_with('=') && Bound::parse(name, operand).is_none() => {
            Ok(Check::Equals(text[1..].into()))
        }
        _ => Err("write one of = != ~ > >= < <= after the tag's name"),
    }
}

impl FromStr for TagTest {
    type Err = FilterError;

    fn from_str(text: &str) -> Result<TagTest, FilterError> {
        let (name, rest) =
            text.split_at(text.find(['=', '~', '!', '<', '>']).unwrap_or(text.len()));
        let is_spaced = name.ends_with(' ');
        let name = name.trim();
        if name.is_empty() || name.contains(|c: char| c.is_whitespace() || "\"[]".contains(c)) {
            return Err(FilterError::new("start with the tag's name, as in Event~open"));
        }
        let (given_name, name) = (name.to_owned(), name.to_lowercase());
        let mut check = parse_check(&name, &rest.to_lowercase()).map_err(FilterError::new)?;
        // In `Event = Open`, the space after the sign is no more a part of the value than the
        // one before is of the name.
        if let Check::Equals(text) | Check::Differs(text) | Check::Contains(text) = &mut check
            && is_spaced
        {
            *text = text.trim().to_owned();
        }
        Ok(TagTest { name, given_name, check })
    }
}
