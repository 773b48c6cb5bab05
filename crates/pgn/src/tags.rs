//! A game's tags, as a view that records and games share.

use std::{fmt, ops::Range};

use shakmaty::{Color, Outcome};

use crate::{Date, TimeControl, token::slice, values::result};

/// Where a tag's name and value are in the owner's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TagSpan {
    pub(crate) name: Range<usize>,
    pub(crate) value: Range<usize>,
}

/// The tags of a [`Record`](crate::Record) or a [`Game`](crate::Game), in order and with repeats.
///
/// Names match in any case. The typed accessors give `None` for a tag that is missing, unknown
/// (`?`) or unreadable; [`get`](Tags::get) still has its text.
#[derive(Clone, Copy)]
pub struct Tags<'a> {
    text: &'a str,
    spans: &'a [TagSpan],
}

impl<'a> Tags<'a> {
    #[inline]
    pub(crate) fn new(text: &'a str, spans: &'a [TagSpan]) -> Tags<'a> {
        Tags { text, spans }
    }

    /// Each name as bytes, which is cheaper than as text.
    #[inline]
    pub(crate) fn spans(self) -> impl Iterator<Item = (&'a [u8], &'a TagSpan)> {
        self.spans.iter().map(|tag| (&self.text.as_bytes()[tag.name.clone()], tag))
    }

    #[inline]
    pub(crate) fn value(self, tag: &TagSpan) -> &'a str {
        slice(self.text, tag.value.clone())
    }

    /// Each name with its value, unescaped.
    #[inline]
    pub fn iter(self) -> impl ExactSizeIterator<Item = (&'a str, &'a str)> + Clone {
        self.spans.iter().map(move |tag| (slice(self.text, tag.name.clone()), self.value(tag)))
    }

    /// The value of the first tag with this name.
    #[inline]
    pub fn get(self, name: &str) -> Option<&'a str> {
        let found = self.spans().find(|(other, _)| other.eq_ignore_ascii_case(name.as_bytes()));
        found.map(|(_, tag)| self.value(tag))
    }

    /// Whether the value of any of these tags has the word, in any case.
    pub(crate) fn mention(self, names: &[&str], word: &str) -> bool {
        let has_word = |value: &str| {
            value.as_bytes().windows(word.len()).any(|it| it.eq_ignore_ascii_case(word.as_bytes()))
        };
        names.iter().filter_map(|name| self.get(name)).any(has_word)
    }

    /// `White` or `Black`.
    pub fn player(self, color: Color) -> Option<&'a str> {
        self.get(color.fold_wb("White", "Black")).filter(|name| !matches!(name.trim(), "" | "?"))
    }

    /// `WhiteElo` or `BlackElo`. A rating of 0 means none.
    pub fn rating(self, color: Color) -> Option<u16> {
        let text = self.get(color.fold_wb("WhiteElo", "BlackElo"))?;
        // Lichess marks a provisional rating with a question mark.
        text.trim().trim_end_matches('?').parse().ok().filter(|&rating| rating > 0)
    }

    /// `Date`, or else `UTCDate`, which is all that older Lichess files have.
    pub fn date(self) -> Option<Date> {
        let known = |name| self.get(name)?.parse().ok().filter(|date| *date != Date::default());
        known("Date").or_else(|| known("UTCDate"))
    }

    /// `TimeControl`.
    pub fn time_control(self) -> Option<TimeControl> {
        self.get("TimeControl")?.parse().ok()
    }

    /// `Result`. A forfeit such as `+:-` is a win, and a penalty such as `1/2-0` is unknown. The
    /// result after the moves may differ, and then counts.
    pub fn result(self) -> Option<Outcome> {
        result::of_tag(self.get("Result")?.trim())
    }
}

impl PartialEq for Tags<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for Tags<'_> {}

impl fmt::Debug for Tags<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
