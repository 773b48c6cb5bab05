//! The names of openings.

mod table;

use std::fmt;

use tabiya_pgn::{
    Error, Game, Record,
    shakmaty::{Bitboard, Chess, EnPassantMode, Position, fen::Epd},
};

use crate::{is_chess, key_of};

/// Lichess looks for a name this far into a game, and while this many men are on the board.
const MAX_PLIES: usize = 40;
const MIN_MEN: usize = 20;

/// An ECO code and a name from Lichess's list, such as `B90 Sicilian Defense: Najdorf Variation`.
///
/// Names belong to positions, so the order of the moves does not matter. A game has the name of
/// its last named position within 40 plies, while at least 20 men remain. The start position and
/// the positions of other variants have none.
///
/// ```
/// use tabiya_openings::{Opening, pgn::Game};
///
/// let game: Game = "1. Nf3 Nc6 2. e4 e5 3. Bb5 h5 4. a3 *".parse()?;
/// let opening = Opening::of_game(&game).unwrap();
/// assert_eq!((opening.eco(), opening.name()), ("C60", "Ruy Lopez"));
/// assert_eq!(Opening::named_plies(&game), 5);
/// # Ok::<(), tabiya_openings::pgn::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Opening {
    eco: &'static str,
    name: &'static str,
}

impl Opening {
    /// The name of exactly this position.
    pub fn of_position(position: &Chess) -> Option<Opening> {
        table::look_up(key_of(position), |epd| {
            Epd::from_position(position, EnPassantMode::PseudoLegal).append_ascii_to(epd);
        })
    }

    /// The opening of a game's main line.
    pub fn of_game(game: &Game) -> Option<Opening> {
        last_named(game).map(|(_, opening)| opening)
    }

    /// The opening of a record's main line. This checks the whole game, and builds no [`Game`].
    ///
    /// # Errors
    /// If the game has an illegal move.
    pub fn of_record(record: &Record) -> Result<Option<Opening>, Error> {
        let (mut last, mut is_early) = (None, true);
        record.for_each_ply(|ply| {
            is_early = is_early && can_name(ply.index(), ply.occupied());
            if is_early {
                last = table::look_up(ply.key(), |epd| ply.write_epd(epd)).or(last);
            }
        })?;
        Ok(last.filter(|_| is_chess(record)))
    }

    /// A copy of a record with its `ECO` and `Opening` tags filled in where they are missing, empty
    /// or `?`. `None` if there is nothing to fill in, or the game is bad or has no name.
    pub fn add_tags(record: &Record) -> Option<Record> {
        let lacks = |name| record.tags().get(name).is_none_or(|it| matches!(it.trim(), "" | "?"));
        if !lacks("ECO") && !lacks("Opening") {
            return None;
        }
        let opening = Opening::of_record(record).ok()??;
        let mut copy = record.clone();
        for (name, value) in [("ECO", opening.eco), ("Opening", opening.name)] {
            if lacks(name) {
                copy.set_tag(name, value);
            }
        }
        Some(copy)
    }

    /// How many plies of the main line lead to the position that gives a game its name, or 0 if
    /// it has none. These moves are still "in the book".
    pub fn named_plies(game: &Game) -> usize {
        last_named(game).map_or(0, |(plies, _)| plies)
    }

    /// The ECO code, from `A00` to `E99`.
    pub fn eco(self) -> &'static str {
        self.eco
    }

    /// The whole name, in English.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// The name without its variation, such as `Sicilian Defense`.
    pub fn family(self) -> &'static str {
        self.name.split_once(':').map_or(self.name, |(family, _)| family)
    }
}

/// The code, a space and the name.
impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.eco, self.name)
    }
}

/// Whether a position this many plies into a game can still name it.
fn can_name(plies: usize, occupied: Bitboard) -> bool {
    plies <= MAX_PLIES && occupied.count() >= MIN_MEN
}

fn last_named(game: &Game) -> Option<(usize, Opening)> {
    game.positions()
        .enumerate()
        .take_while(|(plies, (_, position))| can_name(*plies, position.board().occupied()))
        .filter_map(|(plies, (_, position))| {
            Some((plies, Opening::of_position(position.as_chess()?)?))
        })
        .last()
}
