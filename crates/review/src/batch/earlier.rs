//! Joins the input with the output that is there already, which only grows.
//!
//! All that the output has stays, in its order. A game that the input has too gains that copy's
//! further moves, notes and tags. The input's other games follow.

use std::{collections::HashMap, io, num::NonZeroUsize, path::Path};

use tabiya_pgn::{ErrorKind, Game, Inputs, Reader, Record};

use super::{
    BatchError, Event, Note, Tell,
    source::{Item, Pulse},
    twin::Outline,
};
use crate::{Review, stored::erase::without_review};

/// What the output and the input come to together.
pub(super) fn join(
    output: &Path,
    is_json: bool,
    input: impl Iterator<Item = Item<Record>>,
    tell: &mut Tell<'_>,
) -> Result<Vec<Item<Record>>, BatchError> {
    let mut earlier = Earlier::default();
    let mut pulse = Pulse::new();
    for old in if is_json { read_json(output) } else { read_pgn(output) }? {
        pulse.beat(tell)?;
        earlier.add(old?);
    }
    let mut new = Vec::new();
    for item in input {
        pulse.beat(tell)?;
        match item {
            Item::End(Err(refusal)) => return Err(refusal),
            item => new.extend(earlier.absorb(item)),
        }
    }
    let games = earlier.games.iter().filter(|old| !old.is_matched).count();
    if games > 0 {
        tell(Event::Note(&Note::Kept { path: output.into(), games }))?;
    }
    Ok(earlier.games.into_iter().map(|old| old.item).chain(new).collect())
}

/// The stored review, unless the game has gone on since an engine reviewed it.
pub(super) fn complete_review(game: &Game) -> Option<Review> {
    let review = Review::from_stored(game)?;
    review.moves.iter().all(|mv| mv.score.is_some() || mv.is_checkmate()).then_some(review)
}

/// One game of the output, good or bad.
struct Old {
    item: Item<Record>,
    outline: Outline,
    is_matched: bool,
}

type OldGames = Box<dyn Iterator<Item = io::Result<Old>>>;

fn read_pgn(path: &Path) -> io::Result<OldGames> {
    Ok(Box::new(Inputs::find([path])?.map_parallel(NonZeroUsize::MIN, |read| {
        let record = match &read {
            Ok(record) => record,
            Err(error) => match error.record() {
                Some(record) if !matches!(error.kind(), ErrorKind::Io(_)) => record,
                _ => return Err(io::Error::other(format!("{error}; it is left as it was"))),
            },
        };
        let outline = Outline::of_record(record);
        Ok(Old { item: Item::Kept(Box::new(record.clone())), outline, is_matched: false })
    })))
}

fn read_json(path: &Path) -> io::Result<OldGames> {
    let text = io::read_to_string(tabiya_pgn::files::Source::open(path)?)?;
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    let games = lines.map(|(number, line)| {
        let outline = Outline::of_json(line).map_err(|error| {
            let place = format!("{}:{number}", path.display());
            io::Error::other(format!("{place}: this is no review ({error}); it is left as it was"))
        })?;
        Ok(Old { item: Item::KeptLine(format!("{line}\n")), outline, is_matched: false })
    });
    Ok(Box::new(games.collect::<Vec<_>>().into_iter()))
}

#[derive(Default)]
struct Earlier {
    games: Vec<Old>,
    /// Their places, under each of their [keys](Outline::keys).
    places: HashMap<String, Vec<usize>>,
}

impl Earlier {
    fn add(&mut self, old: Old) {
        for key in old.outline.keys() {
            self.places.entry(key).or_default().push(self.games.len());
        }
        self.games.push(old);
    }

    /// The game that this is another copy of. Each is matched once, so two equal games stay two.
    fn twin(&mut self, outline: &Outline) -> Option<&mut Old> {
        let places = outline.keys().into_iter().filter_map(|key| self.places.get(&key)).flatten();
        let is_twin = |old: &Old| !old.is_matched && old.outline.is_same_game(outline);
        let place = places.copied().find(|&place| is_twin(&self.games[place]))?;
        Some(&mut self.games[place])
    }

    /// Puts an item of the input in the place of its twin. Gives what is to follow the old games.
    fn absorb(&mut self, item: Item<Record>) -> Option<Item<Record>> {
        let record = match &item {
            Item::Chosen(record, _) => Some(record),
            Item::Unreadable(error) => error.record(),
            _ => None,
        };
        let Some(old) = record.and_then(|record| self.twin(&Outline::of_record(record))) else {
            return Some(item);
        };
        old.item = match (&old.item, item) {
            (Item::Kept(kept), Item::Chosen(record, warnings)) => match joined(kept, &record) {
                Some(both) => Item::Chosen(both, warnings),
                None => return Some(Item::Chosen(record, warnings)),
            },
            // A line of JSON holds no notes of its own, and twins that are bad are equal.
            (_, item) => item,
        };
        old.is_matched = true;
        None
    }
}

/// One record with all that two copies of a game hold. `None` if they have to stay two.
fn joined(old: &Record, new: &Record) -> Option<Record> {
    let (ours, theirs) = (old.to_game().ok()?, new.to_game().ok()?);
    let progress = |game: &Game| (game.main_line().count(), game.result().is_known());
    let has_gone_on = progress(&theirs) > progress(&ours);
    let brings_review = complete_review(&ours).is_none() && complete_review(&theirs).is_some();
    let (mut game, other) =
        if has_gone_on || brings_review { (theirs, &ours) } else { (ours.clone(), &theirs) };
    game.merge(&without_review(other)).ok()?;
    for (name, value) in other.tags().iter() {
        // The output's tags may have been corrected, but those of a game that has gone on are newer.
        let is_better =
            game.tags().get(name).is_none_or(|it| it != value && brings_review && !has_gone_on);
        if is_better && !name.starts_with("Tabiya") {
            game.set_tag(name, value).ok()?;
        }
    }
    let text = game.to_string();
    if text == ours.to_string() {
        return Some(old.clone());
    }
    // Text that is not UTF-8 may have been misread, and so is never written anew.
    str::from_utf8(old.as_bytes()).ok()?;

    let mut place = old.location();
    place.offset = 0;
    let mut reader = Reader::starting_at(io::Cursor::new(text), place).ok()?.named(old.path()?);
    let mut record = Record::new();
    reader.read_record(&mut record).ok()?.then_some(record)
}
