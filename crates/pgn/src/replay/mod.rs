//! Checks a record's moves against the rules.

mod board;
mod forks;
mod lines;
mod numbers;
mod ply;
mod resolve;
mod rules;
mod start;
mod walk;

use shakmaty::Move;

pub(crate) use self::{
    lines::{Sink, Turn, check, salvage},
    start::{is_rules_tag, start_of, unknown_variant},
};
pub use self::{ply::Ply, start::FenError};
use crate::{Error, GamePosition, Record, Warning};

/// The legal main line of a game, from [`Record::replay`].
///
/// ```
/// use tabiya_pgn::{Reader, Record, shakmaty::Position};
///
/// let mut record = Record::new();
/// Reader::new("1. f3 e5 2. g4 Qh4# 0-1".as_bytes()).read_record(&mut record)?;
/// let replay = record.replay()?;
/// assert_eq!(replay.moves().len(), 4);
/// assert!(replay.positions().last().is_some_and(|end| end.is_checkmate()));
/// # Ok::<(), tabiya_pgn::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    start: GamePosition,
    moves: Vec<Option<Move>>,
    warnings: Vec<Warning>,
}

impl Replay {
    pub(crate) fn of(record: &Record) -> Result<Replay, Error> {
        let mut moves = Vec::with_capacity(record.tokens.len().min(512));
        let (start, warnings) = check(record, &mut moves)?;
        Ok(Replay { start: start.unwrap_or_default(), moves, warnings })
    }

    /// The position before the first move.
    pub fn start(&self) -> &GamePosition {
        &self.start
    }

    /// The moves. `None` is a null move.
    pub fn moves(&self) -> &[Option<Move>] {
        &self.moves
    }

    /// The start position, then the position after each move.
    pub fn positions(&self) -> impl Iterator<Item = GamePosition> {
        let mut position = self.start.clone();
        std::iter::once(self.start.clone()).chain(self.moves.iter().map(move |&mv| {
            position.advance_unchecked(mv);
            position.clone()
        }))
    }

    /// Everything that was repaired in the game, in the order of the file.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

impl Sink for Vec<Option<Move>> {
    #[inline(always)]
    fn play(&mut self, turn: Turn<'_>) {
        if turn.is_main_line {
            self.push(turn.mv);
        }
    }
}
