//! The positions that games start from.

mod chess960;
mod polyglot;
mod read;

use std::{collections::HashSet, fmt, hash::Hasher, iter, sync::Arc};

use tabiya_openings::Book;
use tabiya_pgn::shakmaty::{CastlingMode, EnPassantMode, Position, zobrist::Zobrist64};
use tabiya_uci_client::{History, protocol::UciPosition};

use self::polyglot::Draws;
use super::{Error, random::Random};

/// How far a Polyglot book is followed if no limit is given. A book can go round in circles.
const POLYGLOT_PLIES: usize = 16;
/// How many lines of a Polyglot book stand for it when a match is recognised.
const POLYGLOT_SAMPLES: u64 = 64;

/// The positions that games start from. Each is played twice by every two players, with the colours
/// swapped. Each different position is taken once, and then the first comes again.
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
    Lines(Arc<Vec<Line>>),
    Polyglot(Arc<Book>),
}

/// Books have millions of lines, and a `History` is several times as large as this.
#[derive(Clone)]
struct Line {
    position: UciPosition,
    mode: CastlingMode,
    /// The FEN with the castling rights that it loses unless Chess960 is declared.
    as_chess960: Option<Box<str>>,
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
        Self::new(Source::Lines(lines.into()))
    }

    /// The 960 start positions of Chess960, in the order of their usual numbers.
    pub fn all_chess960() -> Self {
        Self::new(Source::Lines(Arc::new(chess960::starts().collect())))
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
            Random::new(seed, 0).shuffle(Arc::make_mut(lines).as_mut_slice());
        }
        Self { seed, ..self }
    }

    /// Whether castling rights are dropped that would hold if these were played as
    /// [Chess960](Self::chess960).
    pub fn loses_chess960_rights(&self) -> bool {
        let Source::Lines(lines) = &self.source else { return false };
        !self.chess960 && lines.iter().any(|line| line.as_chess960.is_some())
    }

    /// The openings in the order of play, without any that ends in the position of an earlier one.
    /// Moves that would end the game are left out. An item is [`Error::Openings`] if a Polyglot book
    /// has an illegal move on the way.
    pub fn distinct(&self) -> impl Iterator<Item = Result<History, Error>> + Send + use<> {
        let all: Box<dyn Iterator<Item = _> + Send> = match self.source.clone() {
            Source::Lines(lines) => {
                let this = self.clone();
                Box::new((0..lines.len()).map(move |number| this.play(&lines[number])))
            }
            Source::Polyglot(book) => Box::new(self.draws(book)),
        };
        let mut seen = HashSet::new();
        all.filter(move |game| game.as_ref().map_or(true, |game| seen.insert(key(game))))
    }

    pub(super) fn endlessly(&self) -> impl Iterator<Item = Result<History, Error>> + Send + use<> {
        let this = self.clone();
        iter::repeat_with(move || this.distinct()).flatten()
    }

    fn position(&self, line: &Line) -> UciPosition {
        let declared = line.as_chess960.as_deref().filter(|_| self.chess960);
        declared.map_or_else(|| line.position.clone(), UciPosition::fen)
    }

    fn play(&self, line: &Line) -> Result<History, Error> {
        let mut position = self.position(line);
        position.moves.truncate(self.plies.unwrap_or(usize::MAX));
        History::from_uci(&position, self.mode(line.mode)).map(unfinished).map_err(in_the_book)
    }

    fn draws(&self, book: Arc<Book>) -> Draws {
        let mode = self.mode(CastlingMode::Standard);
        Draws::new(book, mode, self.plies.unwrap_or(POLYGLOT_PLIES), self.seed)
    }

    fn mode(&self, own: CastlingMode) -> CastlingMode {
        if self.chess960 { CastlingMode::Chess960 } else { own }
    }

    /// Adds all that decides which opening has which number.
    pub(super) fn identify(&self, hasher: &mut impl Hasher) -> Result<(), Error> {
        let mut add = |position: &UciPosition| hasher.write(position.to_string().as_bytes());
        match &self.source {
            Source::Lines(lines) => lines.iter().for_each(|line| add(&self.position(line))),
            Source::Polyglot(book) => {
                for number in 0..POLYGLOT_SAMPLES {
                    add(&UciPosition::from(&self.draws(book.clone()).draw(number)?));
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
        Self { position: game.into(), mode: game.castling_mode(), as_chess960: None }
    }
}

fn key(game: &History) -> Zobrist64 {
    game.position().zobrist_hash(EnPassantMode::Legal)
}

fn unfinished(mut game: History) -> History {
    while game.game_over().is_some() && game.take_back().is_some() {}
    game
}

fn in_the_book(error: impl fmt::Display) -> Error {
    Error::Openings(format!("in the book: {error}"))
}

impl Default for Openings {
    fn default() -> Self {
        Self::from_histories([])
    }
}

impl fmt::Debug for Openings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Openings").field("plies", &self.plies).finish_non_exhaustive()
    }
}
