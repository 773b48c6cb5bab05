//! The part of the choice that needs no other game, so that any thread can make it.
//!
//! A game is asked three things, the cheapest first:
//!
//! 1. Is its place in the input one that the shard and the sample take?
//! 2. Does it pass the tests of its number, its tags and its moves?
//! 3. Is it the copy that stays?
//!
//! It is read only as far as the answers need. A game that is chosen is checked in full. Any other
//! gives an error only if a fault keeps it from being judged, unless the filter checks all.

use std::{
    borrow::Cow,
    sync::atomic::{AtomicBool, Ordering},
};

use tabiya_pgn::{Error, ErrorKind, Inputs, Record, Warning, shakmaty::Color};

use crate::{
    Filter,
    people::{Search, Sighting},
    unique::Duplicates,
};

/// What the threads of one run share.
#[derive(Debug)]
pub(crate) struct Judge {
    pub(crate) filter: Filter,
    /// One for each of the filter's players.
    pub(crate) searches: Vec<Search>,
    /// Each tag that the filter asks about, and whether some game has had it.
    tags: Vec<(String, AtomicBool)>,
}

/// What became of a game on its own.
pub(crate) struct Verdict<T> {
    pub(crate) index: u64,
    /// Its number in its file.
    pub(crate) number: u64,
    pub(crate) is_in_shard: bool,
    pub(crate) is_duplicate: bool,
    pub(crate) value: Option<T>,
    pub(crate) warnings: Vec<Warning>,
    pub(crate) keys: Vec<u64>,
    /// Each with the place of its [`Search`].
    pub(crate) sightings: Vec<(usize, Sighting)>,
}

/// A game as it was tested. One that passes has its moves.
pub(crate) struct Tested<'a> {
    pub(crate) record: Cow<'a, Record>,
    pub(crate) passes: bool,
}

/// Checks a chosen game, and gives its value and its warnings.
pub(crate) type Map<T> = dyn Fn(&Record) -> Result<(T, Vec<Warning>), Error> + Send + Sync;

impl Judge {
    pub(crate) fn new(filter: Filter) -> Judge {
        let searches = filter.tags.players.iter().cloned().map(Search::new).collect();
        let tags = filter.tags.needed().into_iter().map(|name| (name, false.into())).collect();
        Judge { filter, searches, tags }
    }

    pub(crate) fn missing_tags(&self) -> impl Iterator<Item = &str> {
        let missing = self.tags.iter().filter(|(_, is_found)| !is_found.load(Ordering::Relaxed));
        missing.map(|(name, _)| name.as_str())
    }

    pub(crate) fn judge<T>(
        &self,
        record: Result<&Record, Error>,
        duplicates: &Duplicates,
        map: &Map<T>,
    ) -> Result<Verdict<T>, Error> {
        let verdict = record.and_then(|record| self.judge_record(record, duplicates, map));
        verdict.or_else(|error| match error.record() {
            Some(record) if self.is_no_concern(record, &error) => Ok(self.left_out(record)),
            _ => Err(error),
        })
    }

    fn judge_record<T>(
        &self,
        record: &Record,
        duplicates: &Duplicates,
        map: &Map<T>,
    ) -> Result<Verdict<T>, Error> {
        let (filter, mut verdict) = (&self.filter, self.left_out(record));
        let is_drawn = verdict.is_in_shard && filter.is_drawn(record.index());
        // A game that is not drawn can still be the first to have a key.
        if is_drawn || filter.keys.is_some() {
            let Tested { record: tested, passes } = filter.test(record)?;
            self.note_tags(&tested);
            let is_kept = passes && !duplicates.contains(record.index());
            verdict.is_duplicate = is_drawn && passes && !is_kept;
            if let Some(keys) = filter.keys.as_ref().filter(|_| is_kept) {
                verdict.keys = keys.0(&tested)?;
            }
            if is_drawn && is_kept {
                let merged = duplicates.with_notes(record.index(), &tested)?;
                let (value, warnings) = map(merged.as_ref().unwrap_or(&tested))?;
                (verdict.value, verdict.warnings) = (Some(value), warnings);
            }
        }
        if verdict.value.is_none() && verdict.is_in_shard && filter.checks_all() {
            verdict.warnings = record.for_each_ply(|_| {})?;
        }
        if verdict.value.is_none() && is_drawn && filter.tags.go_by_date() {
            verdict.warnings.extend(record.date_warning()?);
            verdict.warnings.sort_by_key(|warning| warning.location().offset);
        }
        Ok(verdict)
    }

