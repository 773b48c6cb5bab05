use std::{fmt, str::FromStr};

use shakmaty::Square;

use super::ParseValueError;

/// The colour of a [`Highlight`] or an [`Arrow`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Brush {
    /// `R`
    Red,
    /// `G`
    Green,
    /// `B`
    Blue,
    /// `Y`
    Yellow,
    /// `O`
    Orange,
    /// `C`
    Cyan,
}

/// A coloured square of `[%csl]`, such as `Ge4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Highlight {
    /// Its colour.
    pub color: Brush,
    /// The square.
    pub square: Square,
}

/// An arrow of `[%cal]`, such as `Ge2e4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Arrow {
    /// Its colour.
    pub color: Brush,
    /// Its tail.
    pub from: Square,
    /// Its head.
    pub to: Square,
}

impl Brush {
    fn letter(self) -> char {
        b"RGBYOC"[self as usize].into()
    }

    /// The colour, and the `N` squares after it.
    fn parse<const N: usize>(text: &str) -> Option<(Brush, [Square; N])> {
        use Brush::{Blue, Cyan, Green, Orange, Red, Yellow};
        let all = [Red, Green, Blue, Yellow, Orange, Cyan];
        let color = all.into_iter().find(|color| text.starts_with(color.letter()))?;
        let squares = text.as_bytes()[1..].chunks(2).map(|name| Square::from_ascii(name).ok());
        Some((color, squares.collect::<Option<Vec<_>>>()?.try_into().ok()?))
    }
}

impl FromStr for Highlight {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<Highlight, ParseValueError> {
        Brush::parse(text)
            .map(|(color, [square])| Highlight { color, square })
            .ok_or_else(|| ParseValueError::new("a highlight such as Ge4", text))
    }
}

impl FromStr for Arrow {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<Arrow, ParseValueError> {
        Brush::parse(text)
            .map(|(color, [from, to])| Arrow { color, from, to })
            .ok_or_else(|| ParseValueError::new("an arrow such as Ge2e4", text))
    }
}

impl fmt::Display for Highlight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.color.letter(), self.square)
    }
}

impl fmt::Display for Arrow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.color.letter(), self.from, self.to)
    }
}
