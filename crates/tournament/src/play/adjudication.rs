//! Ends a game early, by the engines' scores or by its length.

use tabiya_pgn::shakmaty::{Color, KnownOutcome, Position};
use tabiya_uci_client::{History, WhiteScore};

use super::Ending;

/// When to end a game before the rules do. The default is never.
///
/// Both engines must agree, and a move without a score starts the count anew.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Adjudication {
    pub(super) resign: Option<Streak>,
    pub(super) draw: Option<Streak>,
    pub(super) draw_after: u32,
    pub(super) max_moves: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Streak {
    pub(super) centipawns: u32,
    pub(super) moves: u32,
}

impl Adjudication {
    /// No game is ended early.
    pub fn new() -> Self {
        Self::default()
    }

    /// A side loses when both engines have seen it `centipawns` or more behind, for `moves` moves
    /// each in a row.
    pub fn resign(self, centipawns: u32, moves: u32) -> Self {
        Self { resign: Some(Streak { centipawns, moves }), ..self }
    }

    /// A game is drawn when both engines have scored it within `centipawns` of zero, for `moves`
    /// moves each in a row, once the move with the number `after` has been played. A capture or
    /// a pawn move starts the count anew.
    pub fn draw(self, centipawns: u32, moves: u32, after: u32) -> Self {
        Self { draw: Some(Streak { centipawns, moves }), draw_after: after, ..self }
    }

    /// A game is drawn when each engine has made this many moves.
    pub fn max_moves(self, moves: u32) -> Self {
        Self { max_moves: Some(moves), ..self }
    }
}

impl Streak {
    fn plies(self) -> u64 {
        2 * u64::from(self.moves.max(1))
    }
}

/// Follows the scores of one game.
#[derive(Default)]
pub(super) struct Adjudicator {
    rules: Adjudication,
    plies: u64,
    level_plies: u64,
    leader: Option<Color>,
    leading_plies: u64,
}

impl Adjudicator {
    pub(super) fn new(rules: Adjudication) -> Self {
        Self { rules, ..Self::default() }
    }

    /// Takes the score that came with the last move of `game`.
    pub(super) fn see(
        &mut self,
        game: &History,
        score: Option<WhiteScore>,
    ) -> Option<(KnownOutcome, Ending)> {
        let Adjudication { resign, draw, draw_after, max_moves } = self.rules;
        let lead = score.map(|score| score.for_side(Color::White).centipawns());
        self.plies += 1;

        let is_large = |lead: &i32| resign.is_some_and(|it| lead.unsigned_abs() >= it.centipawns);
        let leader = lead.filter(is_large).filter(|&lead| lead != 0);
        let leader = leader.map(|lead| Color::from_white(lead > 0));
        self.leading_plies = if leader == self.leader { self.leading_plies + 1 } else { 1 };
        self.leader = leader;
        if let Some((winner, streak)) = leader.zip(resign)
            && self.leading_plies >= streak.plies()
        {
            return Some((KnownOutcome::Decisive { winner }, Ending::Adjudication));
        }

        let is_level =
            lead.zip(draw).is_some_and(|(lead, it)| lead.unsigned_abs() <= it.centipawns);
        if game.position().halfmoves() == 0 {
            self.level_plies = 0;
        }
        self.level_plies = if is_level { self.level_plies + 1 } else { 0 };
        let is_late = game.position().fullmoves().get() > draw_after;
        if is_late && draw.is_some_and(|streak| self.level_plies >= streak.plies()) {
            return Some((KnownOutcome::Draw, Ending::Adjudication));
        }
        let is_too_long = max_moves.is_some_and(|moves| self.plies >= 2 * u64::from(moves));
        is_too_long.then_some((KnownOutcome::Draw, Ending::MaxMoves))
    }
}
