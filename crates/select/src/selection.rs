//! A filter at work on some inputs.

use std::{
    collections::{BTreeMap, HashSet},
    fmt,
    num::NonZeroUsize,
    sync::Arc,
};

use tabiya_pgn::{Error, Inputs, Record, Warning};

use crate::{
    Filter, FilterError, MissingPlayer, Person, UnclearPlayer,
    judge::{Judge, Map, Verdict},
    unique::{Duplicates, Survey},
};

impl Filter {
    /// Reads the inputs on `jobs` threads. There it checks each game that is chosen, and calls `map`.
    ///
    /// `map` may also be called for a game past the limit. Its value is then dropped.
    ///
    /// # Errors
    /// As [`validate`](Filter::validate).
    pub fn select<T: Send + 'static>(
        &self,
        inputs: &Inputs,
        jobs: NonZeroUsize,
        map: impl Fn(&Record) -> T + Send + Sync + 'static,
    ) -> Result<Selection<T>, FilterError> {
        self.select_and_replay(inputs, jobs, move |record| {
            let warnings = record.for_each_ply(|_| {})?;
            Ok((map(record), warnings))
        })
    }

    /// Like [`select`](Filter::select), for a `map` that replays the game anyway, with
    /// [`Record::for_each_ply`] or [`Record::to_game`]. That replay is then the game's check, and
    /// `map` gives back its error or its warnings.
    ///
    /// # Errors
    /// As [`validate`](Filter::validate).
    pub fn select_and_replay<T: Send + 'static>(
        &self,
        inputs: &Inputs,
        jobs: NonZeroUsize,
        map: impl Fn(&Record) -> Result<(T, Vec<Warning>), Error> + Send + Sync + 'static,
    ) -> Result<Selection<T>, FilterError> {
        self.validate()?;
        let filter = self.for_inputs(inputs);
        let inputs = match self.unique {
            true => inputs.rereadable(tempfile::tempfile).map_err(FilterError::new)?,
            false => inputs.clone(),
        };
        let (last_index, inputs) = (filter.last_index(&inputs), filter.skimming(&inputs));
        let survey = self.unique.then(|| Box::new(Survey::new(&filter, &inputs, jobs)));
        let judge = Arc::new(Judge::new(filter));

        let (shared, map): (_, Box<Map<T>>) = (Arc::clone(&judge), Box::new(map));
        let start = move |duplicates: Duplicates| -> Verdicts<T> {
            Box::new(
                inputs.map_parallel(jobs, move |record| shared.judge(record, &duplicates, &*map)),
            )
        };
        Ok(Selection {
            stage: match survey {
                Some(survey) => Stage::Surveying(survey, Box::new(start)),
                None => Stage::Choosing(start(Duplicates::default())),
            },
            people: vec![BTreeMap::new(); judge.searches.len()],
            judge,
            last_index,
            is_past_last: false,
            keys: HashSet::new(),
            highest_number: 0,
            read: 0,
            chosen: 0,
            duplicates: 0,
        })
    }
}

/// A game of a [`Selection`] in which no fault was found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry<T> {
    /// What the game was mapped to, if it is chosen.
    pub value: Option<T>,
    /// What was repaired or looks wrong in the game, if it was checked.
    pub warnings: Vec<Warning>,
    /// Its [place in the whole input](Record::index).
    pub index: u64,
    /// For each of the keys of [`Filter::find_new`], whether it stands here for the first time.
    pub is_new: Vec<bool>,
}

/// Every game of the input in order: an [`Entry`], or an error for a bad game that is chosen or
/// cannot be judged.
///
/// Games that are not chosen come too, so a rare choice never keeps the caller waiting. Reading
/// goes only a little ahead of the caller, and ends when this is dropped.
#[must_use]
pub struct Selection<T> {
    stage: Stage<T>,
    judge: Arc<Judge>,
    last_index: u64,
    is_past_last: bool,
    /// For each player, all who have the surname, and whether a game was chosen as theirs.
    people: Vec<BTreeMap<Person, bool>>,
    keys: HashSet<u64>,
    highest_number: u64,
    read: u64,
    chosen: u64,
    duplicates: u64,
}

type Verdicts<T> = Box<dyn Iterator<Item = Result<Verdict<T>, Error>> + Send>;
type Start<T> = Box<dyn FnOnce(Duplicates) -> Verdicts<T> + Send>;

enum Stage<T> {
    /// Looking for duplicates, before the choice can start.
    Surveying(Box<Survey>, Start<T>),
    Choosing(Verdicts<T>),
    /// The error is yet to be given, or has been.
    Failed(Option<Error>),
}

