//! What tells a game from its copies.
//!
//! Two games are one if they start alike and nothing in their tags says otherwise, where the moves
//! of one are those of the other, or their beginning. The fewer the moves, the more likely it is that
//! two people played them twice, and the more the tags have to show.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash, Hasher};

use serde::{Deserialize, Serialize};
use tabiya_pgn::{
    Date, Error, Record, Token,
    shakmaty::{Color, Move},
};

use crate::people::{Name, Person};

/// A game of fewer plies has no shorter or longer copy, and its date and round are never guessed.
const OPENING: usize = 6;
/// So many plies are hardly played twice on one day by the same people.
const UNMISTAKABLE: usize = 20;
/// The tags that tell the games of one day apart online. `Site` does if it is an address.
const STAMPS: [&str; 6] = ["UTCTime", "StartTime", "EndTime", "GameId", "Link", "Site"];

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Sketch {
    pub(super) index: u64,
    /// A hash of the start position and the first moves.
    pub(super) opening: u64,
    pub(super) moves: Vec<u16>,
    pub(super) tags: SketchedTags,
    /// A hash of the comments, NAGs and variations, if there are any.
    pub(super) notes: Option<u64>,
    bytes_of_notes: usize,
    has_scores: bool,
}

/// What is unknown is empty, or `None`.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct SketchedTags {
    round: String,
    date: String,
    names: [String; 2],
    fide_ids: [Option<u64>; 2],
    result: Option<i8>,
    stamps: [Option<u32>; STAMPS.len()],
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

impl Sketch {
    pub(super) fn of(record: &Record) -> Result<Sketch, Error> {
        let replay = record.replay()?;
        let moves: Vec<u16> = replay.moves().iter().map(|mv| mv.map_or(0, code)).collect();
        let opening = hash((replay.start(), &moves[..moves.len().min(OPENING)]));

        let (mut notes, mut bytes_of_notes, mut has_scores) = (DefaultHasher::new(), 0, false);
        for (place, token) in record.tokens().enumerate() {
            let note = match token {
                Token::Comment(text) => text.trim(),
                Token::Nag(nag) => &nag.to_string(),
                Token::Move(token) if record.has_variations() => &token.to_string(),
                _ => continue,
            };
            (place, note).hash(&mut notes);
            bytes_of_notes += note.len();
            has_scores = has_scores || note.as_bytes().array_windows().any(|it| it == b"%eval");
        }
        let notes = (bytes_of_notes > 0).then(|| notes.finish());
        let (index, tags) = (record.index(), SketchedTags::of(record));
        Ok(Sketch { index, opening, moves, tags, notes, bytes_of_notes, has_scores })
    }

    /// The copy for which this is greatest stays.
    pub(super) fn worth(&self) -> impl Ord + use<> {
        (self.moves.len(), self.has_scores, self.bytes_of_notes)
    }

    /// Whether the two are spelled alike in all that counts.
    pub(super) fn is_twin(&self, other: &Sketch) -> bool {
        self.moves == other.moves && self.tags == other.tags
    }
}

/// A move as a number that is never 0. A drop has its square twice.
fn code(mv: Move) -> u16 {
    let role = if mv.from().is_some() { mv.promotion() } else { Some(mv.role()) };
    let [from, to] = [mv.from().unwrap_or(mv.to()), mv.to()].map(u16::from);
    role.map_or(0, u16::from) << 12 | from << 6 | to
}

impl SketchedTags {
    fn of(record: &Record) -> SketchedTags {
        let is_unknown = |value: &str| value.chars().all(|c| "?.-/0 ".contains(c));
        let known = |name| record.tags().get(name).map(str::trim).filter(|it| !is_unknown(it));
        let people = Color::ALL.map(|side| Person::of(record.tags(), side));
        SketchedTags {
            round: known("Round").unwrap_or_default().to_lowercase(),
            date: known("Date").or(known("UTCDate")).unwrap_or_default().to_owned(),
            names: people.each_ref().map(|it| it.as_ref().map_or("", Person::name).to_owned()),
            fide_ids: people.map(|person| person?.fide_id()),
            result: record.result().known().map(|it| it.winner().map_or(0, |it| it.fold_wb(1, -1))),
            stamps: STAMPS.map(|name| {
                let stamp = known(name).filter(|value| name != "Site" || value.contains("://"));
                stamp.map(|stamp| hash(stamp) as u32)
            }),
        }
    }
}

