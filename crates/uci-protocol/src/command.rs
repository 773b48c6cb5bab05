//! What a GUI sends to an engine.

use alloc::{
    string::{String, ToString},
    vec::Vec,
};
use core::fmt::Display;

use crate::{Go, UciMove};

/// A line from a GUI to an engine.
///
/// [`FromStr`](core::str::FromStr) reads one in the [`Dialect`](crate::Dialect) that the Cargo
/// features choose, and [`parse`](Self::parse) in the dialect that you give it. [`Display`]
/// prints exactly one line, with no line end.
///
/// ```
/// use tabiya_uci_protocol::{Go, UciCommand};
///
/// let command: UciCommand = "go\tdepth  10\r\n".parse()?;
/// assert_eq!(command, Go::new().depth(10).into());
/// assert_eq!(command.to_string(), "go depth 10");
/// # Ok::<(), tabiya_uci_protocol::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum UciCommand {
    /// `uci`: asks for the engine's name and options.
    Uci,
    /// `debug on` or `debug off`.
    Debug(bool),
    /// `isready`: asks for `readyok`.
    IsReady,
    /// `setoption`.
    SetOption(SetOption),
    /// `register`.
    Register(Register),
    /// `ucinewgame`: what follows has nothing to do with earlier searches.
    UciNewGame,
    /// `position`.
    Position(UciPosition),
    /// `go`: starts a search.
    Go(Go),
    /// `stop`: ends the search.
    Stop,
    /// `ponderhit`: the opponent played the move that the engine guessed.
    PonderHit,
    /// `quit`.
    Quit,
    /// `bench`, with the arguments of `go`. It is read only under
    /// [`Dialect::parse_bench`](crate::Dialect::parse_bench).
    Bench(Go),
}

payloads!(UciCommand: SetOption(SetOption), Register(Register), Position(UciPosition), Go(Go));

/// The arguments of `setoption`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct SetOption {
    /// The option's name, with one blank between its words.
    pub name: String,
    /// The value with its inner blanks, or `None` for a button. `<empty>` is read as `""`.
    pub value: Option<String>,
}

impl SetOption {
    /// Gives an option a value.
    pub fn new(name: impl Into<String>, value: impl Display) -> Self {
        Self { name: name.into(), value: Some(value.to_string()) }
    }

    /// Presses a button.
    pub fn button(name: impl Into<String>) -> Self {
        Self { name: name.into(), value: None }
    }
}

/// The arguments of `register`. With neither a name nor a code it is `register later`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Register {
    /// Who owns the licence.
    pub name: Option<String>,
    /// The licence key.
    pub code: Option<String>,
}

impl Register {
    /// Registers with a name and a code.
    pub fn new(name: impl Into<String>, code: impl Into<String>) -> Self {
        Self { name: Some(name.into()), code: Some(code.into()) }
    }

    /// `register later`.
    pub const fn later() -> Self {
        Self { name: None, code: None }
    }
}

/// The arguments of `position`. Neither the FEN nor the legality of the moves is checked.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct UciPosition {
    /// Where the game began, or `None` for `startpos`.
    pub fen: Option<String>,
    /// The moves played since.
    pub moves: Vec<UciMove>,
}

impl UciPosition {
    /// `position startpos`.
    pub fn startpos() -> Self {
        Self::default()
    }

    /// `position fen …`.
    pub fn fen(fen: impl Display) -> Self {
        Self { fen: Some(fen.to_string()), moves: Vec::new() }
    }

    /// Sets [`moves`](field@Self::moves).
    #[must_use]
    pub fn moves(mut self, moves: impl IntoIterator<Item = UciMove>) -> Self {
        self.moves = moves.into_iter().collect();
        self
    }
}
