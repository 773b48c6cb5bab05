//! Small typed values that tags and comments hold.

pub(crate) mod clock;
mod date;
mod eval;
mod marks;
mod nag;
pub(crate) mod result;
mod speed;
mod time_control;

pub use self::{
    date::Date,
    eval::Eval,
    marks::{Arrow, Brush, Highlight},
    nag::Nag,
    speed::Speed,
    time_control::{Period, TimeControl},
};
use crate::error::quote;

/// Text that is not the value it should be: a move, a date, an evaluation and so on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{found} is not {expected}")]
pub struct ParseValueError {
    expected: &'static str,
    found: String,
}

impl ParseValueError {
    pub(crate) fn new(expected: &'static str, found: &str) -> ParseValueError {
        ParseValueError { expected, found: quote(found) }
    }
}

/// Digits only: unlike `parse`, this takes no sign.
pub(crate) fn digits<T: std::str::FromStr>(text: &str) -> Option<T> {
    text.bytes().all(|byte| byte.is_ascii_digit()).then(|| text.parse().ok())?
}

/// Gives each type its PGN text as its serde form.
#[cfg(feature = "serde")]
macro_rules! serde_as_text {
    ($($type:ty),*) => {$(
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    )*};
}

#[cfg(feature = "serde")]
serde_as_text!(Arrow, Date, Eval, Highlight, TimeControl, crate::MoveToken);
