//! A filter for games that come one at a time, from a source that can narrow what it sends.

use tabiya_pgn::{Date, Error, Record, Speed};

use crate::{
    Filter, FilterError,
    values::{first_day, last_day},
};

/// What `tabiya-download` needs of a filter.
#[derive(Clone, Debug)]
pub struct Scope {
    /// No game that passes was played before this day.
    pub first_day: Option<Date>,
    /// No game that passes was played after this day.
    pub last_day: Option<Date>,
    /// Each game that passes has one of these.
    pub speeds: Vec<Speed>,
    /// The most games to take.
    pub limit: Option<u64>,
    tests: Filter,
}

impl Scope {
    /// # Errors
    /// As [`Filter::validate`], and if the filter goes by a game's place in a file.
    pub fn of(filter: &Filter) -> Result<Scope, FilterError> {
        filter.validate()?;
        if filter.sample.is_some() || filter.shard.is_some() || filter.numbers.is_some() {
            return Err(FilterError::new(
                "`sample`, `shard` and `game` go by a game's place in a file, so they do not apply to a download",
            ));
        }
        let tags = if filter.invert { &Default::default() } else { &filter.tags };
        let allows = |speed: &Speed| {
            tags.paces.is_empty()
                || tags.paces.iter().any(|pace| pace.speed().is_none_or(|it| it == *speed))
        };
        Ok(Scope {
            first_day: tags.since.and_then(first_day),
            last_day: tags.until.and_then(last_day),
            speeds: Speed::ALL.into_iter().filter(allows).collect(),
            limit: filter.limit,
            tests: Filter { limit: None, ..filter.clone() },
        })
    }

    /// Whether a game passes the tests.
    ///
    /// # Errors
    /// If its moves are asked about, and cannot be played.
    pub fn passes(&self, record: &Record) -> Result<bool, Error> {
        Ok(self.tests.test(record)?.passes)
    }

    /// A text that differs for other tests. It need not be the same in another release.
    pub fn description(&self) -> String {
        format!("{:?}", self.tests)
    }
}
