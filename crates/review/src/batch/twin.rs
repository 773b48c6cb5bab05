//! Tells whether a game of the input is one that the output has already.
//!
//! Two copies are one game if their tags name the same occasion, and their moves are equal or an
//! unfinished one has gone on. With many equal moves, one name or date may have been corrected. In
//! doubt they stay two, since that loses nothing.

use serde::Deserialize;
use tabiya_pgn::Record;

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

    pub(super) fn is_same_game(&self, other: &Outline) -> bool {
        let pairs = self.occasion.iter().zip(&other.occasion);
        let corrections = pairs.filter(|(ours, theirs)| ours != theirs).count();
        let goes_on = |short: &Outline, long: &Outline| {
            let is_unfinished = short.result.as_deref() == Some("*");
            is_unfinished && long.result.is_some() && long.moves.starts_with(&short.moves)
        };
        let is_equal = (&self.moves, &self.result) == (&other.moves, &other.result);
        self.serial == other.serial
            && match corrections {
                0 => is_equal || goes_on(self, other) || goes_on(other, self),
                1 => is_equal && self.plies >= TELLING_PLIES,
                _ => false,
            }
    }
}
