//! Plays one written move, on the fast board or by shakmaty, and checks its marks.

use shakmaty::{Move, Outcome, Position};

use super::{board::Board, numbers, resolve};
use crate::{
    ErrorKind, GamePosition, MoveError, MoveToken, Record, WarningKind,
    error::{Fault, quote},
    warning::Repairs,
};

/// The position that a move has led to.
#[derive(Clone, Copy)]
pub(crate) enum After<'a> {
    Chess(&'a Board),
    Variant(&'a GamePosition),
}

/// Where a move is written, and where its warnings go.
pub(super) struct Place<'a> {
    pub(super) record: &'a Record,
    pub(super) at: usize,
    pub(super) repairs: &'a mut Repairs,
}

impl Place<'_> {
    fn warn(&mut self, kind: WarningKind) {
        self.repairs.add(kind, self.record.word(self.at as u32));
    }
}

/// A legal move, and the spelling for [`Turn::san`](super::Turn::san). `None` is a null move.
pub(super) type Played = Result<(Option<Move>, MoveToken), Box<Fault>>;

/// A position that plays moves as written.
pub(super) trait Rules: Clone {
    /// Plays a move of the commonest kind, or changes nothing.
    fn play_quickly(&mut self, token: MoveToken, place: Place<'_>) -> Option<Move>;
    /// Plays any move.
    fn play(&mut self, token: MoveToken, wants_san: bool, place: Place<'_>) -> Played;
    fn move_number(&self) -> u32;
    fn is_black_to_move(&self) -> bool;
    fn as_after(&self) -> After<'_>;
    /// The result that a checkmate or stalemate here forces.
    fn forced_result(&self) -> Option<Outcome>;
}

impl Rules for Board {
    #[inline(always)]
    fn play_quickly(&mut self, token: MoveToken, place: Place<'_>) -> Option<Move> {
        let is_squares_only = token.is_squares_only();
        let mv = self.play_regular(if is_squares_only { self.complete(token) } else { token })?;
        if !is_squares_only && !token.has_just_check_mark(self.is_check()) {
            verify_check_mark(self, token, place);
        }
        Some(mv)
    }

    #[inline(always)]
    fn play(&mut self, token: MoveToken, _: bool, mut place: Place<'_>) -> Played {
        let Some(mv) = self.play_unusual(token) else {
            return play_by_shakmaty(self, token, place);
        };
        if !token.is_squares_only() {
            if mv.is_capture() != token.is_capture() {
                place.warn(WarningKind::CaptureMark);
            }
            if !token.has_just_check_mark(self.is_check()) {
                verify_check_mark(self, token, place);
            }
        }
        Ok((Some(mv), token))
    }

    #[inline(always)]
    fn move_number(&self) -> u32 {
        self.fullmoves()
    }

    #[inline(always)]
    fn is_black_to_move(&self) -> bool {
        self.turn().is_black()
    }

    #[inline(always)]
    fn as_after(&self) -> After<'_> {
        After::Chess(self)
    }

    fn forced_result(&self) -> Option<Outcome> {
        let winner = self.is_check().then(|| !self.turn());
        (!self.has_legal_move()).then(|| shakmaty::KnownOutcome::from_winner(winner).into())
    }
}

/// For a move with a `#`, or whose `+` is missing or false.
#[cold]
#[inline(never)]
fn verify_check_mark(after: &Board, token: MoveToken, mut place: Place<'_>) {
    if !(token.has_suffix() && after.is_checkmate()) {
        place.warn(WarningKind::CheckMark);
    }
}

#[cold]
#[inline(never)]
fn play_by_shakmaty(board: &mut Board, token: MoveToken, place: Place<'_>) -> Played {
    let mut position = GamePosition::from(board.to_chess());
    let played = Rules::play(&mut position, token, true, place)?;
    if let Some(chess) = position.as_chess() {
        *board = Board::new(chess);
    }
    Ok(played)
}

impl Rules for GamePosition {
    fn play_quickly(&mut self, _: MoveToken, _: Place<'_>) -> Option<Move> {
        None
    }

    #[inline(never)]
    fn play(&mut self, token: MoveToken, wants_san: bool, mut place: Place<'_>) -> Played {
        let mv = self.find(token).map_err(|error| refuse(self, error, &place))?;
        let san = if wants_san { self.san(mv).into() } else { token };
        self.advance_unchecked(mv);
        // Squares alone, as in `g1f3`, have been reported as such and never carry marks.
        if !token.is_squares_only() {
            if mv.is_some_and(Move::is_capture) != token.is_capture() {
                place.warn(WarningKind::CaptureMark);
            }
            if !resolve::is_marked_right(token, self) {
                place.warn(WarningKind::CheckMark);
            }
        }
        Ok((mv, san))
    }

    fn move_number(&self) -> u32 {
        self.fullmoves().get()
    }

    fn is_black_to_move(&self) -> bool {
        self.turn().is_black()
    }

    fn as_after(&self) -> After<'_> {
        After::Variant(self)
    }

    /// Variants score a side without moves in several ways, and sites differ on them.
    fn forced_result(&self) -> Option<Outcome> {
        None
    }
}

#[cold]
fn refuse(position: &GamePosition, error: MoveError, place: &Place<'_>) -> Box<Fault> {
    let (record, at) = (place.record, place.at as u32);
    let turn = position.turn();
    let span = record.word(at);
    let (number, dots) = (position.fullmoves(), turn.fold_wb(".", "..."));
    let mut detail = quote(&format!("{number}{dots} {}", &record.text[span.clone()]));
    if numbers::first_move_numbered_for(record, at) == Some(!turn) {
        let [mover, other] = [turn, !turn].map(|side| side.fold_wb("White", "Black"));
        let source = if record.tags().get("FEN").is_some() { "the FEN" } else { "with no FEN it" };
        detail +=
            &format!("; its number says that {other} moves, but {source} has {mover} to move");
    }
    Box::new(Fault { kind: ErrorKind::Move(error), span, detail, position: Some(position.clone()) })
}
