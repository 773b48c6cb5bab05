//! The names of openings.

mod namer;
mod stock;
mod table;

use std::{
    fmt,
    ops::ControlFlow::{Break, Continue},
};

use tabiya_pgn::{
    Error, Game, Ply, Record,
    shakmaty::{Chess, Position},
};

pub use self::namer::Namer;
use crate::key_of;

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
        table::look_up(key_of(position))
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
        let mut namer = Namer::new();
        record.for_each_ply(|ply| _ = namer.visit(ply))?;
        Ok(namer.opening())
    }

    /// A copy of a record with its `ECO` and `Opening` tags filled in where they are missing, empty
    /// or `?`. `None` if there is nothing to fill in, or the game has no name. It reads only the
    /// moves that can name the game, and gives `None` too if one of those is bad.
    pub fn add_tags(record: &Record) -> Option<Record> {
        let lacks = |name| record.tags().get(name).is_none_or(|it| matches!(it.trim(), "" | "?"));
        if !lacks("ECO") && !lacks("Opening") {
            return None;
        }
        let mut namer = Namer::new();
        let go_on = |ply: &Ply<'_>| if namer.visit(ply) { Continue(()) } else { Break(()) };
        record.try_for_each_ply(go_on).ok()?;
        let opening = namer.opening()?;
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

fn last_named(game: &Game) -> Option<(usize, Opening)> {
    game.start().as_chess()?;
    let mut namer = Namer::new();
    for (_, position) in game.positions() {
        let (occupied, rights) =
            (position.board().occupied(), position.castles().castling_rights());
        if !namer.take(occupied, rights, key_of(&position)) {
            break;
        }
    }
    namer.last_named()
}
