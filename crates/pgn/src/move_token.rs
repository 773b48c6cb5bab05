//! A move as written.

use std::{fmt, hint::select_unpredictable};

use shakmaty::{
    CastlingSide, File, Rank, Role, Square,
    san::{San, SanPlus, Suffix},
};

/// A move as written: SAN, or a looser form such as `g1f3`, `e2-e4`, `ed5` or `0-0`.
///
/// It is syntax only; [`to_move`](MoveToken::to_move) finds the legal move that it names.
///
/// ```
/// use tabiya_pgn::{MoveToken, shakmaty::{Chess, Role}};
///
/// let token: MoveToken = "g1-f3".parse()?;
/// assert_eq!(token.role(), None);
/// assert_eq!(token.to_move(&Chess::new())?.map(|m| m.role()), Some(Role::Knight));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct MoveToken(u32);

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// No legal move fits. Passing the turn in check is illegal too.
    #[error("illegal move")]
    Illegal,
    /// More than one legal move fits.
    #[error("ambiguous move")]
    Ambiguous,
    /// A pawn reaches the last rank, and no piece is named.
    #[error("the promotion names no piece")]
    MissingPromotion,
    /// The game writes its pieces in lower case, and both the b-pawn and a bishop fit.
    #[error("ambiguous move, since with pieces in lower case `b` may be the pawn or the bishop")]
    PawnOrBishop,
}

/// The fields of a move from one square to another.
#[derive(Clone, Copy)]
pub(crate) struct Parts {
    pub(crate) role: Option<Role>,
    pub(crate) file: Option<File>,
    pub(crate) rank: Option<Rank>,
    pub(crate) capture: bool,
    pub(crate) to: Square,
    pub(crate) promotion: Option<Role>,
}

// The lowest bit of each field, above the target square. An absent field is 0.
const FILE: u32 = 6;
const RANK: u32 = 10;
const ROLE: u32 = 14;
const CAPTURE: u32 = 17;
const SUFFIX: u32 = 18;
const PROMOTION: u32 = 20;
const SHAPE: u32 = 23;

// The shapes besides 0, which goes from square to square.
const SHORT: u32 = 1;
const LONG: u32 = 2;
const PASS: u32 = 3;
const DROP: u32 = 4;
/// A move of the b-pawn, unless its `b` is a bishop.
const PAWN_OR_BISHOP: u32 = 5;

impl MoveToken {
    pub(crate) const BITS: u32 = 26;
    pub(crate) const NULL: MoveToken = MoveToken(PASS << SHAPE);

    pub(crate) fn normal(parts: Parts) -> MoveToken {
        MoveToken(
            u32::from(parts.to)
                | parts.file.map_or(0, |file| u32::from(file) + 1) << FILE
                | parts.rank.map_or(0, |rank| u32::from(rank) + 1) << RANK
                | parts.role.map_or(0, u32::from) << ROLE
                | u32::from(parts.capture) << CAPTURE
                | parts.promotion.map_or(0, u32::from) << PROMOTION,
        )
    }

    pub(crate) fn castle(side: CastlingSide) -> MoveToken {
        MoveToken(if side.is_king_side() { SHORT } else { LONG } << SHAPE)
    }

    pub(crate) fn put(role: Role, to: Square) -> MoveToken {
        MoveToken(u32::from(to) | u32::from(role) << ROLE | DROP << SHAPE)
    }

    pub(crate) fn with_suffix(self, suffix: Option<Suffix>) -> MoveToken {
        let code = suffix.map_or(0, |suffix| if suffix == Suffix::Check { 1 } else { 2 });
        MoveToken(self.0 | code << SUFFIX)
    }

    #[inline(always)]
    pub(crate) fn from_bits(bits: u32) -> MoveToken {
        MoveToken(bits)
    }

    pub(crate) fn bits(self) -> u32 {
        self.0
    }

    #[inline(always)]
    fn field(self, lowest: u32, width: u32) -> usize {
        (self.0 >> lowest & ((1 << width) - 1)) as usize
    }

