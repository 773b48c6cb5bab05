//! Checks a record's moves against the rules.

mod board;
mod numbers;
mod resolve;
mod start;

use fearless_simd::{Level, dispatch};
use shakmaty::{Move, Position};

use self::board::Board;
pub(crate) use self::{
    resolve::resolve,
    start::{is_rules_tag, start_of},
};
use crate::{
    Error, ErrorKind, GamePosition, MoveError, MoveToken, Record, Warning, WarningKind,
    error::{Fault, quote},
    token::{Item, Raw},
    warning::Repairs,
};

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
        Ok(Replay { start, moves, warnings })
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

/// Receives a game as it is checked.
pub(crate) trait Sink {
    /// Whether `san` has to be the standard spelling.
    const WANTS_SAN: bool = false;

    /// Whether what it got is kept when a move turns out to be bad.
    fn outlives_fault(&self) -> bool {
        false
    }

    /// A legal move, `depth` variations deep.
    fn play(&mut self, mv: Option<Move>, san: MoveToken, depth: usize);

    /// A token that is no move.
    #[inline(always)]
    fn other(&mut self, _: Item) {}
}

impl Sink for Vec<Option<Move>> {
    #[inline(always)]
    fn play(&mut self, mv: Option<Move>, _: MoveToken, depth: usize) {
        if depth == 0 {
            self.push(mv);
        }
    }
}

/// Gives the start position and the warnings of a good game.
#[inline]
pub(crate) fn check(
    record: &Record,
    sink: &mut impl Sink,
) -> Result<(GamePosition, Vec<Warning>), Error> {
    record.verdict(&record.repairs)?;
    let mut repairs = record.repairs.clone();
    let fail = |fault: Box<Fault>| Error::in_record(&fault, record);
    let start = start_of(record.tags(), record.terminator, &mut repairs).map_err(fail)?;
    run(record, &start, &mut repairs, sink).map_err(fail)?;
    record.verdict(&repairs)?;
    Ok((start, repairs.locate(record)))
}

/// Gives the sink every line up to its first bad move, and then fails with the first of those.
pub(crate) fn run(
    record: &Record,
    start: &GamePosition,
    repairs: &mut Repairs,
    sink: &mut impl Sink,
) -> Result<(), Box<Fault>> {
    match start.as_chess() {
        // Only for the bit instructions that come with the wider vectors.
        Some(chess) => {
            dispatch!(Level::new(), _ => run_on(Board::new(chess), record, repairs, sink))
        }
        None => run_on(start.clone(), record, repairs, sink),
    }
}

/// A position that plays moves as written.
trait Rules: Clone {
    /// Plays a move that needs no warning, or changes nothing and leaves it to shakmaty.
    fn play_regular(&mut self, _: MoveToken) -> Option<Move> {
        None
    }
    /// The same for castling, which is kept off the path of the other moves.
    fn play_castling(&mut self, _: MoveToken) -> Option<Move> {
        None
    }
    fn move_number(&self) -> u32;
    fn to_position(&self) -> GamePosition;
    fn set(&mut self, position: GamePosition);
}

impl Rules for GamePosition {
    fn move_number(&self) -> u32 {
        self.fullmoves().get()
    }

    fn to_position(&self) -> GamePosition {
        self.clone()
    }

    fn set(&mut self, position: GamePosition) {
        *self = position;
    }
}

