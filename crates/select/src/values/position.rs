use std::{num::NonZeroU32, str::FromStr};

use tabiya_pgn::{
    GamePosition, MoveToken, Ply,
    shakmaty::{
        Bitboard, CastlingMode, Chess, EnPassantMode, Position, PositionError, Setup, fen::Fen,
    },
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
        Ok(PositionPattern::from(&position))
    }

    /// Whether the position after this ply is the one looked for.
    #[inline]
    pub fn matches(&self, ply: &Ply<'_>) -> bool {
        self.occupied() == ply.occupied() && self.fits(ply)
    }

    #[inline]
    pub(crate) fn occupied(&self) -> Bitboard {
        self.setup.board.occupied()
    }

    fn fits(&self, ply: &Ply<'_>) -> bool {
        let PositionPattern { setup, fields } = self;
        ply.board() == setup.board
            && (*fields < WITH_TURN || ply.turn() == setup.turn)
            && (*fields < WITH_CASTLING || ply.castling_rights() == setup.castling_rights)
            && (*fields < WITH_EN_PASSANT || ply.legal_ep_square() == setup.ep_square)
    }

    fn new(setup: Setup, fields: usize) -> PositionPattern {
        let setup = Setup { halfmoves: 0, fullmoves: NonZeroU32::MIN, ..setup };
        PositionPattern { setup, fields: fields.min(WITH_EN_PASSANT) }
    }
}

fn to_chess(setup: &Setup) -> Option<Chess> {
    let chess = setup.clone().position(CastlingMode::detect(setup));
    chess.or_else(PositionError::ignore_too_much_material).ok()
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
        let mut setup = text.parse::<Fen>().map_err(FilterError::new)?.into_setup();
        // Many FENs name an en passant square that no pawn can use.
        if let Some(chess) = to_chess(&setup) {
            setup.ep_square = chess.legal_ep_square();
        }
        let fields = text.split([' ', '_']).filter(|field| !field.is_empty()).count();
        Ok(PositionPattern::new(setup, fields))
    }
}
