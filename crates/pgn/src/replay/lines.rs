//! Follows a record's main line and variations, and hands each move to a sink.

use std::sync::LazyLock;

use fearless_simd::{Level, dispatch};
use shakmaty::{Chess, Move, Outcome};

use super::{
    board::Board,
    numbers,
    rules::{After, Place, Rules},
    unusual_start,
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
        self.after.san(self.token, self.mv)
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
}

/// The start position unless it is the usual one, and the warnings.
type Checked = (Option<GamePosition>, Vec<Warning>);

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
    static USUAL: LazyLock<(Board, Level)> =
        LazyLock::new(|| (Board::new(&Chess::new()), Level::new()));
    let (usual, level) = &*USUAL;
    let board = match start.map(|start| (start, start.as_chess())) {
        None => usual.clone(),
        Some((_, Some(chess))) => Board::new(chess),
        Some((variant, None)) => return run_on(variant.clone(), record, repairs, sink),
    };
    // Only for the bit instructions that come with the wider vectors.
    dispatch!(*level, _ => run_on(board, record, repairs, sink))
}

/// Where the next move is written that a variation replaces, or else a place that no token has.
#[inline(always)]
fn next_fork(record: &Record, tokens: &[Raw]) -> u32 {
    let open = record.has_variations.then(|| tokens.iter().position(|raw| raw.code == Raw::OPEN));
    let before_open = &tokens[..open.flatten().unwrap_or(0)];
    before_open.iter().rfind(|raw| raw.is_move()).map_or(u32::MAX, |raw| raw.at)
}

#[inline(always)]
fn run_on<P: Rules, S: Sink>(
    mut position: P,
    record: &Record,
    repairs: &mut Repairs,
    sink: &mut S,
) -> Result<(), Box<Fault>> {
    let text = record.text.as_bytes();
    let mut tokens = record.tokens.iter();
    // The position that a variation here would start from. It is kept only where one does.
    let mut before = position.clone();
    let mut fork = next_fork(record, tokens.as_slice());
    // `before` and `position` of each line that an open variation has interrupted.
    let mut outer: Vec<(P, P)> = Vec::new();
    let mut fault = None;
    let first_ply = 2 * u64::from(position.move_number()) + u64::from(position.is_black_to_move());
    let mut right_numbers = 0;

    let (after, rest) = (position.as_after(), tokens.as_slice());
    sink.start(Turn { mv: None, token: MoveToken::NULL, after, is_main_line: true, rest });
    while let Some(raw) = tokens.next() {
        let mut item = raw.item();
        match item {
            Item::Move(token) => {
                let at = raw.at as usize;
                right_numbers += u32::from(numbers::precedes(text, at, position.move_number()));
                if raw.at == fork {
                    before.clone_from(&position);
                }
                // Each path hands the move on itself. Joined, they would pass it through memory in
                // pieces, and reading those back as one stalls the processor.
                let (is_main_line, rest) = (outer.is_empty(), tokens.as_slice());
                if let Some(mv) = position.play_quickly(token, Place { record, at, repairs }) {
                    let after = position.as_after();
                    sink.play(Turn { mv: Some(mv), token, after, is_main_line, rest });
                    continue;
                }
                std::hint::cold_path();
                match position.play(token, S::WANTS_SAN, Place { record, at, repairs }) {
                    Ok((mv, token)) => {
                        let after = position.as_after();
                        sink.play(Turn { mv, token, after, is_main_line, rest });
                        continue;
                    }
                    Err(error) => fault = fault.or(Some(error)),
                }
                // The outer line is still good, so go on after this one's `)`.
                let Some(len) = Raw::variation_len(tokens.as_slice()) else { break };
                let Some(line) = outer.pop() else { break };
                tokens.nth(len);
                (before, position) = line;
                fork = next_fork(record, tokens.as_slice());
                item = Item::Close;
            }
            Item::Open => {
                outer.push((before.clone(), std::mem::replace(&mut position, before.clone())));
                fork = next_fork(record, tokens.as_slice());
            }
            Item::Close => (before, position) = outer.pop().unwrap_or((before, position)),
            // The digits of `$14` could pass for a right number, and so make up for a wrong one.
            Item::Nag(nag) if u32::from(nag.0) == position.move_number() => {
                right_numbers |= u32::from(text.get(raw.at as usize) == Some(&b'$')) << 31;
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
    if let (Some(forced), true) = (position.forced_result(), outer.is_empty()) {
        check_result(record, forced, repairs);
    }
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
