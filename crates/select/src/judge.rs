//! The part of the choice that needs no other game, so that any thread can make it.

use std::sync::atomic::{AtomicBool, Ordering};

use tabiya_pgn::{Error, Record, Warning, shakmaty::Color};

use crate::{Filter, identity::Identity, players::Search};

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
    pub(crate) is_in_shard: bool,
    /// Only of a game that passed the tests, and only if duplicates are looked for.
    pub(crate) identity: Option<Identity>,
    pub(crate) value: Option<T>,
    pub(crate) warnings: Vec<Warning>,
}

impl<T> Verdict<T> {
    fn of_other_shard(index: u64) -> Verdict<T> {
        Verdict { index, is_in_shard: false, identity: None, value: None, warnings: Vec::new() }
    }
}

/// The warnings of a game, once some walk has checked it.
pub(crate) type Checked = Option<Vec<Warning>>;

impl Judge {
    pub(crate) fn new(filter: Filter) -> Judge {
        let searches = filter.players().map(|_| Search::default()).collect();
        let tags = filter.tags.needed().into_iter().map(|name| (name, false.into())).collect();
        Judge { filter, searches, tags }
    }

    pub(crate) fn missing_tags(&self) -> impl Iterator<Item = &str> {
        let missing = self.tags.iter().filter(|(_, is_found)| !is_found.load(Ordering::Relaxed));
        missing.map(|(name, _)| name.as_str())
    }

    /// `map` is given a game that is chosen, unless it turns out to be a duplicate.
    pub(crate) fn judge<T>(
        &self,
        record: Result<&Record, Error>,
        map: impl Fn(&Record, Checked) -> Result<(T, Vec<Warning>), Error>,
    ) -> Result<Verdict<T>, Error> {
        record.and_then(|record| self.judge_record(record, map)).or_else(|error| {
            match error.record().map(Record::index) {
                Some(index) if !self.is_in_shard(index) => Ok(Verdict::of_other_shard(index)),
                _ => Err(error),
            }
        })
    }

    fn judge_record<T>(
        &self,
        record: &Record,
        map: impl Fn(&Record, Checked) -> Result<(T, Vec<Warning>), Error>,
    ) -> Result<Verdict<T>, Error> {
        let (filter, index) = (&self.filter, record.index());
        let is_in_shard = self.is_in_shard(index);
        let is_wanted = is_in_shard && self.is_drawn(index);
        self.note_players(record);

        let mut verdict = Verdict { is_in_shard, ..Verdict::of_other_shard(index) };
        let (mut checked, mut doubt) = (None, None);
        // A game of another shard, or outside the sample, can still make a later one a duplicate.
        if is_wanted || filter.unique {
            let amended = filter.amendment.as_ref().and_then(|amend| amend.0(record));
            let record = amended.as_ref().unwrap_or(record);
            self.note_tags(record);
            let mut passes = filter.tags.pass(record);
            if !passes && filter.tags.go_by_date() {
                doubt = record.date_warning()?;
            }
            if passes && !filter.moves.is_empty() {
                let (passed, warnings) = filter.moves.pass(record)?;
                (passes, checked) = (passed, Some(warnings));
            }
            if filter.invert && filter.has_tests() {
                passes = !passes;
            }
            if passes && filter.unique {
                let (identity, warnings) = Identity::of(record)?;
                (verdict.identity, checked) = (Some(identity), Some(warnings));
            }
            if passes && is_wanted {
                let (value, warnings) = map(record, checked)?;
                (verdict.value, checked) = (Some(value), Some(warnings));
            }
        }
        if is_in_shard {
            verdict.warnings = check(record, checked)?;
            if let Some(doubt) = doubt {
                verdict.warnings.push(doubt);
                verdict.warnings.sort_by_key(|warning| warning.location().offset);
            }
        }
        Ok(verdict)
    }

    fn is_in_shard(&self, index: u64) -> bool {
        self.filter.shard.is_none_or(|shard| shard.holds(index))
    }

    fn is_drawn(&self, index: u64) -> bool {
        let filter = &self.filter;
        let wants_the_rest = filter.invert && !filter.has_tests();
        filter.sample.is_none_or(|sample| sample.holds(index, filter.seed) != wants_the_rest)
    }

    fn note_tags(&self, record: &Record) {
        for (name, is_found) in &self.tags {
            if !is_found.load(Ordering::Relaxed) && record.tags().get(name).is_some() {
                is_found.store(true, Ordering::Relaxed);
            }
        }
    }

    fn note_players(&self, record: &Record) {
        for (search, player) in self.searches.iter().zip(&self.filter.tags.players) {
            let names = Color::ALL.into_iter().filter_map(|side| record.tags().player(side));
            search.note(player, names);
        }
    }
}

/// Checks the game, unless that has been done.
pub(crate) fn check(record: &Record, checked: Checked) -> Result<Vec<Warning>, Error> {
    checked.map_or_else(|| record.for_each_ply(|_| {}), Ok)
}
