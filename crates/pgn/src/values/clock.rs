//! Times as text.

use std::{fmt, time::Duration};

use super::digits;

/// `12` or `12.5`.
pub(crate) fn parse_seconds(text: &str) -> Option<Duration> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, "0"));
    let nanos = digits(format!("{fraction:0<9}").get(..9)?)?;
    fraction
        .bytes()
        .all(|byte| byte.is_ascii_digit())
        .then_some(Duration::new(digits(whole)?, nanos))
}

/// `h:mm:ss`, `m:ss` or seconds, with or without a fraction.
#[inline]
pub(crate) fn parse(text: &str) -> Option<Duration> {
    parse_usual(text).or_else(|| parse_any(text))
}

/// `h:mm:ss`. Nearly every clock has this form, and a table of a month's games reads billions.
#[inline(always)]
pub(crate) fn parse_usual(text: &str) -> Option<Duration> {
    let &[h, b':', m1, m2, b':', s1, s2] = text.as_bytes() else { return None };
    let digit = |byte: u8| byte.is_ascii_digit().then(|| u64::from(byte - b'0'));
    let (minutes, seconds) = (10 * digit(m1)? + digit(m2)?, 10 * digit(s1)? + digit(s2)?);
    Some(Duration::from_secs(3600 * digit(h)? + 60 * minutes + seconds))
}

/// A time with nothing around it to say that it is one, which therefore needs all three parts.
pub(crate) fn parse_bare(text: &str) -> Option<Duration> {
    let is_whole = text.starts_with(|c: char| c.is_ascii_digit()) && text.matches(':').count() == 2;
    is_whole.then(|| parse(text))?
}

fn parse_any(text: &str) -> Option<Duration> {
    let mut parts = text.rsplitn(3, ':');
    let mut time = match parts.next()? {
        seconds if seconds.contains('.') => parse_seconds(seconds)?,
        seconds => Duration::from_secs(digits(seconds)?),
    };
    for (part, unit) in parts.zip([60, 3600]) {
        time = time.checked_add(Duration::from_secs(u64::from(digits::<u32>(part)?) * unit))?;
    }
    Some(time)
}

/// `.25`, or nothing for whole seconds.
pub(super) fn fraction(time: Duration) -> String {
    format!(".{:09}", time.subsec_nanos()).trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// `1:02:03.25`, to the nearest millisecond.
pub(crate) fn display(time: Duration) -> impl fmt::Display {
    let time = time.saturating_add(Duration::from_micros(500));
    let time = Duration::new(time.as_secs(), time.subsec_millis() * 1_000_000);
    let (minutes, seconds) = (time.as_secs() / 60, time.as_secs() % 60);
    fmt::from_fn(move |f| {
        write!(f, "{}:{:02}:{seconds:02}{}", minutes / 60, minutes % 60, fraction(time))
    })
}
