//! A line of moves with the position after each.

use shakmaty::{Board, Chess, Color, Move, Position, Square};

use crate::{Gain, Man, Tactic, exchange::balance, find, gain};

/// Moves in which one side, the solver, carries out a tactic.
///
/// The line ends before its first illegal move, if it has one.
#[derive(Clone, Debug)]
pub struct Line<'a> {
    moves: &'a [Move],
    /// One more than the moves.
    positions: Vec<Chess>,
    /// The index of the solver's first move.
    first: usize,
}

impl<'a> Line<'a> {
    /// A line that begins with the solver's move.
    pub fn new(start: &Chess, moves: &'a [Move]) -> Line<'a> {
        let mut positions = Vec::with_capacity(moves.len() + 1);
        let mut position = start.clone();
        for &mv in moves {
            if !position.is_legal(mv) {
                break;
            }
            positions.push(position.clone());
            position.play_unchecked(mv);
        }
        let moves = &moves[..positions.len()];
        positions.push(position);
        Line { moves, positions, first: 0 }
    }

    /// A line that begins with the opponent's mistake. Knowing that move tells a free piece from a
    /// recapture.
    pub fn after_mistake(start: &Chess, moves: &'a [Move]) -> Line<'a> {
        Line { first: 1, ..Line::new(start, moves) }
    }

    /// Its themes in the order of [`Theme`](crate::Theme), each where it first occurs.
    ///
    /// Every move counts, so cut an engine's line at its [`gain`](Line::gain) first.
    pub fn themes(&self) -> Vec<Tactic> {
        find::all(self)
    }

    /// The mate or the material that the solver gets, if the line proves any.
    pub fn gain(&self) -> Option<Gain> {
        gain::of(self)
    }

    pub(crate) fn solver(&self) -> Color {
        let starter = self.positions[0].turn();
        if self.first == 0 { starter } else { !starter }
    }

    pub(crate) fn step(&self, ply: usize) -> Option<Step<'_>> {
        self.moves.get(ply).map(|&mv| Step { line: self, ply, mv })
    }

    /// The moves of both sides.
    pub(crate) fn steps(&self) -> impl DoubleEndedIterator<Item = Step<'_>> {
        self.moves.iter().enumerate().map(|(ply, &mv)| Step { line: self, ply, mv })
    }

    /// The solver's moves.
    pub(crate) fn solution(&self) -> impl DoubleEndedIterator<Item = Step<'_>> {
        let solver = self.solver();
        self.steps().filter(move |step| step.before().turn() == solver)
    }

    /// The solver's material less the opponent's, in pawns.
    pub(crate) fn lead(&self, position: &Chess) -> i32 {
        balance(position.board(), self.solver())
    }

    pub(crate) fn start(&self) -> &Chess {
        &self.positions[0]
    }
}

/// One move of a [`Line`].
#[derive(Clone, Copy)]
pub(crate) struct Step<'a> {
    pub(crate) line: &'a Line<'a>,
    pub(crate) ply: usize,
    pub(crate) mv: Move,
}

impl<'a> Step<'a> {
    pub(crate) fn before(self) -> &'a Chess {
        &self.line.positions[self.ply]
    }

    pub(crate) fn after(self) -> &'a Chess {
        &self.line.positions[self.ply + 1]
    }

    pub(crate) fn board_before(self) -> &'a Board {
        self.before().board()
    }

    pub(crate) fn board_after(self) -> &'a Board {
        self.after().board()
    }

    /// Whether it is the solver's first move.
    pub(crate) fn is_first(self) -> bool {
        self.ply == self.line.first
    }

    /// The solver's lead in material after it.
    pub(crate) fn lead(self) -> i32 {
        self.line.lead(self.after())
    }

    pub(crate) fn previous(self) -> Option<Step<'a>> {
        self.line.step(self.ply.checked_sub(1)?)
    }

    pub(crate) fn next(self) -> Option<Step<'a>> {
        self.line.step(self.ply + 1)
    }

    /// The opponent's answer, and the move that follows it.
    pub(crate) fn sequel(self) -> Option<(Step<'a>, Step<'a>)> {
        self.next().zip(self.line.step(self.ply + 2))
    }

    /// The square that the man leaves.
    pub(crate) fn from(self) -> Square {
        // Only a drop has none, and that is not legal in chess.
        self.mv.from().unwrap_or(self.mv.to())
    }

    /// The square that the man arrives on. In castling it is the king's.
    pub(crate) fn to(self) -> Square {
        let color = self.before().turn();
        self.mv.castling_side().map_or(self.mv.to(), |side| side.king_to(color))
    }

    /// The man that moves, before it does.
    pub(crate) fn leaving(self) -> Man {
        Man { piece: self.mv.role().of(self.before().turn()), square: self.from() }
    }

    /// The man that moved, where it arrived and as what.
    pub(crate) fn arrived(self) -> Man {
        let role = self.mv.promotion().unwrap_or(self.mv.role());
        Man { piece: role.of(self.before().turn()), square: self.to() }
    }

    /// The man that the move takes.
    pub(crate) fn taken(self) -> Option<Man> {
        let square = match self.mv {
            Move::EnPassant { from, to } => Square::from_coords(to.file(), from.rank()),
            _ => self.mv.to(),
        };
        self.mv.capture().map(|role| Man { piece: role.of(!self.before().turn()), square })
    }

    /// Whether it takes the man that has just moved.
    pub(crate) fn takes_last_mover(self) -> bool {
        self.mv.is_capture() && self.previous().is_some_and(|last| last.to() == self.to())
    }

    /// The other side's king.
    pub(crate) fn enemy_king(self) -> Option<Man> {
        let board = self.board_before();
        Man::at(board, board.king_of(!self.before().turn())?)
    }
}