    /// The fields as table indices, for the fast replay: target, written origin and role.
    #[inline(always)]
    pub(crate) fn indices(self) -> [usize; 3] {
        [self.field(0, 6), self.field(FILE, 8), self.field(ROLE, 3)]
    }

    #[inline(always)]
    pub(crate) fn is_from_square_to_square(self) -> bool {
        self.0 >> SHAPE == 0
    }

    /// Whether it goes from square to square, with no promotion.
    #[inline(always)]
    pub(crate) fn is_plain(self) -> bool {
        self.0 >> PROMOTION == 0
    }

    /// Whether it names two squares and no piece, as `g1f3` does.
    #[inline(always)]
    pub(crate) fn is_squares_only(self) -> bool {
        self.0 & (0b111 << ROLE | 0b111 << SHAPE) == 0
    }

    #[inline(always)]
    pub(crate) fn with_role_number(self, role: usize) -> MoveToken {
        MoveToken(self.0 & !(0b111 << ROLE) | (role as u32) << ROLE)
    }

    #[inline(always)]
    pub(crate) fn with_capture(self, is_capture: bool) -> MoveToken {
        MoveToken(self.0 & !(1 << CAPTURE) | u32::from(is_capture) << CAPTURE)
    }

    #[inline(always)]
    pub(crate) fn has_suffix(self) -> bool {
        self.field(SUFFIX, 2) != 0
    }

    /// Whether it has a `+` for a check, or else no mark.
    #[inline(always)]
    pub(crate) fn has_just_check_mark(self, is_check: bool) -> bool {
        self.field(SUFFIX, 2) == usize::from(is_check)
    }

    /// Whether it starts with a `b` that could be a bishop's, as `bxc4` and `bb5` do.
    pub(crate) fn starts_with_b(self) -> bool {
        self.is_from_square_to_square()
            && self.role() == Some(Role::Pawn)
            && (self.origin_file(), self.origin_rank()) == (Some(File::B), None)
            && self.promotion().is_none()
    }

    /// The same move, with the position to tell what its `b` is.
    pub(crate) fn or_bishop(self) -> MoveToken {
        MoveToken(self.0 | PAWN_OR_BISHOP << SHAPE)
    }

    /// The two meanings of a move from [`or_bishop`](MoveToken::or_bishop).
    pub(crate) fn pawn_or_bishop(self) -> Option<(MoveToken, MoveToken)> {
        let pawn = MoveToken(self.0 & !(0b111 << SHAPE));
        let bishop = MoveToken(pawn.0 & !(0b1111 << FILE)).with_role_number(Role::Bishop as usize);
        (self.0 >> SHAPE == PAWN_OR_BISHOP).then_some((pawn, bishop))
    }

    /// Whether it says more of its origin than a pawn's capture does, which may be more than needed.
    #[inline(always)]
    pub(crate) fn names_origin(self) -> bool {
        let is_pawn_capture = self.is_capture() & (self.field(ROLE, 3) == Role::Pawn as usize);
        (self.field(RANK, 4) != 0) | ((self.field(FILE, 4) != 0) != is_pawn_capture)
    }

    #[inline]
    pub(crate) fn to_san(self) -> SanPlus {
        let (role, promotion) = (self.role().unwrap_or(Role::Pawn), self.promotion());
        let (file, rank, capture) = (self.origin_file(), self.origin_rank(), self.is_capture());
        let san = match self.target() {
            Some(to) if self.is_drop() => San::Put { role, to },
            Some(to) => San::Normal { role, file, rank, capture, to, promotion },
            None => self.castling_side().map_or(San::Null, San::Castle),
        };
        SanPlus { san, suffix: self.suffix() }
    }

