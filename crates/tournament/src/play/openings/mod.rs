//! The positions that games start from.

mod chess960;
mod read;

use std::{fmt, hash::Hasher, sync::Arc};

use tabiya_openings::Book;
use tabiya_pgn::shakmaty::CastlingMode;
use tabiya_uci_client::{History, protocol::UciPosition};

use super::{Error, random::Random};

/// How far a Polyglot book is followed if no limit is given. A book can go round in circles.
const POLYGLOT_PLIES: usize = 16;
/// How many lines of a Polyglot book stand for it when a match is recognised.
const POLYGLOT_SAMPLES: u64 = 64;

/// The positions that games start from. Each is played twice by every two players, with the colours
/// swapped. After the last one, the first comes again.
///
/// The default is the standard start alone.
#[derive(Clone)]
#[must_use]
pub struct Openings {
    source: Source,
    plies: Option<usize>,
    seed: u64,
    chess960: bool,
}

#[derive(Clone)]
enum Source {
    Lines(Vec<Line>),
    Polyglot(Arc<Book>),
}

/// Books have millions of lines, and a `History` is several times as large as this.
#[derive(Clone)]
struct Line {
    position: UciPosition,
    mode: CastlingMode,
}

impl Openings {
    fn new(source: Source) -> Self {
        Self { source, plies: None, seed: 0, chess960: false }
    }

    /// These openings, in this order. With none, it is the standard start.
    pub fn from_histories(openings: impl IntoIterator<Item = History>) -> Self {
        let mut lines: Vec<_> = openings.into_iter().map(|game| Line::of(&game)).collect();
        if lines.is_empty() {
            lines.push(Line::of(&History::default()));
        }
        Self::new(Source::Lines(lines))
    }

    /// The 960 start positions of Chess960, in the order of their usual numbers.
    pub fn all_chess960() -> Self {
        Self::new(Source::Lines(chess960::starts().collect()))
    }

    /// Plays these openings as Chess960, even those whose castling rights do not need it.
    pub fn chess960(self) -> Self {
        Self { chess960: true, ..self }
    }

    /// Plays at most this many plies of each opening. The default is all, and 16 of a Polyglot book.
    pub fn max_plies(self, plies: usize) -> Self {
        Self { plies: Some(plies), ..self }
    }

    /// Shuffles the openings. A Polyglot book is always followed by chance, by the weights of its
    /// moves, and its default seed is 0.
    pub fn seed(mut self, seed: u64) -> Self {
        if let Source::Lines(lines) = &mut self.source {
            Random::new(seed, 0).shuffle(lines);
        }
        Self { seed, ..self }
    }

    /// How many openings there are. A Polyglot book has no such number.
    pub fn count(&self) -> Option<usize> {
        match &self.source {
            Source::Lines(lines) => Some(lines.len()),
            Source::Polyglot(_) => None,
        }
    }

    /// The opening with this number, from 0. Moves that would end the game are left out.
    ///
    /// # Errors
    /// [`Error::Openings`] if a Polyglot book has an illegal move on the way.
    pub fn get(&self, number: u64) -> Result<History, Error> {
        let failed = |error: &dyn fmt::Display| Error::Openings(format!("in the book: {error}"));
        let mut game = match &self.source {
            Source::Lines(lines) => {
                let line = &lines[(number % lines.len() as u64) as usize];
                let mut position = line.position.clone();
                position.moves.truncate(self.plies.unwrap_or(usize::MAX));
                History::from_uci(&position, self.mode(line.mode)).map_err(|e| failed(&e))?
            }
            Source::Polyglot(book) => {
                let mode = self.mode(CastlingMode::Standard);
                let start = History::from_uci(&UciPosition::startpos(), mode);
                let mut game = start.map_err(|e| failed(&e))?;
                let mut random = Random::new(self.seed, number);
                while game.moves().len() < self.plies.unwrap_or(POLYGLOT_PLIES)
                    && game.game_over().is_none()
                    && let Some(m) =
                        book.choose(game.position(), random.next()).map_err(|e| failed(&e))?
                {
                    game.play(m).map_err(|e| failed(&e))?;
                }
                game
            }
        };
        while game.game_over().is_some() && game.take_back().is_some() {}
        Ok(game)
    }

    fn mode(&self, own: CastlingMode) -> CastlingMode {
        if self.chess960 { CastlingMode::Chess960 } else { own }
    }

    /// Adds all that decides which opening has which number.
    pub(super) fn identify(&self, hasher: &mut impl Hasher) -> Result<(), Error> {
        let mut add = |position: &UciPosition| hasher.write(position.to_string().as_bytes());
        match &self.source {
            Source::Lines(lines) => lines.iter().for_each(|line| add(&line.position)),
            Source::Polyglot(_) => {
                for number in 0..POLYGLOT_SAMPLES {
                    add(&UciPosition::from(&self.get(number)?));
                }
            }
        }
        let plies = self.plies.map(|plies| plies.to_string()).unwrap_or_default();
        hasher.write(format!("plies {plies} chess960 {}", self.chess960).as_bytes());
        Ok(())
    }
}

impl Line {
    fn of(game: &History) -> Self {
        Self { position: game.into(), mode: game.castling_mode() }
    }
}

impl Default for Openings {
    fn default() -> Self {
        Self::from_histories([])
    }
}

impl fmt::Debug for Openings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Openings").field("count", &self.count()).finish_non_exhaustive()
    }
}
