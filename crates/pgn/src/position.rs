//! A position under whichever rules a game has.

use std::num::NonZeroU32;

#[cfg(feature = "variant")]
use shakmaty::variant::VariantPosition;
use shakmaty::{
    Bitboard, Board, ByColor, ByRole, Castles, CastlingMode, CastlingSide, Chess, Color,
    EnPassantMode, Move, MoveList, Outcome, Position, PositionError, RemainingChecks, Role, Setup,
    Square,
    fen::Fen,
    san::{San, SanPlus, Suffix},
};

/// A position of chess, Chess960 or, with the feature `variant`, another Lichess variant.
///
/// It implements shakmaty's [`Position`], so it works with `Fen`, `San` and the rest.
/// [`as_chess`](GamePosition::as_chess) gives the plain type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct GamePosition(Rules);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Rules {
    Chess(Chess),
    #[cfg(feature = "variant")]
    Other(VariantPosition),
}

/// Evaluates `$body` with `$inner` bound to the position inside, whatever its type.
macro_rules! with_inner {
    ($rules:expr, $inner:ident => $body:expr) => {
        match $rules {
            Rules::Chess($inner) => $body,
            #[cfg(feature = "variant")]
            Rules::Other($inner) => $body,
        }
    };
}

/// Accepts positions that can be played from, though no game reaches them.
pub(crate) fn playable<P>(result: Result<P, PositionError<P>>) -> Option<P> {
    result
        .or_else(PositionError::ignore_too_much_material)
        .or_else(PositionError::ignore_impossible_check)
        .ok()
}

impl GamePosition {
    /// The position, if the rules are those of chess or Chess960.
    pub fn as_chess(&self) -> Option<&Chess> {
        match &self.0 {
            Rules::Chess(chess) => Some(chess),
            #[cfg(feature = "variant")]
            Rules::Other(_) => None,
        }
    }

    /// Its FEN, with an en passant square only if a pawn may take there.
    ///
    /// ```
    /// let game: tabiya_pgn::Game = "1. e4 *".parse()?;
    /// let (_, end) = game.positions().last().unwrap();
    /// assert_eq!(end.fen().to_string(), "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1");
    /// # Ok::<(), tabiya_pgn::Error>(())
    /// ```
    pub fn fen(&self) -> Fen {
        Fen::from_position(self, EnPassantMode::Legal)
    }

    /// A legal move of this position in SAN, with its check mark. `None` is the null move, `--`.
    pub fn san(&self, mv: impl Into<Option<Move>>) -> SanPlus {
        let Some(mv) = mv.into() else { return SanPlus { san: San::Null, suffix: None } };
        let mut after = self.clone();
        after.play_unchecked(mv);
        // Unlike shakmaty, list the moves only in check: that is faster, and the list can overflow.
        let suffix = match after.as_chess() {
            Some(chess) if !chess.is_check() => None,
            _ => Suffix::from_position(&after),
        };
        SanPlus { san: San::from_move(self, mv), suffix }
    }

    /// Plays a legal move, or with `None` passes the turn. Unlike
    /// [`play_unchecked`](Position::play_unchecked), it takes what [`Node::mv`](crate::Node::mv)
    /// and [`Replay::moves`](crate::Replay::moves) give.
    ///
    /// The move is not checked: an illegal one leaves a meaningless position, on which shakmaty
    /// may panic.
    #[inline]
    pub fn advance_unchecked(&mut self, mv: impl Into<Option<Move>>) {
        match mv.into() {
            Some(mv) => self.play_unchecked(mv),
            None => *self = self.passed().unwrap_or_else(|| self.clone()),
        }
    }

    /// The position after a null move, if the rules allow that position.
    pub(crate) fn passed(&self) -> Option<GamePosition> {
        let mut setup = self.to_setup(EnPassantMode::Legal);
        setup.halfmoves = setup.halfmoves.saturating_add(1);
        setup.fullmoves = setup.fullmoves.saturating_add(setup.turn.is_black().into());
        setup.swap_turn();
        self.with_setup(setup, self.castles().mode())
    }

