//! A move as UCI spells it.

use core::{fmt, str::FromStr};

use crate::{ParseError, ParseErrorKind};

/// A move as UCI spells it: `e2e4`, `e7e8q`, the drop `Q@f7` or the null move `0000`.
///
/// It is syntax only, and may be illegal in every position. The feature `types` takes it apart, and
/// the feature `shakmaty` checks it against a position.
///
/// ```
/// use tabiya_uci_protocol::UciMove;
///
/// let promotion: UciMove = "e7e8Q".parse()?;
/// assert_eq!(promotion.to_string(), "e7e8q");
/// assert_eq!(UciMove::from_ascii(b"0000")?, UciMove::NULL);
/// # Ok::<(), tabiya_uci_protocol::ParseError>(())
/// ```
// From the low bits up: six for the origin, six for the target, three for a piece, and `NO_ORIGIN`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct UciMove(u16);

const NO_ORIGIN: u16 = 1 << 15;

/// A piece's number is its place here, counted from 1.
const PIECES: [u8; 6] = *b"pnbrqk";

/// A move taken apart. Squares count from 0 for a1 along the ranks; piece 0 is none.
#[derive(Clone, Copy)]
pub(crate) enum Parts {
    Normal { from: u8, to: u8, promotion: u8 },
    Drop { piece: u8, to: u8 },
    Null,
}

#[inline]
fn square(file: u8, rank: u8) -> Option<u8> {
    let (file, rank) = (file.wrapping_sub(b'a'), rank.wrapping_sub(b'1'));
    (file | rank < 8).then(|| rank * 8 + file)
}

fn piece(letter: u8) -> Option<u8> {
    (1..).zip(PIECES).find(|&(_, known)| known == letter.to_ascii_lowercase()).map(|(n, _)| n)
}

impl UciMove {
    /// `0000`, which passes the turn.
    pub const NULL: Self = Self(NO_ORIGIN);

    /// Reads a move from bytes. A piece letter may have either case.
    ///
    /// # Errors
    /// If the bytes are not exactly one move.
    pub fn from_ascii(ascii: &[u8]) -> Result<Self, ParseError> {
        Self::read(ascii).ok_or_else(|| ParseError {
            kind: ParseErrorKind::BadArgument,
            command: None,
            expected: "a move",
            token: alloc::string::String::from_utf8_lossy(ascii).into(),
            column: 1,
        })
    }

    /// Whether this is [`NULL`](Self::NULL).
    pub fn is_null(self) -> bool {
        self == Self::NULL
    }

    pub(crate) fn read(ascii: &[u8]) -> Option<Self> {
        let parts = match *ascii {
            [b'0', b'0', b'0', b'0'] => Parts::Null,
            [letter, b'@', c, d] => Parts::Drop { piece: piece(letter)?, to: square(c, d)? },
            [a, b, c, d] => return Self::read_plain([a, b, c, d]),
            [a, b, c, d, letter] => {
                Parts::Normal { from: square(a, b)?, to: square(c, d)?, promotion: piece(letter)? }
            }
            _ => return None,
        };
        Some(Self::from_parts(parts))
    }

    /// Two squares and nothing else, as nearly every move is. All four bytes are checked at once.
    #[inline]
    pub(crate) fn read_plain(ascii: [u8; 4]) -> Option<Self> {
        // A byte that is too small borrows from its neighbour, but then fails the test itself.
        let n = u32::from_le_bytes(ascii).wrapping_sub(u32::from_le_bytes(*b"a1a1"));
        let squares = (n | n >> 5) & 0x003f_003f;
        (n & 0xf8f8_f8f8 == 0).then_some(Self((squares | squares >> 10) as u16))
    }

    pub(crate) fn from_parts(parts: Parts) -> Self {
        let pack = |to: u8, piece: u8| u16::from(to) << 6 | u16::from(piece) << 12;
        match parts {
            Parts::Normal { from, to, promotion } => Self(u16::from(from) | pack(to, promotion)),
            Parts::Drop { piece, to } => Self(NO_ORIGIN | pack(to, piece)),
            Parts::Null => Self::NULL,
        }
    }

