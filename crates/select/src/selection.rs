//! A filter at work on some inputs.

use std::{collections::HashSet, fmt, num::NonZeroUsize, sync::Arc};

use tabiya_pgn::{Error, Inputs, Record, Warning};

use crate::{
    Filter, FilterError,
    identity::Identity,
    judge::{Checked, Judge, Verdict, check},
};

impl Filter {
    /// Reads the inputs on `jobs` threads, and calls `map` there for each game that is chosen.
    /// Every game is checked first, chosen or not.
    ///
    /// `map` may also be called for a duplicate, or for a game past the limit. Its value is then
    /// dropped.
    ///
    /// # Errors
    /// As [`validate`](Filter::validate).
    pub fn select<T: Send + 'static>(
        &self,
        inputs: &Inputs,
        jobs: NonZeroUsize,
        map: impl Fn(&Record) -> T + Send + Sync + 'static,
    ) -> Result<Selection<T>, FilterError> {
        self.start(inputs, jobs, move |record, checked| {
            let warnings = check(record, checked)?;
            Ok((map(record), warnings))
        })
    }

    /// Like [`select`](Filter::select), for a `map` that replays the game anyway, with
    /// [`Record::for_each_ply`] or [`Record::to_game`]. That replay is then the game's check, and
    /// `map` gives back its error or its warnings. The games that are not chosen are still checked.
    ///
    /// # Errors
    /// As [`validate`](Filter::validate).
    pub fn select_and_replay<T: Send + 'static>(
        &self,
        inputs: &Inputs,
        jobs: NonZeroUsize,
        map: impl Fn(&Record) -> Result<(T, Vec<Warning>), Error> + Send + Sync + 'static,
    ) -> Result<Selection<T>, FilterError> {
        self.start(inputs, jobs, move |record, _| map(record))
    }

    fn start<T: Send + 'static>(
        &self,
        inputs: &Inputs,
        jobs: NonZeroUsize,
        map: impl Fn(&Record, Checked) -> Result<(T, Vec<Warning>), Error> + Send + Sync + 'static,
    ) -> Result<Selection<T>, FilterError> {
        self.validate()?;
        let judge = Arc::new(Judge::new(self.clone()));
        let shared = Arc::clone(&judge);
        let verdicts = inputs.map_parallel(jobs, move |record| shared.judge(record, &map));
        Ok(Selection {
            verdicts: Box::new(verdicts),
            judge,
            seen: HashSet::new(),
            good: 0,
            chosen: 0,
        })
    }
}

/// A good game of a [`Selection`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry<T> {
    /// What the game was mapped to, if it is chosen.
    pub value: Option<T>,
    /// What was repaired or looks wrong in the game, chosen or not.
    pub warnings: Vec<Warning>,
    /// Its [place in the whole input](Record::index).
    pub index: u64,
}

/// Every game of the input in order: an [`Entry`] for a good one, and an error for a bad one.
///
/// Games that are not chosen come too, so a rare choice never keeps the caller waiting. Reading
/// goes only a little ahead of the caller, and ends when this is dropped.
#[must_use]
pub struct Selection<T> {
    verdicts: Box<dyn Iterator<Item = Result<Verdict<T>, Error>> + Send>,
    judge: Arc<Judge>,
    seen: HashSet<Identity>,
    good: u64,
    chosen: u64,
}

impl<T> Selection<T> {
    /// How many good games have come so far, without those of other shards.
    pub fn games_read(&self) -> u64 {
        self.good
    }

    /// How many of them were chosen.
    pub fn games_chosen(&self) -> u64 {
        self.chosen
    }

    /// Once the iterator has ended: whether the [limit](Filter::limit) left some input unread.
    pub fn is_cut_short(mut self) -> bool {
        self.is_full() && self.verdicts.next().is_some()
    }

    /// Once the iterator has ended: the filter's players who are in no game, whatever the other
    /// tests say. After the limit is reached that cannot be known, and there are none.
    pub fn missing_players(&self) -> Vec<MissingPlayer> {
        let searches = self.judge.filter.players().zip(&self.judge.searches);
        let missing = searches.filter(|_| !self.is_full()).filter_map(|(name, search)| {
            Some(MissingPlayer { name: name.to_owned(), nearest: search.nearest()? })
        });
        missing.collect()
    }

    /// Once the iterator has ended: the tags that the filter asks about and no tested game had. If
    /// nothing was chosen, this is likely to be why.
    pub fn missing_tags(&self) -> impl Iterator<Item = &str> {
        self.judge.missing_tags()
    }

    fn is_full(&self) -> bool {
        self.judge.filter.limit.is_some_and(|limit| self.chosen >= limit)
    }
}

impl<T> Iterator for Selection<T> {
    type Item = Result<Entry<T>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_full() {
            return None;
        }
        Some(self.verdicts.next()?.map(|verdict| {
            let is_first = verdict.identity.is_none_or(|identity| self.seen.insert(identity));
            let value = verdict.value.filter(|_| is_first);
            self.good += u64::from(verdict.is_in_shard);
            self.chosen += u64::from(value.is_some());
            Entry { value, warnings: verdict.warnings, index: verdict.index }
        }))
    }
}

impl<T> fmt::Debug for Selection<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Selection")
            .field("games_read", &self.good)
            .field("games_chosen", &self.chosen)
            .finish_non_exhaustive()
    }
}

/// A name that is in no game. It displays as a sentence for the user, with control characters
/// escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MissingPlayer {
    /// The name as it was given.
    pub name: String,
    /// Up to three names of the input that are much like it, the nearest first.
    pub nearest: Vec<String>,
}

impl fmt::Display for MissingPlayer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "no game has the player {:?}", self.name)?;
        let nearest: Vec<_> = self.nearest.iter().map(|name| format!("{name:?}")).collect();
        match nearest.len() {
            0 => Ok(()),
            1 => write!(f, "; the nearest name is {}", nearest[0]),
            _ => write!(f, "; the nearest names are {}", nearest.join(", ")),
        }
    }
}
