//! Tells whether a game of the input is one that the output has already.
//!
//! Two copies are one game if their tags name the same occasion, and their moves are equal or an
//! unfinished one has gone on. With many equal moves, one tag may have been filled in or respelled.
//! In doubt they stay two, since that loses nothing.

use serde::Deserialize;
use tabiya_pgn::{Date, Record};
use tabiya_select::Person;

/// The tags that people correct.
const OCCASION: [&str; 4] = ["White", "Black", "Event", "Date"];
/// Those that tell one game of two players from their next.
const SERIAL: [&str; 5] = ["Site", "Round", "UTCTime", "Link", "FEN"];
/// Hardly any two games of one player have so many equal plies and end there.
const TELLING_PLIES: usize = 30;

/// As much of a game as tells it from others.
pub(super) struct Outline {
    occasion: [String; OCCASION.len()],
    serial: [String; SERIAL.len()],
    /// Each in UCI, with a space after it. For a bad game, its text.
    moves: String,
    plies: usize,
    /// `None` for a bad game.
    result: Option<String>,
}

impl Outline {
    fn new(
        tag: impl Fn(&str) -> Option<String>,
        moves: &[String],
        result: Option<&str>,
    ) -> Outline {
        let value = |name| tag(name).unwrap_or_default();
        Outline {
            occasion: OCCASION.map(value),
            serial: SERIAL.map(value),
            moves: moves.iter().flat_map(|mv| [mv, " "]).collect(),
            plies: moves.len(),
            result: result.map(str::to_owned),
        }
    }

    pub(super) fn of_record(record: &Record) -> Outline {
        let mut moves = Vec::new();
        if record.for_each_ply(|ply| moves.push(ply.uci().to_string())).is_err() {
            return Outline::new(|_| None, &[record.text().trim().to_owned()], None);
        }
        let tag = |name: &str| record.tags().get(name).map(str::to_owned);
        Outline::new(tag, &moves[1..], Some(record.result().as_str()))
    }

    pub(super) fn of_json(line: &str) -> serde_json::Result<Outline> {
        #[derive(Deserialize)]
        struct Game {
            tags: serde_json::Value,
            result: String,
            moves: Vec<Move>,
        }
        #[derive(Deserialize)]
        struct Move {
            uci: String,
        }
        let game: Game = serde_json::from_str(line)?;
        let moves: Vec<_> = game.moves.into_iter().map(|mv| mv.uci).collect();
        let tag = |name: &str| game.tags[name].as_str().map(str::to_owned);
        Ok(Outline::new(tag, &moves, Some(&game.result)))
    }

    /// Any two copies of one game share one of these. Equal moves come first, as the surer sign.
    pub(super) fn keys(&self) -> [String; 2] {
        [self.moves.clone(), format!("{:?}{:?}", self.occasion, self.serial)]
    }

    /// Whether it has an address or a time of day, which no other game with its moves has.
    fn has_stamp(&self) -> bool {
        let [site, _, time, link, _] = &self.serial;
        site.contains("://") || link.contains("://") || time.starts_with(|c: char| c.is_numeric())
    }

    pub(super) fn is_same_game(&self, other: &Outline) -> bool {
        let pairs = OCCASION.iter().zip(self.occasion.iter().zip(&other.occasion));
        let differences: Vec<_> = pairs.filter(|(_, (ours, theirs))| ours != theirs).collect();
        let goes_on = |short: &Outline, long: &Outline| {
            let is_unfinished = short.result.as_deref() == Some("*");
            is_unfinished && long.result.is_some() && long.moves.starts_with(&short.moves)
        };
        let is_equal = (&self.moves, &self.result) == (&other.moves, &other.result);
        self.serial == other.serial
            && match differences[..] {
                [] => is_equal || goes_on(self, other) || goes_on(other, self),
                [(tag, (ours, theirs))] => {
                    let is_corrected = self.has_stamp() || is_respelled(tag, ours, theirs);
                    is_equal && self.plies >= TELLING_PLIES && is_corrected
                }
                _ => false,
            }
    }
}

/// Whether two values of a tag say the same, or one says nothing. Another opponent or another day
/// makes another game, since a prepared draw is played move for move again.
fn is_respelled(tag: &str, ours: &str, theirs: &str) -> bool {
    let is_unknown = |value: &str| value.chars().all(|c| "?. ".contains(c));
    let date = |value: &str| value.parse::<Date>().ok();
    match tag {
        _ if is_unknown(ours) || is_unknown(theirs) => true,
        "Date" => date(ours).is_some() && date(ours) == date(theirs),
        // The players and the day are the same, so this is the event's other name.
        "Event" => true,
        _ => matches!(Person::group(&[ours, theirs].map(Person::new))[..], [a, b] if a == b),
    }
}

#[test]
fn equal_moves_are_one_game_only_if_no_tag_tells_of_another() {
    let outline = |changed: (&str, &str)| {
        let tags = [changed, ("White", "Ada"), ("Black", "Smith, Bo"), ("Date", "2024.03.23")];
        let tag = |name: &str| tags.iter().find(|tag| tag.0 == name).map(|tag| tag.1.to_owned());
        Outline::new(tag, &vec!["g1f3".to_owned(); TELLING_PLIES], Some("1/2-1/2"))
    };
    let is_same = |changed| outline(("Event", "")).is_same_game(&outline(changed));
    let respelled =
        [("Black", "Bo Smith"), ("Black", "?"), ("Date", "2024-03-23"), ("Event", "Open")];
    assert_eq!(respelled.map(is_same), [true; 4]);
    let others = [("Black", "Cy"), ("White", "Bo"), ("Date", "2024.03.24"), ("Round", "2")];
    assert_eq!(others.map(is_same), [false; 4]);
}