    pub(crate) fn parts(self) -> Parts {
        let (from, to) = ((self.0 & 63) as u8, (self.0 >> 6 & 63) as u8);
        match (self.0 & NO_ORIGIN, (self.0 >> 12 & 7) as u8) {
            (0, promotion) => Parts::Normal { from, to, promotion },
            (_, 0) => Parts::Null,
            (_, piece) => Parts::Drop { piece, to },
        }
    }

    /// The null move, or one like `a1a1`, which some engines print in its place.
    pub(crate) fn goes_nowhere(self) -> bool {
        match self.parts() {
            Parts::Normal { from, to, .. } => from == to,
            Parts::Drop { .. } => false,
            Parts::Null => true,
        }
    }

    pub(crate) fn is_impossible_promotion(self) -> bool {
        let Parts::Normal { from, to, promotion: piece @ 1.. } = self.parts() else { return false };
        !matches!((from / 8, to / 8, piece), (6, 7, 2..=5) | (1, 0, 2..=5))
    }
}

impl FromStr for UciMove {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::from_ascii(text.as_bytes())
    }
}

impl fmt::Display for UciMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (file, rank) = (|square| b'a' + square % 8, |square| b'1' + square / 8);
        let letter = |piece: u8| PIECES[usize::from(piece.saturating_sub(1))];
        let (ascii, length) = match self.parts() {
            Parts::Normal { from, to, promotion } => (
                [file(from), rank(from), file(to), rank(to), letter(promotion)],
                4 + usize::from(promotion > 0),
            ),
            Parts::Drop { piece, to } => {
                ([letter(piece).to_ascii_uppercase(), b'@', file(to), rank(to), 0], 4)
            }
            Parts::Null => ([b'0'; 5], 4),
        };
        f.pad(str::from_utf8(&ascii[..length]).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for UciMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for UciMove {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for UciMove {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        alloc::string::String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

#[cfg(feature = "shakmaty")]
mod with_shakmaty {
    use shakmaty::{CastlingMode, Move, Position, Role, Square, uci};

    use super::{Parts, UciMove};

    impl UciMove {
        /// Spells a move. Castling is `e1g1` in standard mode, and `e1h1` in Chess960.
        pub fn from_move(m: Move, mode: CastlingMode) -> Self {
            m.to_uci(mode).into()
        }

        /// The legal move that this spells. Both spellings of castling are understood.
        ///
        /// # Errors
        /// If it is not legal in `position`, as the null move never is.
        pub fn to_move(self, position: &impl Position) -> Result<Move, uci::IllegalUciMoveError> {
            uci::UciMove::to_move(self.into(), position)
        }
    }

    impl From<uci::UciMove> for UciMove {
        fn from(m: uci::UciMove) -> Self {
            Self::from_parts(match m {
                uci::UciMove::Normal { from, to, promotion } => Parts::Normal {
                    from: from.into(),
                    to: to.into(),
                    promotion: promotion.map_or(0, u8::from),
                },
                uci::UciMove::Put { role, to } => Parts::Drop { piece: role.into(), to: to.into() },
                uci::UciMove::Null => Parts::Null,
            })
        }
    }

    impl From<UciMove> for uci::UciMove {
        fn from(m: UciMove) -> Self {
            let square = |index: u8| Square::new(index.into());
            let role = |piece: u8| Role::ALL[usize::from(piece - 1)];
            match m.parts() {
                Parts::Normal { from, to, promotion } => Self::Normal {
                    from: square(from),
                    to: square(to),
                    promotion: (promotion > 0).then(|| role(promotion)),
                },
                Parts::Drop { piece, to } => Self::Put { role: role(piece), to: square(to) },
                Parts::Null => Self::Null,
            }
        }
    }
}