#[inline(always)]
fn run_on<P: Rules, S: Sink>(
    mut position: P,
    record: &Record,
    repairs: &mut Repairs,
    sink: &mut S,
) -> Result<(), Box<Fault>> {
    // The position before the last move, from which a variation starts.
    let mut before = position.clone();
    let mut outer = Vec::new();
    let (mut fault, mut misnumbered) = (None, false);
    let (mut tokens, text) = (record.tokens.iter(), record.text.as_bytes());
    while let Some(raw) = tokens.next() {
        let mut item = raw.item();
        match item {
            Item::Move(token) => {
                if !numbers::looks_right(text, raw.at as usize, position.move_number())
                    && !misnumbered
                {
                    misnumbered =
                        numbers::check(record, raw.at as usize, position.move_number(), repairs);
                }
                if record.has_variations {
                    before.clone_from(&position);
                }
                // Only a legal reply shows that a check was no mate.
                let rest = if sink.outlives_fault() { &[] } else { tokens.as_slice() };
                if (!S::WANTS_SAN || is_standard(token, rest))
                    && let Some(mv) = position.play_regular(token)
                {
                    sink.play(Some(mv), token, outer.len());
                    continue;
                }
                match play_any::<S>(&mut position, token, record, raw.at, repairs) {
                    Ok((mv, san)) => {
                        sink.play(mv, san, outer.len());
                        continue;
                    }
                    Err(error) => fault = fault.or(Some(error)),
                }
                // The outer line is still good, so go on after this one's `)`.
                let mut depth = 1;
                let close = tokens.find(|raw| {
                    depth += i32::from(matches!(raw.item(), Item::Open));
                    depth -= i32::from(matches!(raw.item(), Item::Close));
                    depth == 0
                });
                let Some(line) = close.and_then(|_| outer.pop()) else { break };
                ((before, position), item) = (line, Item::Close);
            }
            Item::Open => {
                outer.push((before.clone(), std::mem::replace(&mut position, before.clone())))
            }
            Item::Close => (before, position) = outer.pop().unwrap_or((before, position)),
            Item::Nag(_) | Item::Comment(_) => {}
        }
        sink.other(item);
    }
    fault.map_or(Ok(()), Err)
}

/// Whether a move that needs no warning is sure to be spelled as the standard has it. Its origin
/// could be needless, and a `+` that ends a line could be a mate.
#[inline(always)]
fn is_standard(token: MoveToken, rest: &[Raw]) -> bool {
    let mut next = rest
        .iter()
        .map(|raw| raw.item())
        .filter(|item| !matches!(item, Item::Comment(_) | Item::Nag(_)));
    !token.names_origin() && (!token.says_check() || matches!(next.next(), Some(Item::Move(_))))
}

/// Plays any move by shakmaty's rules, and checks its marks.
#[inline(never)]
fn play_any<S: Sink>(
    rules: &mut impl Rules,
    token: MoveToken,
    record: &Record,
    at: u32,
    repairs: &mut Repairs,
) -> Result<(Option<Move>, MoveToken), Box<Fault>> {
    if let Some(mv) = rules.play_castling(token) {
        return Ok((Some(mv), token));
    }
    let mut position = rules.to_position();
    let mv = match position.find(token) {
        Ok(mv) => mv,
        Err(error) => {
            let (number, dots) = (position.fullmoves(), position.turn().fold_wb(".", "..."));
            let span = record.word(at);
            let detail = quote(&format!("{number}{dots} {}", &record.text[span.clone()]));
            let kind = ErrorKind::Move(error);
            return Err(Box::new(Fault { kind, span, detail, position: Some(position) }));
        }
    };
    let san = if S::WANTS_SAN { position.san(mv).into() } else { token };
    position.advance_unchecked(mv);
    // Squares alone, as in `g1f3`, have been reported as such and never carry marks.
    let is_san = token.role().is_some() || token.target().is_none();
    if is_san && mv.is_some_and(Move::is_capture) != token.is_capture() {
        repairs.add(WarningKind::CaptureMark, record.word(at));
    }
    if is_san && !resolve::is_marked_right(token, &position) {
        repairs.add(WarningKind::CheckMark, record.word(at));
    }
    rules.set(position);
    Ok((mv, san))
}

impl GamePosition {
    /// Like [`MoveToken::to_move`], and sure that a null move leaves a position of these rules.
    pub(crate) fn find(&self, token: MoveToken) -> Result<Option<Move>, MoveError> {
        match resolve(token, self)? {
            None if self.passed().is_none() => Err(MoveError::Illegal),
            mv => Ok(mv),
        }
    }
}
