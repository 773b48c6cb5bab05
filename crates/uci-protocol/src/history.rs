//! A position together with the moves that led to it.

use alloc::{
    string::{String, ToString},
    vec,
    vec::Vec,
};
use core::hash::{Hash, Hasher};

use shakmaty::{
    CastlingMode, Chess, Color, EnPassantMode, KnownOutcome, Move, Position, Role, Square,
    fen::Fen, zobrist::Zobrist64,
};

use crate::{GameOver, UciMove, UciPosition};

/// A legal position with the moves that led to it, so that repetitions can be seen.
///
/// The default is the standard start. The castling mode is that of the first position. Two
/// histories are equal if they have the same start, move counters, castling mode and moves.
///
/// ```
/// use tabiya_uci_protocol::{GameOver, History, UciPosition};
///
/// let mut game = History::default();
/// for m in "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8".split(' ') {
///     game.play_uci(m.parse()?)?;
/// }
/// assert_eq!(game.game_over(), Some(GameOver::Repetition));
/// assert_eq!(GameOver::Repetition.to_string(), "threefold repetition");
/// assert!(UciPosition::from(&game).to_string().starts_with("position startpos moves g1f3"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(into = "Stored", try_from = "Stored"))]
pub struct History {
    start: Chess,
    moves: Vec<Move>,
    position: Chess,
    /// Of each position since the last capture or pawn move, the present one included.
    hashes: Vec<Zobrist64>,
}

/// Why a [`History`] could not be made or extended.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HistoryError {
    /// A FEN is unreadable, or not a legal position.
    #[error("bad FEN {fen:?}: {reason}")]
    #[non_exhaustive]
    BadFen {
        /// The text that was given.
        fen: String,
        /// What is wrong with it.
        reason: String,
    },
    /// A move is not legal.
    #[error("illegal move {played} in {fen}")]
    #[non_exhaustive]
    IllegalMove {
        /// The move.
        played: UciMove,
        /// The position in which it was tried.
        fen: String,
    },
}

fn hash(position: &Chess) -> Zobrist64 {
    position.zobrist_hash(EnPassantMode::Legal)
}

fn fen(position: &Chess) -> String {
    Fen::from_position(position, EnPassantMode::Legal).to_string()
}

/// Two dozen queens can have more moves than shakmaty's list holds, so they are asked first.
fn can_move(position: &Chess) -> bool {
    let queen_reaches = |to| !position.san_candidates(Role::Queen, to).is_empty();
    position.us().count() > 16 && Square::ALL.into_iter().any(queen_reaches)
        || !position.legal_moves().is_empty()
}

fn read_fen(text: &str, mode: CastlingMode) -> Result<Chess, HistoryError> {
    crate::fen::read(text, mode).map_err(|reason| HistoryError::BadFen { fen: text.into(), reason })
}

impl History {
    /// Begins at `start`, with no moves.
    pub fn new(start: Chess) -> Self {
        Self { hashes: vec![hash(&start)], position: start.clone(), start, moves: Vec::new() }
    }

    /// Begins at a FEN, which is read as `tabiya-pgn` reads a `FEN` tag.
    ///
    /// Castling rights and an en passant square that cannot hold are dropped. It is Chess960 only if
    /// its rights need that, and either are written as files (`HAha`) or every man is still at
    /// home. To declare Chess960, take [`from_uci`](Self::from_uci).
    ///
    /// # Errors
    /// If the FEN is unreadable or not a legal position.
    pub fn from_fen(fen: &str) -> Result<Self, HistoryError> {
        read_fen(fen, CastlingMode::Standard).map(Self::new)
    }

    /// Plays out a `position` command. `mode` is what `UCI_Chess960` says, and the FEN is read as
    /// by [`from_fen`](Self::from_fen).
    ///
    /// # Errors
    /// If the FEN or one of the moves is not legal.
    pub fn from_uci(command: &UciPosition, mode: CastlingMode) -> Result<Self, HistoryError> {
        let start = match &command.fen {
            Some(fen) => read_fen(fen, mode)?,
            None if mode.is_standard() => Chess::default(),
            None => read_fen(&fen(&Chess::default()), mode)?,
        };
        let mut history = Self::new(start);
        command.moves.iter().try_for_each(|&m| history.play_uci(m))?;
        Ok(history)
    }

    /// The first position, or the one after the last null move.
    pub fn start(&self) -> &Chess {
        &self.start
    }

    /// The moves since [`start`](Self::start).
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The position after all moves.
    pub fn position(&self) -> &Chess {
        &self.position
    }

    /// The side to move.
    pub fn turn(&self) -> Color {
        self.position.turn()
    }

    /// Whether this is standard chess or Chess960.
    pub fn castling_mode(&self) -> CastlingMode {
        self.start.castles().mode()
    }

