use std::{fmt, str::FromStr};

use super::{ParseValueError, digits};

/// A numeric annotation glyph. It displays as `$1`, and also parses from signs such as `!` or `+-`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Nag(pub u8);

/// The usual sign of a NAG comes first.
#[rustfmt::skip]
const SIGNS: [(&str, u8); 35] = [
    ("!", 1), ("?", 2), ("!!", 3), ("??", 4), ("!?", 5), ("?!", 6),
    ("‼", 3), ("⁇", 4), ("⁉", 5), ("⁈", 6), ("□", 7), ("=", 10), ("∞", 13),
    ("⩲", 14), ("+=", 14), ("+/=", 14), ("⩱", 15), ("=+", 15), ("=/+", 15),
    ("±", 16), ("+/-", 16), ("∓", 17), ("-/+", 17), ("+-", 18), ("-+", 19),
    ("⨀", 22), ("↑", 36), ("→", 40), ("=/∞", 44), ("⇆", 132), ("∆", 140), ("Δ", 140), ("⌓", 142),
    ("N", 146), ("TN", 146),
];

impl Nag {
    /// `!`
    pub const GOOD: Nag = Nag(1);
    /// `?`
    pub const MISTAKE: Nag = Nag(2);
    /// `!!`
    pub const BRILLIANT: Nag = Nag(3);
    /// `??`
    pub const BLUNDER: Nag = Nag(4);
    /// `!?`
    pub const INTERESTING: Nag = Nag(5);
    /// `?!`
    pub const INACCURACY: Nag = Nag(6);

    /// The sign that books print, such as `?!` or `±`, for the common NAGs.
    pub fn sign(self) -> Option<&'static str> {
        SIGNS.iter().find(|&&(_, number)| number == self.0).map(|&(sign, _)| sign)
    }

    pub(crate) fn from_ascii(text: &[u8]) -> Option<Nag> {
        match text.strip_prefix(b"$") {
            Some(number) => digits(str::from_utf8(number).ok()?).map(Nag),
            None => SIGNS
                .iter()
                .find(|(sign, _)| sign.len() == text.len() && sign.bytes().eq(text.iter().copied()))
                .map(|&(_, nag)| Nag(nag)),
        }
    }
}

impl FromStr for Nag {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<Nag, ParseValueError> {
        Nag::from_ascii(text.replace(super::result::DASHES, "-").as_bytes())
            .ok_or_else(|| ParseValueError::new("a NAG", text))
    }
}

impl fmt::Display for Nag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("${}", self.0))
    }
}
