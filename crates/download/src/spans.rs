//! Stretches of time.

use std::ops::Range;

use chrono::{NaiveDate, NaiveTime};
use serde::{Deserialize, Serialize};
use tabiya_pgn::Date;

/// Seconds since 1970, in UTC.
pub(crate) type Time = i64;
pub(crate) type Span = Range<Time>;

pub(crate) const DAY: Time = 24 * 60 * 60;
/// Later than any game, since a date has at most four digits for its year.
pub(crate) const NEVER: Time = 10_000 * 366 * DAY;

/// When a day begins.
pub(crate) fn midnight(date: Date) -> Option<Time> {
    let day =
        NaiveDate::from_ymd_opt(date.year()?.into(), date.month()?.into(), date.day()?.into())?;
    Some(day.and_time(NaiveTime::MIN).and_utc().timestamp())
}

/// A set of moments, as spans in order that do not touch.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Spans(Vec<Span>);

impl Spans {
    pub(crate) fn contains(&self, time: Time) -> bool {
        self.0.iter().any(|span| span.contains(&time))
    }

    pub(crate) fn insert(&mut self, new: Span) {
        self.remove(new.clone());
        self.0.extend((!new.is_empty()).then_some(new));
        self.0.sort_by_key(|span| span.start);
        self.0.dedup_by(|later, earlier| {
            let touches = earlier.end == later.start;
            if touches {
                earlier.end = later.end;
            }
            touches
        });
    }

    pub(crate) fn remove(&mut self, gone: Span) {
        if !gone.is_empty() {
            let rest = |span: &Span| {
                [span.start..span.end.min(gone.start), span.start.max(gone.end)..span.end]
            };
            self.0 = self.0.iter().flat_map(rest).filter(|span| !span.is_empty()).collect();
        }
    }

    /// The parts of `whole` that are not in the set, the latest first.
    pub(crate) fn gaps(&self, whole: Span) -> Vec<Span> {
        let mut gaps = Spans::default();
        gaps.insert(whole);
        self.0.iter().for_each(|span| gaps.remove(span.clone()));
        gaps.0.into_iter().rev().collect()
    }
}

#[test]
fn spans_join_split_and_leave_gaps() {
    let mut spans = Spans::default();
    for span in [10..20, 30..40, 20..25, 35..50, 60..60] {
        spans.insert(span);
    }
    spans.remove(12..13);
    assert_eq!(spans.0, [10..12, 13..25, 30..50]);
    assert_eq!(spans.gaps(0..45), [25..30, 12..13, 0..10]);
}
