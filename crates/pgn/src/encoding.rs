//! How one game's text was stored.

use tabiya_files::Encoding;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Stored {
    #[default]
    Utf8,
    /// It was not UTF-8, and no encoding was named.
    Windows1252,
    /// The whole input is in this encoding, by its byte order mark or by the user's word.
    Decoded(Encoding),
}

impl Stored {
    /// How many bytes this text took.
    #[inline]
    pub(crate) fn width(self, text: &str) -> usize {
        match self {
            Stored::Utf8 => text.len(),
            Stored::Windows1252 if text.is_ascii() => text.len(),
            // The mark of UTF-8 is kept whole even before such a game.
            Stored::Windows1252 => {
                text.chars().count() + 2 * usize::from(text.starts_with('\u{feff}'))
            }
            Stored::Decoded(encoding) => encoding.width(text),
        }
    }
}
