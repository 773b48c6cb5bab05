//! Finds the copies of each game, and says which one stays.
//!
//! The copy with a user's notes may be the last of the input, so this takes a pass of its own before
//! any game is chosen. That pass writes a [`Sketch`] of each game to a temporary file, and keeps in
//! memory only where it is and a hash of the first moves. Games with the same hash are then compared.
//!
//! Of the copies, the longest stays, then one with scores, then the one with most notes, then the
//! first. If others have notes too, one more pass fetches them, and they are merged into it.

mod scratch;
mod sketch;

use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet},
    io::{self, Cursor},
    num::NonZeroUsize,
    sync::Arc,
};

use tabiya_pgn::{Error, Game, Inputs, Mapped, Reader, Record};

use self::{
    scratch::{Place, Scratch},
    sketch::{Header, Sketch},
};
use crate::Filter;

/// A game is compared with no more others of the same players and moves, such as those of a match
/// of two engines that always play alike. Sorting puts its exact copies nearest.
const MOST_COMPARED: usize = 1000;

/// What the first pass has found.
#[derive(Debug, Default)]
pub(crate) struct Duplicates {
    /// The games to leave out, by their sorted indexes.
    left_out: Vec<u64>,
    /// For a game that stays, the copies whose notes it gets, and where those are as PGN.
    donors: HashMap<u64, Vec<u64>>,
    texts: HashMap<u64, Place>,
    scratch: Scratch,
}

impl Duplicates {
    pub(crate) fn contains(&self, index: u64) -> bool {
        self.left_out.binary_search(&index).is_ok()
    }

    /// The game with the notes of its copies, if they have any that it lacks.
    pub(crate) fn with_notes(&self, index: u64, record: &Record) -> Result<Option<Record>, Error> {
        let Some(donors) = self.donors.get(&index) else { return Ok(None) };
        let mut game = record.to_game()?;
        let before = game.to_string();
        for place in donors.iter().filter_map(|donor| self.texts.get(donor)) {
            let text: String = self.scratch.get(*place)?;
            // A merge fails only if the games start from different positions.
            _ = game.merge(&text.parse::<Game>()?);
        }
        let text = game.to_string();
        if text == before {
            return Ok(None);
        }
        let (mut merged, mut location) = (Record::new(), record.location());
        location.offset = 0;
        let mut reader = Reader::starting_at(Cursor::new(text), location)?;
        if let Some(path) = record.path() {
            reader = reader.named(path);
        }
        reader.max_game_bytes(usize::MAX).read_record(&mut merged)?;
        Ok(Some(merged))
    }
}

/// The search for duplicates, one game at a time, so that its caller can stop it.
pub(crate) struct Survey {
    inputs: Inputs,
    jobs: NonZeroUsize,
    pass: Pass,
    /// Each game's opening, and where its sketch is.
    games: Vec<(u64, Place)>,
    /// With a limit, this pass may end after so many games that are surely different.
    enough: Option<(u64, HashSet<u64>)>,
    last_index: u64,
    found: Duplicates,
}

enum Pass {
    Sketching(Mapped<(u64, Option<Sketch>)>),
    FetchingNotes(Mapped<(u64, Option<String>)>),
}

impl Survey {
    pub(crate) fn new(filter: &Filter, inputs: &Inputs, jobs: NonZeroUsize) -> Survey {
        let (inputs, tests) = (inputs.clone().on_progress(|_| {}), filter.clone());
        let sketches = inputs.map_parallel(jobs, move |record| {
            // The pass that chooses the games reports the bad ones.
            let Ok(record) = record else { return (0, None) };
            let passing = tests.test(record).ok().filter(|tested| tested.passes);
            (record.index(), passing.and_then(|tested| Sketch::of(&tested.record).ok()))
        });
        let takes_all = filter.sample.is_none() && filter.shard.is_none();
        Survey {
            last_index: filter.last_index(&inputs),
            inputs,
            jobs,
            pass: Pass::Sketching(sketches),
            games: Vec::new(),
            enough: filter.limit.filter(|_| takes_all).map(|limit| (limit, HashSet::new())),
            found: Duplicates::default(),
        }
    }

