//! The flat pieces of movetext.

use std::ops::Range;

use crate::{MoveToken, Nag};

/// A piece of a [`Record`](crate::Record)'s movetext.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Token<'a> {
    /// A move as written, not yet checked against a position.
    Move(MoveToken),
    /// `$1`, or a sign that stands for one, such as `!` or `+-`.
    Nag(Nag),
    /// The text of a `{…}` or `;` comment, untrimmed.
    Comment(&'a str),
    /// `(`: what follows replaces the last move.
    VariationStart,
    /// `)`.
    VariationEnd,
}

/// A token as a record stores it: where it starts in the text, and what it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Raw {
    pub(crate) at: u32,
    pub(crate) code: u32,
}

/// A [`Raw`] unpacked.
#[derive(Clone, Debug)]
pub(crate) enum Item {
    Move(MoveToken),
    Nag(Nag),
    Open,
    Close,
    Comment(Range<usize>),
}

// A code is a kind plus a value, in ascending order so that unpacking only compares.
impl Raw {
    pub(crate) const NAG: u32 = 1 << MoveToken::BITS;
    pub(crate) const OPEN: u32 = 2 << MoveToken::BITS;
    pub(crate) const CLOSE: u32 = Raw::OPEN + 1;
    /// Its value is a length, which is why a game's text must stay under 2 GiB.
    pub(crate) const COMMENT: u32 = 1 << 31;

    #[inline(always)]
    pub(crate) fn new(at: usize, code: u32) -> Raw {
        Raw { at: at as u32, code }
    }

    #[inline(always)]
    pub(crate) fn comment(text: Range<usize>) -> Raw {
        Raw::new(text.start, Raw::COMMENT | text.len() as u32)
    }

    #[inline(always)]
    pub(crate) fn is_move(self) -> bool {
        self.code < Raw::NAG
    }

    /// How many tokens come before the `)` of the variation that they start in.
    pub(crate) fn variation_len(tokens: &[Raw]) -> Option<usize> {
        let mut depth = 1;
        tokens.iter().position(|raw| {
            depth += usize::from(raw.code == Raw::OPEN);
            depth -= usize::from(raw.code == Raw::CLOSE);
            depth == 0
        })
    }

    #[inline(always)]
    pub(crate) fn item(self) -> Item {
        let Raw { at, code } = self;
        if self.is_move() {
            Item::Move(MoveToken::from_bits(code))
        } else if code >= Raw::COMMENT {
            Item::Comment(at as usize..at as usize + (code - Raw::COMMENT) as usize)
        } else {
            std::hint::cold_path();
            if code < Raw::OPEN {
                Item::Nag(Nag(code as u8))
            } else if code == Raw::OPEN {
                Item::Open
            } else {
                Item::Close
            }
        }
    }
}

/// `&text[span]`, in half the instructions for a span that touches neither end of the text.
#[inline(always)]
pub(crate) fn slice(text: &str, span: Range<usize>) -> &str {
    #[cold]
    #[inline(never)]
    fn at_an_end(text: &str, span: Range<usize>) -> &str {
        &text[span]
    }
    if 0 < span.start && span.start <= span.end && span.end < text.len() {
        &text[span]
    } else {
        at_an_end(text, span)
    }
}
