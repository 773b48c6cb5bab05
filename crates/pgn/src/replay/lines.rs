//! Follows a record's main line and variations, and hands each move to a sink.

use std::sync::LazyLock;

use fearless_simd::{Level, dispatch};
use shakmaty::{Chess, Move, Outcome};

use super::{
    board::Board,
    forks::Forks,
    numbers,
    rules::{After, Place, Rules},
    start::{is_rules_tag, unusual_start},
};
use crate::{
    Error, GamePosition, MoveToken, Record, Warning, WarningKind,
    error::Fault,
    token::{Item, Raw},
    warning::Repairs,
};

/// A legal move, as a sink gets it.
#[derive(Clone, Copy)]
pub(crate) struct Turn<'a> {
    /// `None` is a null move.
    pub(crate) mv: Option<Move>,
    pub(super) token: MoveToken,
    pub(super) after: After<'a>,
    pub(super) is_main_line: bool,
    /// The tokens after the move.
    pub(super) rest: &'a [Raw],
}

impl Turn<'_> {
    /// The move in the standard's spelling, for a sink that [wants it](Sink::WANTS_SAN).
    #[inline(always)]
    pub(crate) fn san(&self) -> MoveToken {
        self.respelled(|| false)
    }

    /// The same, for a sink to which a game with a bad move is nothing. There a check that another
    /// move follows is no mate.
    #[inline(always)]
    pub(crate) fn san_in_good_game(&self) -> MoveToken {
        let next = || self.rest.iter().find(|raw| raw.code < Raw::COMMENT);
        self.respelled(|| next().is_some_and(|raw| raw.is_move()))
    }

    #[inline(always)]
    fn respelled(&self, is_answered: impl FnOnce() -> bool) -> MoveToken {
        match self.after {
            After::Chess(board) => board.respell(self.token, &self.mv, is_answered),
            After::Variant(_) => self.token,
        }
    }
}

/// Receives a game as it is checked.
pub(crate) trait Sink {
    /// Whether it may ask for [`Turn::san`].
    const WANTS_SAN: bool = false;

