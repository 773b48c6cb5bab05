//! What a player means to play, and where a game leaves that.

mod lines;
mod owner;

use std::{fmt, num::NonZeroUsize, path::PathBuf};

use tabiya_pgn::{
    Game, Inputs, Token,
    shakmaty::{ByColor, Chess, Color, Move, Position},
};

use self::lines::Lines;
use crate::{Book, BookError, key_of};

/// All of a repertoire in PGN is held in memory. More moves than this are a database of games.
const MOST_MOVES: usize = 1_000_000;

/// The lines that a player has prepared with each colour.
///
/// It goes by position, so a line may be reached by any order of moves. A move of the player's that
/// is marked `?` or `??` is a warning, and no part of it.
///
/// ```
/// use tabiya_openings::{Repertoire, pgn::{Game, shakmaty::Color}};
///
/// let lines: Game = "1. e4 (1. d4 Nf6) c5 2. Nf3 Nc6 *".parse()?;
/// let repertoire = Repertoire::from_games(&[lines], Some(&[Color::Black]));
/// let left = repertoire.departure(&"1. e4 c5 2. Nf3 d6 *".parse()?, Color::Black).unwrap();
/// assert_eq!((left.ply, left.expected[0].to_string().as_str()), (4, "Nb8-c6"));
/// # Ok::<(), tabiya_openings::pgn::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Repertoire {
    lines: ByColor<Lines>,
}

/// The move with which a game left a [`Repertoire`] for good. It can be either side's.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Departure {
    /// Its place in the main line, from 1.
    pub ply: usize,
    /// The position before it.
    pub position: Chess,
    /// The move.
    pub played: Move,
    /// The moves that the repertoire has there, in its own order.
    pub expected: Vec<Move>,
}

/// Why a file gives no [`Repertoire`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RepertoireError {
    /// The PGN cannot be read, or has a bad game.
    #[error(transparent)]
    Pgn(#[from] tabiya_pgn::Error),
    /// The book cannot be read, or is damaged.
    #[error("{}", .0.display())]
    Book(PathBuf, #[source] BookError),
    /// The PGN has more than a million moves.
    #[error("it has more than {MOST_MOVES} moves; `tabiya tree -o book.bin` makes a book of games")]
    TooLarge,
    /// It has no move.
    #[error("the repertoire has no moves of chess")]
    Empty,
}

impl Repertoire {
    /// Reads PGN with its variations, or a Polyglot book if the one input is named `*.bin`.
    ///
    /// `colors` are those that the player has in it. With `None`, the repertoire is for one colour
    /// if it says so or is clearly built so, and otherwise for both:
    ///
    /// 1. A game whose `Event` has "White repertoire" or "repertoire for Black", or whose
    ///    `Orientation` is `black`, is for that colour.
    /// 2. A player prepares one move for a position, and answers to many. So a game, or else the
    ///    whole file, is for one side if the other has a choice in three or more positions, and in
    ///    four times as many.
    ///
    /// # Errors
    /// If the input cannot be read, has a bad game, or has no move or too many. Leaving out a part
    /// would turn its moves into deviations.
    pub fn open(inputs: &Inputs, colors: Option<&[Color]>) -> Result<Repertoire, RepertoireError> {
        let repertoire = match inputs.paths().collect::<Vec<_>>()[..] {
            [path] if Book::is_named(path) => Book::open(path)
                .and_then(|book| Repertoire::from_book(&book, colors))
                .map_err(|error| RepertoireError::Book(path.into(), error))?,
            _ => Repertoire::from_games(&read_games(inputs)?, colors),
        };
        let has_moves = repertoire.colors().next().is_some();
        if has_moves { Ok(repertoire) } else { Err(RepertoireError::Empty) }
    }

    /// The lines of some games, with `colors` as in [`open`](Repertoire::open).
    pub fn from_games(games: &[Game], colors: Option<&[Color]>) -> Repertoire {
        let of_all = owner::by_shape(&Lines::of_games(games, None));
        let mut repertoire = Repertoire::default();
        for game in games {
            let game_alone = std::slice::from_ref(game);
            let owner = owner::by_tags(game.tags())
                .or_else(|| owner::by_shape(&Lines::of_games(game_alone, None)))
                .or(of_all);
            for color in chosen(colors, owner) {
                repertoire.lines[color].merge(&Lines::of_games(game_alone, Some(color)));
            }
        }
        repertoire
    }

    /// The lines of a book from the start of chess, without the moves of weight 0. A book that has
    /// only one side's moves is for that side.
    ///
    /// # Errors
    /// If the book has an illegal move.
    pub fn from_book(book: &Book, colors: Option<&[Color]>) -> Result<Repertoire, BookError> {
        let only_side = owner::only_side(book)?;
        let lines = Lines::of_book(book, only_side)?;
        let mut repertoire = Repertoire::default();
        for color in chosen(colors, only_side.or_else(|| owner::by_shape(&lines))) {
            repertoire.lines[color].merge(&lines);
        }
        Ok(repertoire)
    }

    /// Adds the lines of another.
    pub fn merge(&mut self, other: &Repertoire) {
        Color::ALL.into_iter().for_each(|color| self.lines[color].merge(&other.lines[color]));
    }

    /// The colours that it has moves for, White first.
    pub fn colors(&self) -> impl Iterator<Item = Color> {
        Color::ALL.into_iter().filter(|&color| self.lines[color].has_moves())
    }

    /// Where a game in which the player had this colour left the repertoire.
    ///
    /// `None` if it followed a line to its end, or was never in one. A game that comes back by
    /// another order of moves has not left.
    pub fn departure(&self, game: &Game, color: Color) -> Option<Departure> {
        game.start().as_chess()?;
        let lines = &self.lines[color];
        let known = game.positions().enumerate().filter_map(|(plies, (node, position))| {
            Some((plies, node, lines.moves(key_of(&position))?, position))
        });
        let (plies, node, expected, position) = known.last()?;
        let played = node.next()?.mv().filter(|_| !expected.is_empty())?;
        let (position, expected) = (position.as_chess()?.clone(), expected.to_vec());
        Some(Departure { ply: plies + 1, position, played, expected })
    }
}

/// The colours that were asked for, or else the owner, or else both.
fn chosen(colors: Option<&[Color]>, owner: Option<Color>) -> impl Iterator<Item = Color> {
    Color::ALL.into_iter().filter(move |color| match colors {
        Some(colors) => colors.contains(color),
        None => owner.is_none_or(|owner| owner == *color),
    })
}

impl Departure {
    /// Who made the move.
    pub fn mover(&self) -> Color {
        self.position.turn()
    }
}

impl fmt::Debug for Repertoire {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let colors: Vec<_> = self.colors().collect();
        f.debug_struct("Repertoire").field("colors", &colors).finish_non_exhaustive()
    }
}

fn read_games(inputs: &Inputs) -> Result<Vec<Game>, RepertoireError> {
    let mut moves = 0;
    let games = inputs.map_parallel(NonZeroUsize::MIN, |record| {
        let record = record?;
        let moves = record.tokens().filter(|token| matches!(token, Token::Move(_))).count();
        Ok((record.to_game()?, moves))
    });
    let within_limit = |game: Result<(Game, usize), tabiya_pgn::Error>| {
        let (game, more) = game?;
        // A game with no moves takes memory too.
        moves += more.max(1);
        if moves <= MOST_MOVES { Ok(game) } else { Err(RepertoireError::TooLarge) }
    };
    games.map(within_limit).collect()
}
