use std::{num::NonZeroU32, str::FromStr};

use tabiya_pgn::{
    GamePosition, MoveToken, Ply,
    shakmaty::{Bitboard, Board, Color, EnPassantMode, Position, Rank, Setup, fen::Fen},
};

use crate::FilterError;

/// How many fields a FEN has up to and with each of these.
const WITH_TURN: usize = 2;
const WITH_CASTLING: usize = 3;
const WITH_EN_PASSANT: usize = 4;

/// A position to look for, by whatever order of moves it is reached.
///
/// It parses from a FEN, of which only the fields given count, and never the clocks.
///
/// ```
/// use tabiya_select::PositionPattern;
///
/// let bare_kings: PositionPattern = "8/8/4k3/8/8/4K3/8/8".parse()?;
/// # Ok::<(), tabiya_select::FilterError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PositionPattern {
    setup: Setup,
    fields: usize,
    home_pawns: Bitboard,
    source: Source,
}

/// What a pattern was made from.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Source {
    Moves(String),
    /// A game of Chess960 keeps castling rights of this FEN that others drop.
    Fen {
        text: String,
        chess960_rights: Option<Bitboard>,
    },
    Position,
}

impl PositionPattern {
    /// The position after these moves from the start of chess.
    pub(crate) fn from_moves(moves: &str) -> Result<PositionPattern, FilterError> {
        let mut position = GamePosition::default();
        for token in MoveToken::parse_line(moves).map_err(FilterError::new)? {
            let mv = token.to_move(&position).map_err(|error| {
                let dots = position.turn().fold_wb(".", "...");
                FilterError::new(format!("{error}: {}{dots} {token}", position.fullmoves()))
            })?;
            position.advance_unchecked(mv);
        }
        Ok(PositionPattern { source: Source::Moves(moves.into()), ..(&position).into() })
    }

    /// The moves that it was given as, if it was.
    pub fn moves(&self) -> Option<&str> {
        match &self.source {
            Source::Moves(moves) => Some(moves),
            _ => None,
        }
    }

    /// A position that fits. If the FEN does not say who is to move, it is White, unless only Black
    /// can be.
    ///
    /// # Errors
    /// If no game could start from it.
    pub fn position(&self) -> Result<GamePosition, FilterError> {
        let fen = |turn| {
            let setup = Setup { turn, ..self.setup.clone() };
            Fen::try_from_setup(setup).unwrap_or_else(|lossy| lossy.ignore()).to_string()
        };
        let position = match &self.source {
            Source::Fen { text, .. } if self.fields >= WITH_TURN => {
                GamePosition::from_fen(text, "")
            }
            Source::Fen { .. } => GamePosition::from_fen(&fen(Color::White), "")
                .or_else(|_| GamePosition::from_fen(&fen(Color::Black), "")),
            _ => GamePosition::from_fen(&fen(self.setup.turn), ""),
        };
        position.map_err(FilterError::new)
    }

    /// Whether this is the position looked for.
    pub fn matches_position(&self, position: &GamePosition) -> bool {
        *position.board() == self.setup.board && self.fits(&position.to_setup(EnPassantMode::Legal))
    }

    /// Whether the position after this ply is the one looked for.
    #[inline]
    pub fn matches(&self, ply: &Ply<'_>) -> bool {
        self.occupied() == ply.occupied()
            && ply.board() == self.setup.board
            && self.fits(&Setup {
                turn: ply.turn(),
                castling_rights: ply.castling_rights(),
                ep_square: ply.legal_ep_square(),
                ..Setup::empty()
            })
    }

    /// Whether a game of chess whose men stand on these squares may still get there.
    #[inline]
    pub(crate) fn may_follow(&self, occupied: Bitboard) -> bool {
        occupied.is_superset(self.home_pawns) && occupied.count() >= self.occupied().count()
    }

    pub(crate) fn men(&self) -> usize {
        self.occupied().count()
    }

    pub(crate) fn home_pawns(&self) -> Bitboard {
        self.home_pawns
    }

    #[inline]
    fn occupied(&self) -> Bitboard {
        self.setup.board.occupied()
    }

    /// Compares all but the board.
    fn fits(&self, found: &Setup) -> bool {
        let PositionPattern { setup, fields, source, .. } = self;
        let has_rights = found.castling_rights == setup.castling_rights
            || matches!(source, Source::Fen { chess960_rights, .. } if *chess960_rights == Some(found.castling_rights));
        (*fields < WITH_TURN || found.turn == setup.turn)
            && (*fields < WITH_CASTLING || has_rights)
            && (*fields < WITH_EN_PASSANT || found.ep_square == setup.ep_square)
    }

    fn new(setup: Setup, fields: usize) -> PositionPattern {
        let setup = Setup { halfmoves: 0, fullmoves: NonZeroU32::MIN, ..setup };
        let home_pawns = home_pawns(&setup.board);
        let fields = fields.min(WITH_EN_PASSANT);
        PositionPattern { setup, fields, home_pawns, source: Source::Position }
    }
}

/// The pawns that have not moved. No pawn comes back to such a square.
pub(super) fn home_pawns(board: &Board) -> Bitboard {
    board.pawns() & (board.white() & Rank::Second | board.black() & Rank::Seventh)
}

impl From<&GamePosition> for PositionPattern {
    fn from(position: &GamePosition) -> PositionPattern {
        PositionPattern::new(position.to_setup(EnPassantMode::Legal), WITH_EN_PASSANT)
    }
}

impl FromStr for PositionPattern {
    type Err = FilterError;

    fn from_str(text: &str) -> Result<PositionPattern, FilterError> {
        let text = text.trim();
        let written = text.parse::<Fen>().map_err(FilterError::new)?.into_setup();
        let fields = text.split([' ', '_']).filter(|field| !field.is_empty()).count();
        // A game that starts from this FEN drops the rights that no king, rook or pawn can use.
        let as_read = |variant| {
            let position = GamePosition::from_fen(text, variant).ok()?;
            Some(position.to_setup(EnPassantMode::Legal))
        };
        let mut pattern = PositionPattern::new(as_read("").unwrap_or(written), fields);
        let chess960_rights = as_read("Chess960").map(|setup| setup.castling_rights);
        pattern.source = Source::Fen { text: text.to_owned(), chess960_rights };
        Ok(pattern)
    }
}