    /// Appends what `Display` gives. Which parts a move has cannot be predicted, so each is
    /// written whether it is there or not, and only counted if it is.
    #[inline(always)]
    pub(crate) fn append_to(self, out: &mut Vec<u8>) {
        if self.0 >> PROMOTION != 0 {
            return self.to_san().append_ascii_to(out);
        }
        let [to, _, role] = self.indices();
        let (file, rank) = (self.field(FILE, 4), self.field(RANK, 4));
        let suffix = self.field(SUFFIX, 2);
        let parts = [
            (b"  NBRQK "[role], role > Role::Pawn as usize),
            (b'a' - 1 + file as u8, file > 0),
            (b'0' + rank as u8, rank > 0),
            (b'x', self.is_capture()),
            (b'a' + to as u8 % 8, true),
            (b'1' + to as u8 / 8, true),
            (b" +# "[suffix], suffix > 0),
        ];
        let (text, len) = parts.iter().rev().fold((0u64, 0), |(text, len), &(byte, is_there)| {
            (
                select_unpredictable(is_there, text << 8 | u64::from(byte), text),
                len + usize::from(is_there),
            )
        });
        out.extend_from_slice(&text.to_le_bytes());
        out.truncate(out.len() - 8 + len);
    }

    pub(crate) fn is_drop(self) -> bool {
        self.0 >> SHAPE == DROP
    }

    /// The piece that moves. `None` if only squares are given, as in `g1f3`, and for castling
    /// and null moves.
    #[inline]
    pub fn role(self) -> Option<Role> {
        Role::try_from(self.field(ROLE, 3)).ok()
    }

    /// The file that the piece leaves, if written.
    #[inline]
    pub fn origin_file(self) -> Option<File> {
        File::try_from(self.field(FILE, 4).checked_sub(1)?).ok()
    }

    /// The rank that the piece leaves, if written.
    #[inline]
    pub fn origin_rank(self) -> Option<Rank> {
        Rank::try_from(self.field(RANK, 4).checked_sub(1)?).ok()
    }

    /// The target square. `None` for castling and null moves.
    #[inline]
    pub fn target(self) -> Option<Square> {
        matches!(self.0 >> SHAPE, 0 | DROP | PAWN_OR_BISHOP).then(|| Square::new(self.0 & 63))
    }

    /// Whether it is written as a capture.
    #[inline]
    pub fn is_capture(self) -> bool {
        self.field(CAPTURE, 1) == 1
    }

    /// The piece that a pawn becomes.
    #[inline]
    pub fn promotion(self) -> Option<Role> {
        Role::try_from(self.field(PROMOTION, 3)).ok()
    }

    /// The side, if it is written as castling.
    #[inline]
    pub fn castling_side(self) -> Option<CastlingSide> {
        match self.0 >> SHAPE {
            SHORT => Some(CastlingSide::KingSide),
            LONG => Some(CastlingSide::QueenSide),
            _ => None,
        }
    }

    /// Whether it passes the turn: `--` or `Z0`.
    #[inline]
    pub fn is_null(self) -> bool {
        self.0 >> SHAPE == PASS
    }

    /// The `+` or `#`, if written.
    #[inline]
    pub fn suffix(self) -> Option<Suffix> {
        [None, Some(Suffix::Check), Some(Suffix::Checkmate), None][self.field(SUFFIX, 2)]
    }
}

impl From<San> for MoveToken {
    fn from(san: San) -> MoveToken {
        match san {
            San::Normal { role, file, rank, capture, to, promotion } => {
                MoveToken::normal(Parts { role: Some(role), file, rank, capture, to, promotion })
            }
            San::Castle(side) => MoveToken::castle(side),
            San::Put { role, to } => MoveToken::put(role, to),
            San::Null => MoveToken::NULL,
        }
    }
}

impl From<SanPlus> for MoveToken {
    fn from(san: SanPlus) -> MoveToken {
        MoveToken::from(san.san).with_suffix(san.suffix)
    }
}

/// What was written, in SAN's spelling of each part.
impl fmt::Display for MoveToken {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_san().fmt(f)
    }
}

impl fmt::Debug for MoveToken {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "MoveToken({self})")
    }
}
