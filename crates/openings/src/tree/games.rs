//! The games that a tree refers to.

use std::{fmt, ops::Range};

use tabiya_pgn::{
    Date, GamePosition, Record,
    shakmaty::{ByColor, Chess, Color, Move, Outcome, Position},
};

use crate::book::decode_move;

/// A game's place in [`Games`]. Earlier games have lower ones.
pub(super) type GameId = u32;

/// What the figures of a move are made from.
#[derive(Clone, Copy, Debug)]
pub(super) struct Facts {
    pub(super) result: Outcome,
    /// 0 is none.
    pub(super) ratings: ByColor<u16>,
    pub(super) date: Day,
}

/// A date as the number `YYYYMMDD`, which is quick to compare. An unknown part is zeros.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Day(u32);

impl Day {
    pub(super) const UNKNOWN: Day = Day(0);

    fn of(date: Date) -> Option<Day> {
        let [month, day] = [date.month(), date.day()].map(|part| u32::from(part.unwrap_or(0)));
        Some(Day(u32::from(date.year()?) * 10_000 + month * 100 + day))
    }

    pub(super) fn to_date(self) -> Option<Date> {
        let part = |number: u32| Some((number % 100) as u8).filter(|&part| part > 0);
        Date::new(Some((self.0 / 10_000) as u16), part(self.0 / 100), part(self.0))
    }
}

/// The tags that describe a game, each on a line of its text. No value has a line end. If games are
/// kept, a line with the FEN of the start follows, empty for the usual one, and then the moves.
pub(super) const DESCRIBING_TAGS: [&str; 4] = ["White", "Black", "Event", "Site"];
const FEN_LINE: usize = DESCRIBING_TAGS.len();

impl Facts {
    pub(super) fn of(record: &Record) -> Facts {
        let tags = record.tags();
        Facts {
            result: record.result(),
            ratings: ByColor::new_with(|side| tags.rating(side).unwrap_or(0)),
            date: tags.date().and_then(Day::of).unwrap_or_default(),
        }
    }

    /// The strongest games are those with the highest sum of ratings.
    pub(super) fn strength(&self) -> u32 {
        u32::from(self.ratings.white) + u32::from(self.ratings.black)
    }
}

impl Default for Facts {
    fn default() -> Facts {
        Facts { result: Outcome::Unknown, ratings: ByColor::default(), date: Day::default() }
    }
}

/// The facts are apart from the rest, so that counting reads little memory.
#[derive(Clone, Default)]
pub(super) struct Games {
    pub(super) facts: Vec<Facts>,
    /// Where each game's text ends.
    ends: Vec<usize>,
    /// It is taken apart only for the few games that are shown.
    text: Vec<u8>,
}

impl Games {
    pub(super) fn len(&self) -> usize {
        self.facts.len()
    }

    pub(super) fn add(&mut self, facts: Facts, text: &[u8]) -> GameId {
        self.facts.push(facts);
        self.text.extend_from_slice(text);
        self.ends.push(self.text.len());
        (self.len() - 1) as GameId
    }

    fn span(&self, index: usize) -> Range<usize> {
        index.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[index]
    }

    pub(super) fn get(&self, id: GameId) -> TopGame<'_> {
        TopGame { facts: self.facts[id as usize], text: &self.text[self.span(id as usize)] }
    }

    /// Drops the games that are not marked, and gives the new id of each one that is.
    pub(super) fn keep(&mut self, marked: &[bool]) -> Vec<GameId> {
        let old = std::mem::take(self);
        let mut new_ids = vec![0; old.len()];
        for index in (0..old.len()).filter(|&index| marked[index]) {
            new_ids[index] = self.add(old.facts[index], &old.text[old.span(index)]);
        }
        new_ids
    }
}

/// One of the strongest games with a move, from [`Stats::top_games`](crate::Stats::top_games).
/// Whatever its tags leave unknown is `None`.
#[derive(Clone, Copy)]
pub struct TopGame<'a> {
    facts: Facts,
    text: &'a [u8],
}

impl<'a> TopGame<'a> {
    /// A line of the text, or after the last one the moves.
    fn part(self, index: usize) -> &'a [u8] {
        self.text.splitn(FEN_LINE + 2, |&byte| byte == b'\n').nth(index).unwrap_or_default()
    }

    fn tag(self, index: usize) -> Option<&'a str> {
        str::from_utf8(self.part(index)).ok().filter(|value| !matches!(value.trim(), "" | "?"))
    }

    /// The position that its [`moves`](TopGame::moves) start from.
    pub fn start(self) -> Chess {
        let start = self.tag(FEN_LINE).and_then(|fen| GamePosition::from_fen(fen, "").ok());
        start.and_then(|start| start.as_chess().cloned()).unwrap_or_default()
    }

    /// Its main line, up to a null move. There are none unless the tree
    /// [keeps games](crate::TreeOptions::keep_games).
    pub fn moves(self) -> Vec<Move> {
        let mut position = self.start();
        let play = |&bytes| {
            let mv = decode_move(u16::from_le_bytes(bytes), &position)?;
            position.play_unchecked(mv);
            Some(mv)
        };
        self.part(FEN_LINE + 1).as_chunks().0.iter().map_while(play).collect()
    }

    /// The name of this side's player.
    pub fn player(self, color: Color) -> Option<&'a str> {
        self.tag(color.fold_wb(0, 1))
    }

    /// The rating of this side's player.
    pub fn rating(self, color: Color) -> Option<u16> {
        Some(self.facts.ratings[color]).filter(|&rating| rating > 0)
    }

    /// The `Event` tag.
    pub fn event(self) -> Option<&'a str> {
        self.tag(2)
    }

    /// The `Site` tag, which for an online game is often its address.
    pub fn site(self) -> Option<&'a str> {
        self.tag(3)
    }

    /// When it was played, if at least the year is known.
    pub fn date(self) -> Option<Date> {
        self.facts.date.to_date()
    }

    /// How it ended.
    pub fn result(self) -> Outcome {
        self.facts.result
    }
}

impl fmt::Debug for TopGame<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TopGame")
            .field("white", &self.player(Color::White))
            .field("black", &self.player(Color::Black))
            .field("result", &self.result())
            .finish_non_exhaustive()
    }
}
