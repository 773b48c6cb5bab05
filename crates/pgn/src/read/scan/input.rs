//! What each step of the scanner is given, and how it gives up.

use crate::read::settings::Settings;

/// How many bytes must be readable after the input, whatever they hold.
pub(crate) const PADDING: usize = 128;

#[derive(Clone, Copy)]
pub(crate) struct Input<'a> {
    /// `len` bytes from the start of a game, and the padding.
    pub(crate) padded: &'a [u8],
    pub(crate) len: usize,
    pub(crate) is_last: bool,
    pub(crate) settings: &'a Settings,
}

/// Why the scanner gave no record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Miss {
    Declined,
    /// The game is regular so far, but the bytes ran out.
    Short,
}