/// The tags of a sketch, taken apart.
pub(super) struct Header {
    names: [Name; 2],
    /// The days that the date can mean: two for `03/04/2025`, and none if it is no date.
    days: Vec<Date>,
    /// The numbers of the round: 1 and 3 for `1.3`.
    round: Vec<u64>,
}

impl Header {
    pub(super) fn of(Sketch { tags, .. }: &Sketch) -> Header {
        let days = match (tags.date.parse(), &numbers(&tags.date)[..]) {
            (Ok(date), _) => vec![date],
            (Err(_), [first, second, year]) => [(first, second), (second, first)]
                .iter()
                .filter_map(|(month, day)| format!("{year}.{month}.{day}").parse().ok())
                .collect(),
            _ => Vec::new(),
        };
        let names = tags.names.each_ref().map(|name| Name::new(name));
        Header { names, days, round: numbers(&tags.round) }
    }

    /// Two headers that fit have one of these in common.
    pub(super) fn surnames(&self) -> impl Iterator<Item = u64> {
        let [white, black] = &self.names;
        white.surnames().flat_map(|white| black.surnames().map(move |black| hash((white, black))))
    }

    /// Whether `game`, which has this header, is a copy of `longer`, whose moves start with its own.
    pub(super) fn fits(&self, game: &Sketch, other: &Header, longer: &Sketch) -> bool {
        let (ours, theirs) = (&game.tags, &longer.tags);
        let is_long = game.moves.len() >= UNMISTAKABLE;
        let is_whole = game.moves.len() == longer.moves.len();
        let may_guess = game.moves.len() >= OPENING;

        let is_same_side = |side: usize| match (ours.fide_ids[side], theirs.fide_ids[side]) {
            (Some(a), Some(b)) => a == b,
            _ => self.names[side].could_be(&other.names[side]),
        };
        let has_same_round = !ours.round.is_empty() && ours.round == theirs.round
            || !self.round.is_empty()
                && !other.round.is_empty()
                && self.round.iter().zip(&other.round).all(|(a, b)| a == b);
        let has_same_date = ours.date == theirs.date
            || self.days.iter().any(|&a| other.days.iter().any(|&b| could_be_one_day(a, b)));
        let is_open = |a: &str, b: &str| a == b || may_guess && (a.is_empty() || b.is_empty());
        // Importing a game into a site gives it new stamps, so they do not part long, equal games.
        let has_same_stamps = ours.stamps.iter().zip(theirs.stamps).all(|(&a, b)| agree(a, b));

        (0..2).all(is_same_side)
            && (ours.result == theirs.result || may_guess && agree(ours.result, theirs.result))
            && (has_same_round || is_open(&ours.round, &theirs.round))
            && (has_same_date || is_open(&ours.date, &theirs.date))
            && (has_same_stamps || is_whole && is_long)
            // A few moves and a result may be a game that was given up, and played again.
            && (is_whole || is_long || has_same_round || ours.result.is_none())
    }
}

/// What is unknown agrees with anything.
fn agree<T: PartialEq>(a: Option<T>, b: Option<T>) -> bool {
    a.is_none() || b.is_none() || a == b
}

fn could_be_one_day(a: Date, b: Date) -> bool {
    agree(a.year(), b.year()) && agree(a.month(), b.month()) && agree(a.day(), b.day())
}

fn numbers(text: &str) -> Vec<u64> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|part| part.parse().ok()).collect()
}