    /// The verdict on a game that is not chosen.
    fn left_out<T>(&self, record: &Record) -> Verdict<T> {
        let mut sightings = Vec::new();
        for (place, search) in self.searches.iter().enumerate() {
            for mut seen in Color::ALL.into_iter().filter_map(|it| search.look(record.tags(), it)) {
                seen.is_player &= self.filter.tags.wants_side(record, seen.side);
                sightings.push((place, seen));
            }
        }
        Verdict {
            index: record.index(),
            number: record.location().game,
            is_in_shard: self.filter.shard.is_none_or(|shard| shard.holds(record.index())),
            is_duplicate: false,
            value: None,
            warnings: Vec::new(),
            keys: Vec::new(),
            sightings,
        }
    }

    /// Whether a bad game would not have been chosen, whatever its fault hides.
    fn is_no_concern(&self, record: &Record, error: &Error) -> bool {
        let filter = &self.filter;
        if filter.shard.is_some_and(|shard| !shard.holds(record.index())) {
            return true;
        }
        // More than one game is lost where a file fails, or where a game runs on and on.
        let hides_more = matches!(
            error.kind(),
            ErrorKind::Io(_) | ErrorKind::TooLong | ErrorKind::RestOfLongGame
        );
        if filter.checks_all() || hides_more {
            return false;
        }
        let has_judged_tags = error.has_all_tags() && filter.amendment.is_none();
        !filter.is_drawn(record.index())
            || !filter.has_number(record)
            || has_judged_tags && !filter.tags.may_pass(record.tags()) && !is_of_date(error)
    }

    fn note_tags(&self, record: &Record) {
        for (name, is_found) in &self.tags {
            if !is_found.load(Ordering::Relaxed) && record.tags().get(name).is_some() {
                is_found.store(true, Ordering::Relaxed);
            }
        }
    }
}

/// A strict reader's refusal of a date, by which a game cannot be judged.
fn is_of_date(error: &Error) -> bool {
    error.kind() == ErrorKind::Strict(tabiya_pgn::WarningKind::UnreadableDate)
}

impl Filter {
    pub(crate) fn test<'a>(&self, record: &'a Record) -> Result<Tested<'a>, Error> {
        let mut record = Cow::Borrowed(record);
        let inverts = self.invert && self.has_tests();
        let has_number = self.has_number(&record);
        if let Some(amend) = self.amendment.as_ref().filter(|_| has_number || inverts) {
            record = with_moves(record)?;
            record = amend.0(&record).map_or(record, Cow::Owned);
        }
        let mut passes = has_number && self.tags.pass(&record);
        if passes && !self.moves.is_empty() {
            let mut is_waived = false;
            if let Some(waiver) = &self.waiver {
                record = with_moves(record)?;
                is_waived = waiver.0(&record);
            }
            passes = self.moves.pass(&record, !is_waived)?;
        }
        passes ^= inverts;
        Ok(Tested { record: if passes { with_moves(record)? } else { record }, passes })
    }

    /// The inputs, set to skip the moves of the games that are not likely to need them.
    pub(crate) fn skimming(&self, inputs: &Inputs) -> Inputs {
        if self.checks_all() {
            return inputs.clone();
        }
        let takes_few_by_place =
            self.sample.is_some_and(|sample| self.takes_rest() != sample.is_small())
                || self.shard.is_some();
        let is_settled_early = !self.moves.openings.is_empty() && self.waiver.is_none();
        if self.numbers.is_some()
            || takes_few_by_place && self.keys.is_none()
            || is_settled_early && self.amendment.is_none()
        {
            inputs.clone().skim_unless(|_| false)
        } else if !self.tags.is_empty() && self.amendment.is_none() {
            let tests = self.tags.clone();
            inputs.clone().skim_unless(move |tags| tests.may_pass(tags))
        } else {
            inputs.clone()
        }
    }

    /// The index of the last game that could be chosen.
    pub(crate) fn last_index(&self, inputs: &Inputs) -> u64 {
        let numbers =
            self.numbers.as_ref().filter(|_| inputs.paths().len() == 1 && !self.checks_all());
        numbers.map_or(u64::MAX, |numbers| numbers.last().saturating_sub(1))
    }

    fn checks_all(&self) -> bool {
        self.checks_all || self.invert
    }

    fn takes_rest(&self) -> bool {
        self.takes_rest || self.invert
    }

    fn is_drawn(&self, index: u64) -> bool {
        self.sample.is_none_or(|sample| sample.holds(index, self.seed) != self.takes_rest())
    }

    fn has_number(&self, record: &Record) -> bool {
        self.numbers.as_ref().is_none_or(|numbers| numbers.contains(record.location().game))
    }
}

fn with_moves(record: Cow<'_, Record>) -> Result<Cow<'_, Record>, Error> {
    match record {
        Cow::Borrowed(record) => record.with_moves(),
        // Only a record that has its moves is ever copied.
        owned => Ok(owned),
    }
}
