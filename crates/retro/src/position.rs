//! The position type, and the ways into and out of it.

use std::{fmt, str::FromStr};

use shakmaty::{
    Bitboard, Board, ByColor, CastlingMode, Chess, Color, EnPassantMode, FromSetup, Position,
    PositionError, Setup, Square,
    fen::{Fen, ParseFenError},
};

use crate::{Stock, special::can_capture_en_passant};

/// Which positions count as legal, now and before an unmove.
#[derive(Clone, Copy, Debug, Default, Eq, Hash, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Rules {
    /// Those that shakmaty's `Chess::from_setup` accepts.
    #[default]
    Exact,
    /// Also those with an impossible check or too much material, which tablebases index.
    Lenient,
}

impl Rules {
    pub(crate) fn check(self, setup: Setup) -> Result<Chess, Box<PositionError<Chess>>> {
        let position = Chess::from_setup(setup, CastlingMode::Standard);
        match self {
            Rules::Exact => position,
            Rules::Lenient => position
                .or_else(PositionError::ignore_impossible_check)
                .or_else(PositionError::ignore_too_much_material),
        }
        .map_err(Box::new)
    }
}

/// What is known about the right to capture en passant.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub enum EnPassant {
    /// No such capture is legal, so the last move was no double push that allows one.
    Impossible,
    /// A capture on this square is legal, so the last move was the double push across it.
    Possible(Square),
    /// A capture may have been on offer and declined, so any last move will do.
    Unknown,
}

/// A position that is played backwards.
///
/// It holds the board, the side to move, the castling rights and what is known about en passant,
/// but no clocks. The side that is *not* to move made the last move, and is the one that retracts.
///
/// `FromStr` reads a FEN under [`Rules::Exact`], and `Display` writes one that ends in `0 1`.
/// Neither a FEN nor a `Chess` can say [`EnPassant::Unknown`], so to go back several moves, keep
/// this type between the steps. Its serde form loses nothing.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub struct RetroPosition {
    pub(crate) board: Board,
    pub(crate) turn: Color,
    pub(crate) castling_rights: Bitboard,
    pub(crate) en_passant: EnPassant,
    pub(crate) rules: Rules,
    pub(crate) stocks: Option<ByColor<Stock>>,
}

/// Why there is no [`RetroPosition`] for an input.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RetroPositionError {
    /// The text is not a FEN.
    #[error(transparent)]
    Fen(#[from] ParseFenError),
    /// The position breaks the chosen [`Rules`].
    #[error(transparent)]
    Illegal(Box<PositionError<Chess>>),
    /// A castling right belongs to a king or rook off its standard square.
    #[error("the castling rights are those of Chess960, whose castling retro-UCI cannot write")]
    Chess960,
}

impl RetroPosition {
    /// Reads a FEN. The fields after the board may be left out.
    ///
    /// # Errors
    ///
    /// If the text is no FEN, and as [`RetroPosition::from_setup`].
    pub fn from_fen(fen: &str, rules: Rules) -> Result<RetroPosition, RetroPositionError> {
        RetroPosition::from_setup(fen.trim().parse::<Fen>()?.into_setup(), rules)
    }

    /// Takes over a position of forward play.
    ///
    /// # Errors
    ///
    /// As [`RetroPosition::from_setup`]. A position from a standard game never fails.
    pub fn from_chess(position: &Chess, rules: Rules) -> Result<RetroPosition, RetroPositionError> {
        RetroPosition::from_setup(position.to_setup(EnPassantMode::Legal), rules)
    }

