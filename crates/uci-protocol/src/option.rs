//! The settings that an engine declares.

use alloc::{string::String, vec::Vec};
use core::ops::RangeInclusive;

/// The arguments of `option`: a setting that the engine offers.
///
/// ```
/// use tabiya_uci_protocol::UciOption;
///
/// let hash = UciOption::spin("Hash", 16, 1..=1024);
/// assert_eq!(hash.to_string(), "option name Hash type spin default 16 min 1 max 1024");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct UciOption {
    /// The name, with one blank between its words.
    pub name: String,
    /// The type, the default and the values allowed.
    pub kind: OptionKind,
}

/// The five types of option.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum OptionKind {
    /// `true` or `false`.
    Check {
        /// The value until it is set.
        default: bool,
    },
    /// A whole number. A bound that the engine leaves out is that of `i64`.
    Spin {
        /// The value until it is set.
        default: i64,
        /// The least value allowed.
        min: i64,
        /// The greatest value allowed.
        max: i64,
    },
    /// One of a list.
    Combo {
        /// The value until it is set.
        default: String,
        /// The values allowed.
        choices: Vec<String>,
    },
    /// An action, which has no value.
    Button,
    /// Any text. A `spin` with fractions is read as this, the way Lc0 declares such numbers.
    String {
        /// The value until it is set. `<empty>` is read as `""`.
        default: String,
    },
}

impl UciOption {
    /// An option that is on or off.
    pub fn check(name: impl Into<String>, default: bool) -> Self {
        Self { name: name.into(), kind: OptionKind::Check { default } }
    }

    /// An option that is a whole number within `range`.
    pub fn spin(name: impl Into<String>, default: i64, range: RangeInclusive<i64>) -> Self {
        let (min, max) = range.into_inner();
        Self { name: name.into(), kind: OptionKind::Spin { default, min, max } }
    }

    /// An option that is one of `choices`.
    pub fn combo(
        name: impl Into<String>,
        default: impl Into<String>,
        choices: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        let choices = choices.into_iter().map(Into::into).collect();
        Self { name: name.into(), kind: OptionKind::Combo { default: default.into(), choices } }
    }

    /// An option that is an action.
    pub fn button(name: impl Into<String>) -> Self {
        Self { name: name.into(), kind: OptionKind::Button }
    }

    /// An option that is any text.
    pub fn string(name: impl Into<String>, default: impl Into<String>) -> Self {
        Self { name: name.into(), kind: OptionKind::String { default: default.into() } }
    }
}
