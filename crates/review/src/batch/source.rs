//! The games that a filter chooses, and the guard for an output that replaces an input.

use std::{iter, num::NonZeroUsize, time::Instant};

use tabiya_pgn::{self as pgn, ErrorKind, Inputs, Record, Warning};
use tabiya_select::{Filter, FilterError, Selection};

use super::{BatchError, Event, Note, TICK, Tell};
use crate::{Review, ReviewedGame, UnscoredGame};

/// Of the games that are left out without a word, one in so many still goes through the pool. That
/// is where a cancelled run stops reading.
const SILENT_GAMES: u64 = 1000;

/// One step through the input. `T` is what stands for a chosen game.
pub(super) enum Item<T> {
    Chosen(T, Vec<Warning>),
    LeftOut(Vec<Warning>),
    Unreadable(pgn::Error),
    /// A game that only the old output has, or its line if that is JSON.
    Kept(Box<Record>),
    KeptLine(String),
    /// The last item: what to say of the whole input, or why the run must not finish.
    End(Result<Vec<Note>, BatchError>),
}

impl Item<Record> {
    pub(super) fn text_len(&self) -> usize {
        match self {
            Item::Chosen(record, _) => record.text().len(),
            Item::Unreadable(error) => error.record().map_or(0, |record| record.text().len()),
            Item::LeftOut(_) | Item::Kept(_) | Item::KeptLine(_) | Item::End(_) => 0,
        }
    }
}

pub(super) fn items(
    inputs: &Inputs,
    filter: &Filter,
    is_in_place: bool,
) -> Result<impl Iterator<Item = Item<Record>> + Send + use<>, FilterError> {
    Ok(guarded(filter.select(inputs, NonZeroUsize::MIN, Record::clone)?, is_in_place))
}

/// Counts the moves to judge. It also brings a refusal before the hours of work, and not after them.
pub(super) fn survey(
    inputs: &Inputs,
    filter: &Filter,
    is_in_place: bool,
    tell: &mut Tell<'_>,
) -> Result<u64, BatchError> {
    let selection = filter.select_and_replay(inputs, NonZeroUsize::MIN, |record| {
        let mut moves = 0;
        let warnings = record.for_each_ply(|ply| moves = ply.index() as u64)?;
        Ok((moves, warnings))
    })?;
    let mut pulse = Pulse::new();
    let mut total = 0;
    for item in guarded(selection, is_in_place) {
        pulse.beat(tell)?;
        match item {
            Item::Chosen(moves, _) => total += moves,
            Item::End(Err(refusal)) => return Err(refusal),
            _ => {}
        }
    }
    Ok(total)
}

fn guarded<T>(selection: Selection<T>, is_in_place: bool) -> impl Iterator<Item = Item<T>> {
    let mut unfinished = Some(selection);
    iter::from_fn(move || {
        let selection = unfinished.as_mut()?;
        if selection.prepare() {
            return Some(Item::LeftOut(Vec::new()));
        }
        let refusal = loop {
            match selection.next() {
                Some(Ok(entry)) => match entry.value {
                    Some(value) => return Some(Item::Chosen(value, entry.warnings)),
                    None if is_in_place => break Some(BatchError::InPlaceFilter),
                    None if entry.warnings.is_empty()
                        && !entry.index.is_multiple_of(SILENT_GAMES) => {}
                    None => return Some(Item::LeftOut(entry.warnings)),
                },
                Some(Err(error)) if is_in_place && matches!(error.kind(), ErrorKind::Io(_)) => {
                    break Some(BatchError::InPlaceUnreadable(error));
                }
                Some(Err(error)) => return Some(Item::Unreadable(error)),
                None => break None,
            }
        };
        let selection = unfinished.take()?;
        let mut notes: Vec<_> = selection.doubts().into_iter().map(Note::Doubt).collect();
        notes.extend(Some(selection.duplicates()).filter(|&it| it > 0).map(Note::Duplicates));
        let refusal = refusal.or(selection.one_person_each().err().map(BatchError::from));
        Some(Item::End(match refusal {
            Some(refusal) => Err(refusal),
            None if is_in_place && selection.is_cut_short() => Err(BatchError::InPlaceFilter),
            None => Ok(notes),
        }))
    })
}

/// Gives the callback its chance to cancel while files are read ahead of the work.
pub(super) struct Pulse(Instant);

impl Pulse {
    pub(super) fn new() -> Pulse {
        Pulse(Instant::now())
    }

    pub(super) fn beat(&mut self, tell: &mut Tell<'_>) -> Result<(), BatchError> {
        if self.0.elapsed() < TICK {
            return Ok(());
        }
        self.0 = Instant::now();
        tell(Event::Progress { judged: 0, passed: 0, total: None })
    }
}

impl ReviewedGame {
    /// The games that a filter chooses, each as [`from_evals`](ReviewedGame::from_evals) gives it on
    /// one of `jobs` threads, with its number and with the filter's players in focus. One that has no
    /// scores comes as an [`UnscoredGame`]. This is what `tabiya report` gives to a
    /// [`Reporter`](crate::Reporter).
    ///
    /// # Errors
    /// As [`Filter::validate`].
    pub fn select(
        inputs: &Inputs,
        filter: &Filter,
        jobs: NonZeroUsize,
    ) -> Result<Selection<Result<ReviewedGame, UnscoredGame>>, FilterError> {
        let filter = filter.for_inputs(inputs);
        let players = filter.clone();
        filter.select_and_replay(inputs, jobs, move |record| {
            let game = record.to_game()?;
            let warnings = game.warnings().to_vec();
            let (number, sides) = (record.location().game, players.sides(record.tags()));
            let game = match Review::from_evals(&game) {
                Some(review) => {
                    let game = ReviewedGame::new(game, review).expect("the review is of this game");
                    Ok(game.with_number(number).with_focus(sides))
                }
                None => Err(UnscoredGame::new(game, number, sides)),
            };
            Ok((game, warnings))
        })
    }
}
