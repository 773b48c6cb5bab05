//! Figures over time.

use std::collections::BTreeMap;

use tabiya_pgn::Date;

use super::{PeriodFigures, Sums};

/// As many as a terminal or a chart shows well.
const MOST_PERIODS: usize = 36;

/// A year, and a month and a day as far as they are known and wanted.
type Period = (u16, Option<u8>, Option<u8>);

#[derive(Clone, Debug, Default)]
pub(super) struct Trend {
    days: BTreeMap<Period, Sums>,
}

impl Trend {
    /// A game with no year has no place in it.
    pub(super) fn add(&mut self, date: Date, sums: &Sums) {
        if let Some(day) = period(date) {
            self.days.entry(day).or_default().add(sums);
        }
    }

    pub(super) fn periods(&self) -> Vec<PeriodFigures> {
        let mut periods = self.days.clone();
        if periods.len() > MOST_PERIODS {
            periods = joined(&periods, |(year, month, _)| (year, month, None));
        }
        if periods.len() > MOST_PERIODS {
            periods = joined(&periods, |(year, _, _)| (year, None, None));
        }
        let row = |(period, sums): (Period, Sums)| PeriodFigures {
            name: name(period),
            figures: sums.figures(),
        };
        periods.into_iter().map(row).collect()
    }
}

fn joined(
    periods: &BTreeMap<Period, Sums>,
    longer: fn(Period) -> Period,
) -> BTreeMap<Period, Sums> {
    let mut joined = BTreeMap::<_, Sums>::new();
    for (&period, sums) in periods {
        joined.entry(longer(period)).or_default().add(sums);
    }
    joined
}

fn period(date: Date) -> Option<Period> {
    Some((date.year()?, date.month(), date.month().and(date.day())))
}

fn name((year, month, day): Period) -> String {
    let rest: String = month.into_iter().chain(day).map(|part| format!("-{part:02}")).collect();
    format!("{year:04}{rest}")
}

/// `2024-12-07`, or as much of it as is known.
pub(super) fn iso_date(date: Date) -> Option<String> {
    period(date).map(name)
}