    /// Checks a setup. An en passant square on which no pawn can capture is ignored.
    ///
    /// # Errors
    ///
    /// If the position breaks `rules`, or has castling rights that only Chess960 allows.
    pub fn from_setup(mut setup: Setup, rules: Rules) -> Result<RetroPosition, RetroPositionError> {
        if setup.castling_rights.any() && CastlingMode::detect(&setup).is_chess960() {
            return Err(RetroPositionError::Chess960);
        }
        setup.ep_square.take_if(|&mut ep| !can_capture_en_passant(&setup.board, setup.turn, ep));
        let position = RetroPosition {
            board: setup.board.clone(),
            turn: setup.turn,
            castling_rights: setup.castling_rights,
            en_passant: setup.ep_square.map_or(EnPassant::Impossible, EnPassant::Possible),
            rules,
            stocks: None,
        };
        rules.check(setup).map_err(RetroPositionError::Illegal)?;
        Ok(position)
    }

    /// Limits what may come back from here on. Each retraction uses up what it brings back.
    ///
    /// ```
    /// use tabiya_retro::{RetroPosition, Stock, shakmaty::{ByColor, Role}};
    ///
    /// // Only one black rook may come back.
    /// let black = Stock { rooks: 1, ..Stock::default() };
    /// let position: RetroPosition = "7k/8/8/8/8/8/8/K7 b".parse()?;
    /// let position = position.with_stocks(ByColor { white: Stock::default(), black });
    /// let victims: Vec<_> = position.legal_unmoves().iter().filter_map(|m| m.uncapture()).collect();
    /// assert_eq!(victims, [Role::Rook; 3]);
    /// # Ok::<(), tabiya_retro::RetroPositionError>(())
    /// ```
    #[must_use]
    pub fn with_stocks(self, stocks: ByColor<Stock>) -> RetroPosition {
        RetroPosition { stocks: Some(stocks), ..self }
    }

    /// Forgets whether en passant is possible, as for the diagram of a retro problem.
    #[must_use]
    pub fn with_unknown_en_passant(self) -> RetroPosition {
        RetroPosition { en_passant: EnPassant::Unknown, ..self }
    }

    /// The pieces.
    pub const fn board(&self) -> &Board {
        &self.board
    }

    /// The side to move, as in a FEN. The other side retracts.
    pub const fn turn(&self) -> Color {
        self.turn
    }

    /// The squares of the rooks that are known to hold a castling right.
    pub const fn castling_rights(&self) -> Bitboard {
        self.castling_rights
    }

    /// What is known about en passant.
    pub const fn en_passant(&self) -> EnPassant {
        self.en_passant
    }

    /// The rules that it was made with.
    pub const fn rules(&self) -> Rules {
        self.rules
    }

    /// What is left of the stocks, if any were set.
    pub const fn stocks(&self) -> Option<ByColor<Stock>> {
        self.stocks
    }

    /// The position for forward play, with fresh clocks. Unknown en passant becomes none.
    ///
    /// # Panics
    ///
    /// It may, after [`RetroPosition::retract_unchecked`] was given an illegal unmove.
    pub fn to_chess(&self) -> Chess {
        Rules::Lenient.check(self.to_setup()).expect("legal unmoves lead to legal positions")
    }

    pub(crate) fn to_setup(&self) -> Setup {
        Setup {
            board: self.board.clone(),
            turn: self.turn,
            castling_rights: self.castling_rights,
            ep_square: match self.en_passant {
                EnPassant::Possible(square) => Some(square),
                EnPassant::Impossible | EnPassant::Unknown => None,
            },
            ..Setup::empty()
        }
    }
}

/// The start position, under [`Rules::Exact`].
impl Default for RetroPosition {
    fn default() -> RetroPosition {
        RetroPosition::from_setup(Setup::initial(), Rules::Exact).expect("the start is legal")
    }
}

impl FromStr for RetroPosition {
    type Err = RetroPositionError;

    fn from_str(fen: &str) -> Result<RetroPosition, RetroPositionError> {
        RetroPosition::from_fen(fen, Rules::Exact)
    }
}

impl fmt::Display for RetroPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Fen::try_from_setup(self.to_setup()).unwrap_or_else(|lossy| lossy.ignore()).fmt(f)
    }
}
