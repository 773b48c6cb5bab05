//! Draws lines from a Polyglot book by its weights, until all have been drawn.
//!
//! A position is used up when a line has ended there, or when all its moves lead to positions that
//! are used up. A draw avoids those, so each brings the end nearer, however rare the last lines are.

use std::{collections::HashSet, sync::Arc};

use tabiya_openings::Book;
use tabiya_pgn::shakmaty::{CastlingMode, EnPassantMode, Move, Position, zobrist::Zobrist64};
use tabiya_uci_client::{History, protocol::UciPosition};

use super::{Error, Random, in_the_book, key, unfinished};

pub(super) struct Draws {
    book: Arc<Book>,
    mode: CastlingMode,
    plies: usize,
    seed: u64,
    drawn: u64,
    /// Each with its ply, since more lines lead on from a position that is reached sooner.
    used_up: HashSet<(Zobrist64, usize)>,
    has_ended: bool,
}

impl Draws {
    pub(super) fn new(book: Arc<Book>, mode: CastlingMode, plies: usize, seed: u64) -> Self {
        Self { book, mode, plies, seed, drawn: 0, used_up: HashSet::new(), has_ended: false }
    }

    /// Follows the book by the chances with this number.
    pub(super) fn draw(&mut self, number: u64) -> Result<History, Error> {
        let mut game =
            History::from_uci(&UciPosition::startpos(), self.mode).map_err(in_the_book)?;
        let mut random = Random::new(self.seed, number);
        while game.moves().len() < self.plies
            && game.game_over().is_none()
            && let Some(drawn) =
                self.book.choose(game.position(), random.next()).map_err(in_the_book)?
        {
            let open = self.open_moves(&game)?;
            let instead = open.first().filter(|_| !open.contains(&drawn));
            game.play(*instead.unwrap_or(&drawn)).map_err(in_the_book)?;
        }
        self.use_up(game.clone())?;
        Ok(unfinished(game))
    }

    /// The moves that have a weight and lead to a position that is not used up, the heaviest first.
    fn open_moves(&self, game: &History) -> Result<Vec<Move>, Error> {
        let mut moves = self.book.moves(game.position()).map_err(in_the_book)?;
        moves.retain(|found| {
            let mut after = game.position().clone();
            after.play_unchecked(found.mv);
            let place = (after.zobrist_hash(EnPassantMode::Legal), game.moves().len() + 1);
            found.weight > 0 && !self.used_up.contains(&place)
        });
        moves.sort_by_key(|found| std::cmp::Reverse(found.weight));
        Ok(moves.iter().map(|found| found.mv).collect())
    }

    /// Marks the end of a line, and each position before it that has no open move left.
    fn use_up(&mut self, mut game: History) -> Result<(), Error> {
        loop {
            self.used_up.insert((key(&game), game.moves().len()));
            self.has_ended = game.take_back().is_none();
            if self.has_ended || !self.open_moves(&game)?.is_empty() {
                return Ok(());
            }
        }
    }
}

impl Iterator for Draws {
    type Item = Result<History, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        let line = self.draw(self.drawn);
        self.drawn += 1;
        self.has_ended |= line.is_err();
        Some(line)
    }
}