    /// Plays a move, or with `None` passes the turn, so it takes the moves of a PGN game as they
    /// come. Engines refuse the null move, so the history begins anew after one.
    ///
    /// # Errors
    /// If it is not legal, as passing in check is not. Nothing changes then.
    #[doc(alias = "play_null")]
    pub fn play(&mut self, m: impl Into<Option<Move>>) -> Result<(), HistoryError> {
        let Some(m) = m.into() else { return self.pass() };
        if !self.position.is_legal(m) {
            return Err(self.illegal(UciMove::from_move(m, self.castling_mode())));
        }
        self.push(m);
        Ok(())
    }

    /// Plays a move in UCI's spelling. `0000` passes the turn, as in [`play`](Self::play).
    ///
    /// # Errors
    /// If it is not legal. Nothing changes then.
    pub fn play_uci(&mut self, m: UciMove) -> Result<(), HistoryError> {
        if m.is_null() {
            return self.pass();
        }
        self.push(m.to_move(&self.position).map_err(|_| self.illegal(m))?);
        Ok(())
    }

    /// Takes the last move back and gives it, or `None` at the [`start`](Self::start). It replays
    /// the moves before it.
    #[doc(alias = "pop", alias = "undo")]
    pub fn take_back(&mut self) -> Option<Move> {
        let (&last, earlier) = self.moves.split_last()?;
        let mut before = Self::new(self.start.clone());
        earlier.iter().for_each(|&m| before.push(m));
        *self = before;
        Some(last)
    }

    fn pass(&mut self) -> Result<(), HistoryError> {
        let mut setup = self.position.to_setup(EnPassantMode::Legal);
        setup.halfmoves = setup.halfmoves.saturating_add(1);
        setup.fullmoves = setup.fullmoves.saturating_add(setup.turn.is_black().into());
        setup.swap_turn();
        let passed = crate::fen::mend(setup, self.castling_mode());
        *self = Self::new(passed.map_err(|_| self.illegal(UciMove::NULL))?);
        Ok(())
    }

    /// Why the game is over, if it is. A draw that a player could claim counts as made.
    pub fn game_over(&self) -> Option<GameOver> {
        let position = &self.position;
        let now = self.hashes.last();
        if !can_move(position) {
            Some(if position.is_check() { GameOver::Checkmate } else { GameOver::Stalemate })
        } else if position.is_insufficient_material() {
            Some(GameOver::InsufficientMaterial)
        } else if self.hashes.iter().filter(|&earlier| Some(earlier) == now).count() >= 3 {
            Some(GameOver::Repetition)
        } else {
            (position.halfmoves() >= 100).then_some(GameOver::FiftyMoves)
        }
    }

    /// Who has won, if the game is over by [`game_over`](Self::game_over).
    pub fn outcome(&self) -> Option<KnownOutcome> {
        self.game_over().map(|why| match why {
            GameOver::Checkmate => KnownOutcome::Decisive { winner: !self.turn() },
            _ => KnownOutcome::Draw,
        })
    }

    fn push(&mut self, m: Move) {
        if m.is_zeroing() {
            self.hashes.clear();
        }
        self.position.play_unchecked(m);
        self.moves.push(m);
        self.hashes.push(hash(&self.position));
    }

    fn illegal(&self, played: UciMove) -> HistoryError {
        HistoryError::IllegalMove { played, fen: fen(&self.position) }
    }

    /// A `Chess` alone compares equal whatever its counters and castling mode.
    fn identity(&self) -> impl Eq + Hash {
        let start = &self.start;
        (start, start.halfmoves(), start.fullmoves(), self.castling_mode(), &self.moves)
    }
}

impl PartialEq for History {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for History {}

impl Hash for History {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

impl Default for History {
    fn default() -> Self {
        Self::new(Chess::default())
    }
}

impl From<Chess> for History {
    fn from(start: Chess) -> Self {
        Self::new(start)
    }
}

impl From<&Chess> for History {
    fn from(start: &Chess) -> Self {
        Self::new(start.clone())
    }
}

impl From<&History> for History {
    fn from(history: &History) -> Self {
        history.clone()
    }
}

impl From<&History> for UciPosition {
    fn from(history: &History) -> Self {
        let (start, mode) = (&history.start, history.castling_mode());
        // Positions compare equal whatever their move counters.
        let usual = *start == Chess::default() && start.halfmoves() == 0;
        Self {
            fen: (!usual || start.fullmoves().get() != 1).then(|| fen(start)),
            moves: history.moves.iter().map(|&m| UciMove::from_move(m, mode)).collect(),
        }
    }
}

#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(rename = "History")]
struct Stored {
    fen: Option<String>,
    moves: Vec<UciMove>,
    chess960: bool,
}

#[cfg(feature = "serde")]
impl From<History> for Stored {
    fn from(history: History) -> Self {
        let UciPosition { fen, moves } = (&history).into();
        Self { fen, moves, chess960: history.castling_mode().is_chess960() }
    }
}

#[cfg(feature = "serde")]
impl TryFrom<Stored> for History {
    type Error = HistoryError;

    fn try_from(Stored { fen, moves, chess960 }: Stored) -> Result<Self, HistoryError> {
        Self::from_uci(&UciPosition { fen, moves }, CastlingMode::from_chess960(chess960))
    }
}