    /// The start position, as if a null move had led to it.
    #[inline(always)]
    fn start(&mut self, _: Turn<'_>) {}

    fn play(&mut self, turn: Turn<'_>);

    /// A token that is no move.
    #[inline(always)]
    fn other(&mut self, _: Item) {}

    /// Whether it wants no more, so that the rest of the game goes unchecked.
    #[inline(always)]
    fn is_done(&self) -> bool {
        false
    }
}

/// The start position unless it is the usual one, and the warnings.
type Checked = (Option<GamePosition>, Vec<Warning>);

/// The usual start position, and the instructions that this processor has.
static USUAL: LazyLock<(Board, Level)> =
    LazyLock::new(|| (Board::new(&Chess::new()), Level::new()));

/// Gives the sink the first moves of a skimmed record, up to one that is in any way unusual.
#[inline]
pub(super) fn play_first_moves(record: &Record, sink: &mut impl Sink) {
    let repairs = &mut Repairs::default();
    if record.tags().iter().any(|(name, _)| is_rules_tag(name)) {
        return;
    }
    let mut board = USUAL.0.clone();
    let (is_main_line, rest) = (true, &[]);
    sink.start(Turn {
        mv: None,
        token: MoveToken::NULL,
        after: board.as_after(),
        is_main_line,
        rest,
    });
    let mut moves = record.first_moves();
    while !sink.is_done()
        && let Some((token, at)) = moves.next()
        && let Some(mv) = board
            .play_quickly(token, Place { record, at, repairs })
            .or_else(|| board.play_unusual(token))
    {
        sink.play(Turn { mv: Some(mv), token, after: board.as_after(), is_main_line, rest });
    }
}

/// Checks a whole game.
#[inline]
pub(crate) fn check(record: &Record, sink: &mut impl Sink) -> Result<Checked, Error> {
    let mut repairs = Repairs::default();
    record.own_verdict()?;
    let fail = |fault: Box<Fault>| Error::in_record(&fault, record);
    let start = unusual_start(record.tags(), record.terminator, &mut repairs).map_err(fail)?;
    run(record, start.as_ref(), &mut repairs, sink).map_err(fail)?;
    record.verdict(&repairs)?;
    Ok((start, repairs.locate(record)))
}

/// Gives the sink whatever is legal in a bad record. `None` if it has no start position.
pub(crate) fn salvage(record: &Record, sink: &mut impl Sink) -> Option<Checked> {
    let mut repairs = Repairs::default();
    let start = unusual_start(record.tags(), record.terminator, &mut repairs).ok()?;
    _ = run(record, start.as_ref(), &mut repairs, sink);
    Some((start, repairs.locate(record)))
}

/// Gives the sink every line up to its first bad move, and then fails with the first of those.
fn run(
    record: &Record,
    start: Option<&GamePosition>,
    repairs: &mut Repairs,
    sink: &mut impl Sink,
) -> Result<(), Box<Fault>> {
    let (usual, level) = &*USUAL;
    let board = match start.map(|start| (start, start.as_chess())) {
        None => usual.clone(),
        Some((_, Some(chess))) => Board::new(chess),
        Some((variant, None)) => return run_on(variant.clone(), record, repairs, sink),
    };
    // Only for the bit instructions that come with the wider vectors.
    dispatch!(*level, _ => run_on(board, record, repairs, sink))
}

/// Plays the tokens in their order, with `forks` to step into and out of variations.
///
/// A bad move ends only its own line: after one in a variation, the outer line goes on.
///
/// Move numbers are only counted here. If as many are right as the scanner has seen, all are right;
/// else they are gone through one by one.
#[inline(always)]
fn run_on<P: Rules, S: Sink>(
    mut position: P,
    record: &Record,
    repairs: &mut Repairs,
    sink: &mut S,
) -> Result<(), Box<Fault>> {
    /// Set in the count of right numbers, it makes that equal no count of the scanner's.
    const UNSURE: u32 = 1 << 31;
    let text = record.text.as_bytes();
    let mut tokens = record.tokens.iter();
    let mut forks = Forks::new(record, &position);
    let mut fault = None;
    let first_ply = 2 * u64::from(position.move_number()) + u64::from(position.is_black_to_move());
    let mut right_numbers = 0;

    let (after, rest) = (position.as_after(), tokens.as_slice());
    sink.start(Turn { mv: None, token: MoveToken::NULL, after, is_main_line: true, rest });
    while let Some(raw) = tokens.next() {
        if sink.is_done() {
            return fault.map_or(Ok(()), Err);
        }
        let (at, rest, item) = (raw.at as usize, tokens.as_slice(), raw.item());
        match item {
            Item::Move(token) => {
                right_numbers += u32::from(numbers::precedes(text, at, position.move_number()));
                forks.before_move(raw, &position);
                let written = Written { token, is_main_line: forks.is_on_main_line(), rest };
                let Err(error) = play(&mut position, written, Place { record, at, repairs }, sink)
                else {
                    continue;
                };
                fault.get_or_insert(error);
                let Some(len) = Raw::variation_len(rest).filter(|_| !written.is_main_line) else {
                    break;
                };
                tokens.nth(len);
                forks.leave(&mut position);
                forks.look_ahead(tokens.as_slice());
                sink.other(Item::Close);
                continue;
            }
            Item::Open => forks.enter(&mut position, rest),
            Item::Close => forks.leave(&mut position),
            // The digits of `$14` could pass for a right number, and so make up for a wrong one.
            Item::Nag(nag)
                if u32::from(nag.0) == position.move_number() && text.get(at) == Some(&b'$') =>
            {
                right_numbers |= UNSURE;
            }
            Item::Nag(_) | Item::Comment(_) => {}
        }
        sink.other(item);
    }
    if record.numbers != Some(right_numbers) {
        numbers::check(record, first_ply, repairs);
    }
    if let Some(fault) = fault {
        return Err(fault);
    }
    if let (Some(forced), true) = (position.forced_result(), forks.is_on_main_line()) {
        check_result(record, forced, repairs);
    }
    Ok(())
}

/// A move that has not been played yet.
#[derive(Clone, Copy)]
struct Written<'a> {
    token: MoveToken,
    is_main_line: bool,
    rest: &'a [Raw],
}

/// Each path hands the move to the sink itself. Joined, they would pass it through memory in pieces,
/// and reading those back as one stalls the processor.
#[inline(always)]
fn play<P: Rules, S: Sink>(
    position: &mut P,
    Written { token, is_main_line, rest }: Written<'_>,
    Place { record, at, repairs }: Place<'_>,
    sink: &mut S,
) -> Result<(), Box<Fault>> {
    if let Some(mv) = position.play_quickly(token, Place { record, at, repairs }) {
        sink.play(Turn { mv: Some(mv), token, after: position.as_after(), is_main_line, rest });
        return Ok(());
    }
    std::hint::cold_path();
    let (mv, token) = position.play(token, S::WANTS_SAN, Place { record, at, repairs })?;
    sink.play(Turn { mv, token, after: position.as_after(), is_main_line, rest });
    Ok(())
}

/// Warns if the game's result is not the one that its last position forces.
fn check_result(record: &Record, forced: Outcome, repairs: &mut Repairs) {
    if ![forced, Outcome::Unknown].contains(&record.result()) {
        let kind = match forced.winner() {
            Some(_) => WarningKind::ResultAgainstCheckmate,
            None => WarningKind::ResultAgainstStalemate,
        };
        let end = record.text().trim_end().len();
        repairs.add(kind, end..end);
    }
}