    /// Takes one game. Gives the result after the last.
    pub(crate) fn step(&mut self) -> io::Result<Option<Duplicates>> {
        let is_done = match &mut self.pass {
            Pass::Sketching(sketches) => {
                let next = sketches.next();
                let is_last = next.as_ref().is_none_or(|(index, _)| *index >= self.last_index);
                if let Some((_, Some(sketch))) = next {
                    self.games.push((sketch.opening, self.found.scratch.put(&sketch)?));
                    self.enough.iter_mut().for_each(|(_, seen)| _ = seen.insert(sketch.opening));
                }
                let has_enough = |(limit, seen): &(u64, HashSet<u64>)| seen.len() as u64 >= *limit;
                if !is_last && !self.enough.as_ref().is_some_and(has_enough) {
                    return Ok(None);
                }
                self.compare()?;
                self.found.donors.is_empty()
            }
            Pass::FetchingNotes(texts) => {
                let next = texts.next();
                if let Some((index, Some(text))) = &next {
                    self.found.texts.insert(*index, self.found.scratch.put(text)?);
                }
                next.is_none_or(|(index, _)| index >= self.last_index)
            }
        };
        Ok(is_done.then(|| std::mem::take(&mut self.found)))
    }

    /// Ends the first pass, and starts the second if there is need.
    fn compare(&mut self) -> io::Result<()> {
        let mut games = std::mem::take(&mut self.games);
        games.sort_unstable();
        for alike in games.chunk_by(|a, b| a.0 == b.0).filter(|alike| alike.len() > 1) {
            let sketches = alike.iter().map(|&(_, place)| self.found.scratch.get(place));
            for mut copies in sets_of_copies(sketches.collect::<io::Result<_>>()?) {
                copies.sort_by_key(|copy| (Reverse(copy.worth()), copy.index));
                let Some((kept, others)) = copies.split_first() else { continue };
                self.found.left_out.extend(others.iter().map(|copy| copy.index));
                let mut known = HashSet::from([None, kept.notes]);
                for donor in others.iter().filter(|copy| known.insert(copy.notes)) {
                    self.found.donors.entry(kept.index).or_default().push(donor.index);
                }
            }
        }
        self.found.left_out.sort_unstable();

        let donors: Arc<HashSet<u64>> =
            Arc::new(self.found.donors.values().flatten().copied().collect());
        let Some(&last) = donors.iter().max() else { return Ok(()) };
        self.last_index = last;
        self.pass = Pass::FetchingNotes(self.inputs.map_parallel(self.jobs, move |record| {
            let Ok(record) = record else { return (0, None) };
            let game = donors.contains(&record.index()).then(|| record.to_game().ok());
            (record.index(), game.flatten().map(|game| game.to_string()))
        }));
        Ok(())
    }
}

/// The copies of one game so far.
struct Copies {
    /// The first is the longest.
    sketches: Vec<Sketch>,
    /// Each different one, with the place of its sketch. A new copy has to fit them all, or the
    /// round `1` would join `1.1` to `1.2`.
    headers: Vec<(usize, Header)>,
}

/// Sorts games that open alike into the copies of each.
fn sets_of_copies(mut sketches: Vec<Sketch>) -> impl Iterator<Item = Vec<Sketch>> {
    // In this order, the games that go on from a game's end stand right before it.
    sketches.sort_unstable_by(|a, b| (&b.moves, &b.tags).cmp(&(&a.moves, &a.tags)));
    let mut sets: Vec<Copies> = Vec::new();
    let mut by_surnames: HashMap<u64, Vec<usize>> = HashMap::new();
    for sketch in sketches {
        let last =
            sets.last_mut().filter(|set| set.sketches.last().is_some_and(|it| it.is_twin(&sketch)));
        if let Some(set) = last {
            set.sketches.push(sketch);
            continue;
        }
        let header = Header::of(&sketch);
        let fits = |set: &Copies| {
            let mut known = set.headers.iter();
            known.all(|(at, other)| header.fits(&sketch, other, &set.sketches[*at]))
        };
        let found = header.surnames().filter_map(|key| by_surnames.get(&key)).find_map(|known| {
            let latest = known.iter().rev().take(MOST_COMPARED).copied();
            let goes_on = |&at: &usize| sets[at].sketches[0].moves.starts_with(&sketch.moves);
            latest.take_while(goes_on).find(|&at| fits(&sets[at]))
        });
        let at = found.unwrap_or_else(|| {
            header.surnames().for_each(|key| by_surnames.entry(key).or_default().push(sets.len()));
            sets.push(Copies { sketches: Vec::new(), headers: Vec::new() });
            sets.len() - 1
        });
        let set = &mut sets[at];
        if !set.sketches.last().is_some_and(|last| last.is_twin(&sketch)) {
            set.headers.push((set.sketches.len(), header));
        }
        set.sketches.push(sketch);
    }
    sets.into_iter().map(|set| set.sketches).filter(|copies| copies.len() > 1)
}