impl<T> Selection<T> {
    /// Does a little of the work that has to come before the first game, and says whether there is
    /// more. That is the first pass of [`unique`](Filter::unique). The iterator does whatever is
    /// left, so this is only for a caller that wants to be able to stop meanwhile.
    pub fn prepare(&mut self) -> bool {
        let Stage::Surveying(survey, _) = &mut self.stage else { return false };
        let Some(outcome) = survey.step().transpose() else { return true };
        if let Stage::Surveying(_, start) = std::mem::replace(&mut self.stage, Stage::Failed(None))
        {
            self.stage = match outcome {
                Ok(duplicates) => Stage::Choosing(start(duplicates)),
                Err(error) => Stage::Failed(Some(error.into())),
            };
        }
        false
    }

    /// How many entries have come so far, without those of other shards.
    pub fn games_read(&self) -> u64 {
        self.read
    }

    /// How many of them were chosen.
    pub fn games_chosen(&self) -> u64 {
        self.chosen
    }

    /// How many of them [`unique`](Filter::unique) has left out.
    pub fn duplicates(&self) -> u64 {
        self.duplicates
    }

    /// Once the iterator has ended: whether the [limit](Filter::limit) or the last
    /// [number](Filter::game) left some input unread.
    pub fn is_cut_short(mut self) -> bool {
        self.has_enough()
            && match &mut self.stage {
                Stage::Choosing(verdicts) => verdicts.next().is_some(),
                _ => true,
            }
    }

    /// Once the iterator has ended: the filter's players who are in no game, whatever the other
    /// tests say. If reading was cut short that cannot be known, and there are none.
    pub fn missing_players(&self) -> Vec<MissingPlayer> {
        let searches = self.judge.searches.iter().filter(|_| !self.has_enough());
        searches.filter_map(|search| search.missing()).collect()
    }

    /// Once the iterator has ended: the tags that the filter asks about and no tested game had. If
    /// nothing was chosen, this is likely to be why.
    pub fn missing_tags(&self) -> impl Iterator<Item = &str> {
        self.judge.missing_tags()
    }

    /// Once the iterator has ended: all that the user should be warned of, as sentences. These are
    /// the [players](Selection::missing_players), the [tags](Selection::missing_tags) and the game
    /// numbers that were asked for in vain.
    pub fn doubts(&self) -> Vec<String> {
        let mut doubts: Vec<_> = self.missing_players().iter().map(ToString::to_string).collect();
        for name in self.missing_tags().filter(|_| self.chosen == 0 && self.read > 0) {
            let is_added = ["ECO", "Opening"].iter().any(|it| it.eq_ignore_ascii_case(name));
            let hint = if is_added { "; `export --add-opening` fills it in" } else { "" };
            doubts.push(format!("no game has the tag {name:?}{hint}"));
        }
        let (last, numbers) = (self.highest_number, self.judge.filter.numbers.as_ref());
        if let Some(number) = numbers.and_then(|it| it.first_from(last + 1))
            && !self.has_enough()
        {
            doubts.push(format!("there is no game {number}, since the last is {last}"));
        }
        doubts
    }

    /// Once the iterator has ended: checks that each of the filter's players is one person in the
    /// games that were chosen. Call it before you show figures that add those games up.
    ///
    /// # Errors
    /// If a name has found the games of two people, or games with an initial that fits two.
    pub fn one_person_each(&self) -> Result<(), UnclearPlayer> {
        let mut searches = self.judge.searches.iter().zip(&self.people);
        searches.try_for_each(|(search, seen)| search.one_person(seen))
    }

    fn has_enough(&self) -> bool {
        self.is_past_last || self.judge.filter.limit.is_some_and(|limit| self.chosen >= limit)
    }

    fn note_place(&mut self, index: u64, number: u64) {
        self.is_past_last = index >= self.last_index;
        self.highest_number = self.highest_number.max(number);
    }

    fn count(&mut self, verdict: Verdict<T>) -> Entry<T> {
        let Verdict { index, value, warnings, .. } = verdict;
        self.note_place(index, verdict.number);
        self.read += u64::from(verdict.is_in_shard);
        self.chosen += u64::from(value.is_some());
        self.duplicates += u64::from(verdict.is_duplicate);
        for (place, seen) in verdict.sightings {
            *self.people[place].entry(seen.person).or_default() |=
                seen.is_player && value.is_some();
        }
        let is_new = verdict.keys.iter().map(|&key| self.keys.insert(key)).collect();
        Entry { value, warnings, index, is_new }
    }
}

impl<T> Iterator for Selection<T> {
    type Item = Result<Entry<T>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_enough() {
            return None;
        }
        while self.prepare() {}
        let verdict = match &mut self.stage {
            Stage::Choosing(verdicts) => verdicts.next()?,
            Stage::Failed(error) => Err(error.take()?),
            Stage::Surveying(..) => return None,
        };
        if let Some(record) = verdict.as_ref().err().and_then(Error::record) {
            self.note_place(record.index(), record.location().game);
        }
        Some(verdict.map(|verdict| self.count(verdict)))
    }
}

impl<T> fmt::Debug for Selection<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Selection")
            .field("games_read", &self.read)
            .field("games_chosen", &self.chosen)
            .finish_non_exhaustive()
    }
}