    fn with_setup(&self, setup: Setup, mode: CastlingMode) -> Option<GamePosition> {
        match &self.0 {
            Rules::Chess(_) => playable(setup.position::<Chess>(mode)).map(Into::into),
            #[cfg(feature = "variant")]
            Rules::Other(other) => {
                playable(VariantPosition::from_setup(other.variant(), setup, mode)).map(Into::into)
            }
        }
    }

    /// The legal moves, even of a composed position that has more than shakmaty's list holds.
    pub fn all_legal_moves(&self) -> Vec<Move> {
        const FULL_ARMY: usize = 16;
        let Some(chess) = self.as_chess().filter(|chess| chess.us().count() > FULL_ARMY) else {
            return self.legal_moves().to_vec();
        };
        let targets = Role::ALL.into_iter().flat_map(|role| Square::ALL.map(|to| (role, to)));
        let castling = CastlingSide::ALL.into_iter().flat_map(|side| chess.castling_moves(side));
        targets.flat_map(|(role, to)| chess.san_candidates(role, to)).chain(castling).collect()
    }

    /// The value of the `Variant` tag that these rules need, such as `Chess960`. `None` for chess.
    pub fn variant(&self) -> Option<&'static str> {
        match &self.0 {
            Rules::Chess(chess) => chess.castles().mode().is_chess960().then_some("Chess960"),
            #[cfg(feature = "variant")]
            Rules::Other(other) => Some(match other {
                VariantPosition::Chess(_) => "Standard",
                VariantPosition::Atomic(_) => "Atomic",
                VariantPosition::Antichess(_) => "Antichess",
                VariantPosition::KingOfTheHill(_) => "King of the Hill",
                VariantPosition::ThreeCheck(_) => "Three-check",
                VariantPosition::Crazyhouse(_) => "Crazyhouse",
                VariantPosition::RacingKings(_) => "Racing Kings",
                VariantPosition::Horde(_) => "Horde",
            }),
        }
    }
}

/// The start position of chess.
impl Default for GamePosition {
    fn default() -> GamePosition {
        Chess::new().into()
    }
}

impl From<&Chess> for GamePosition {
    fn from(chess: &Chess) -> GamePosition {
        chess.clone().into()
    }
}

impl From<Chess> for GamePosition {
    fn from(chess: Chess) -> GamePosition {
        GamePosition(Rules::Chess(chess))
    }
}

#[cfg(feature = "variant")]
impl From<VariantPosition> for GamePosition {
    fn from(position: VariantPosition) -> GamePosition {
        match position {
            VariantPosition::Chess(chess) => chess.into(),
            other => GamePosition(Rules::Other(other)),
        }
    }
}

#[cfg(feature = "variant")]
impl From<GamePosition> for VariantPosition {
    fn from(position: GamePosition) -> VariantPosition {
        match position.0 {
            Rules::Chess(chess) => chess.into(),
            Rules::Other(other) => other,
        }
    }
}

macro_rules! forward {
    ($($name:ident($($arg:ident: $type:ty),*) -> $output:ty;)*) => {$(
        #[inline]
        fn $name(&self $(, $arg: $type)*) -> $output {
            with_inner!(&self.0, inner => inner.$name($($arg),*))
        }
    )*};
}

impl Position for GamePosition {
    forward! {
        board() -> &Board;
        promoted() -> Bitboard;
        pockets() -> Option<&ByColor<ByRole<u8>>>;
        turn() -> Color;
        castles() -> &Castles;
        maybe_ep_square() -> Option<Square>;
        remaining_checks() -> Option<&ByColor<RemainingChecks>>;
        halfmoves() -> u32;
        fullmoves() -> NonZeroU32;
        legal_moves() -> MoveList;
        san_candidates(role: Role, to: Square) -> MoveList;
        castling_moves(side: CastlingSide) -> MoveList;
        en_passant_moves() -> MoveList;
        capture_moves() -> MoveList;
        promotion_moves() -> MoveList;
        is_irreversible(mv: Move) -> bool;
        king_attackers(square: Square, attacker: Color, occupied: Bitboard) -> Bitboard;
        is_variant_end() -> bool;
        has_insufficient_material(color: Color) -> bool;
        variant_outcome() -> Outcome;
    }

    #[inline]
    fn play_unchecked(&mut self, mv: Move) {
        with_inner!(&mut self.0, inner => inner.play_unchecked(mv));
    }
}
