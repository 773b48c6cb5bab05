//! Why a line could not be read.

use alloc::boxed::Box;
use core::fmt;

/// A line or a move that could not be read, with the token at fault and its column.
///
/// ```
/// use tabiya_uci_protocol::{ParseErrorKind, UciCommand};
///
/// let error = "go depth many".parse::<UciCommand>().unwrap_err();
/// assert_eq!(error.kind(), ParseErrorKind::BadArgument);
/// assert_eq!(error.to_string(), r#"go: expected a number at column 10, found "many""#);
///
/// let error = "flip".parse::<UciCommand>().unwrap_err();
/// assert_eq!(error.kind(), ParseErrorKind::UnknownCommand);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ParseError {
    pub(crate) kind: ParseErrorKind,
    pub(crate) command: Option<&'static str>,
    pub(crate) expected: &'static str,
    pub(crate) token: Box<str>,
    pub(crate) column: usize,
}

/// What is wrong with a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// The line holds no message: it is blank, a banner, or a private command of some engine.
    UnknownCommand,
    /// A known message ends too early.
    MissingArgument,
    /// A known message has a token that does not fit.
    BadArgument,
    /// Words follow a complete command, under
    /// [`Dialect::err_on_unused_input`](crate::Dialect::err_on_unused_input).
    UnusedInput,
}

impl ParseError {
    /// What is wrong.
    pub fn kind(&self) -> ParseErrorKind {
        self.kind
    }

    /// The keyword of the message whose arguments are wrong, such as `go`.
    pub fn command(&self) -> Option<&str> {
        self.command
    }

    /// The token at fault, which is empty at the end of the line. For an unknown command it is the
    /// first token.
    pub fn token(&self) -> &str {
        &self.token
    }

    /// Where the token starts, in characters from 1.
    pub fn column(&self) -> usize {
        self.column
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(command) = self.command {
            write!(f, "{command}: ")?;
        }
        write!(f, "expected {} at column {}, found ", self.expected, self.column)?;
        match self.token.char_indices().nth(40) {
            Some((cut, _)) => write!(f, "{:?}...", &self.token[..cut]),
            None if self.token.is_empty() => f.write_str("the end of the line"),
            None => write!(f, "{:?}", self.token),
        }
    }
}
