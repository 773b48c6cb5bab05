//! Why a game could not be read.

use std::{fmt, io, ops::Range, path::Path, sync::Arc};

use crate::{Game, GamePosition, Location, MoveError, Record, WarningKind};

/// A game that could not be read, or input that failed.
///
/// It displays as `path:line:column: game N: cause`. It keeps the bad game, so nothing is lost:
/// see [`record`](Error::record) and [`legal_part`](Error::legal_part). Reading can go on after any
/// kind but [`ErrorKind::Io`], which ends the input early.
#[derive(thiserror::Error)]
pub struct Error(Box<Details>);

struct Details {
    fault: Fault,
    location: Location,
    path: Option<Arc<Path>>,
    record: Option<Record>,
}

/// The cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Reading or unpacking failed. No more games follow.
    #[error("cannot read further")]
    Io(io::ErrorKind),
    /// The game is over the limit of [`Reader::max_game_bytes`](crate::Reader::max_game_bytes).
    /// The record holds its first part.
    #[error("the game is too long")]
    TooLong,
    /// The next part of a game that was [`TooLong`](ErrorKind::TooLong), under the same game
    /// number. It comes so that the game can be copied whole.
    #[error("the game that is too long goes on")]
    RestOfLongGame,
    /// Variations nest past the limit of [`Reader::max_depth`](crate::Reader::max_depth).
    #[error("variations are nested too deeply")]
    TooDeep,
    /// Prose or binary data stands where a game should start.
    #[error("this is not a game")]
    NotAGame,
    /// A string that should hold one game holds more.
    #[error("a second game starts here")]
    SeveralGames,
    /// A tag is damaged beyond repair.
    #[error("unreadable tag")]
    BadTag,
    /// A word among the moves is no move, number, NAG or result.
    #[error("not a move")]
    UnknownWord,
    /// A NAG is above `$255`.
    #[error("NAG above $255")]
    BadNag,
    /// Moves follow the result.
    #[error("text after the result")]
    AfterResult,
    /// A `{` has no `}`.
    #[error("this comment is never closed")]
    UnclosedComment,
    /// A `(` has no `)`.
    #[error("this variation is never closed")]
    UnclosedVariation,
    /// A `)` has no `(`.
    #[error("this bracket closes no variation")]
    UnopenedVariation,
    /// A variation stands before the first move of its line, so it replaces nothing.
    #[error("this variation follows no move")]
    EarlyVariation,
    /// The `FEN` tag is no position.
    #[error("bad FEN")]
    BadFen,
    /// Two `FEN` or two `Variant` tags disagree.
    #[error("this tag contradicts an earlier one")]
    ConflictingTags,
    /// The `Variant` tag names unknown rules.
    #[error("unknown variant")]
    UnknownVariant,
    /// The `Variant` tag names rules that need the Cargo feature `variant`.
    #[error("this variant needs the feature `variant` of tabiya-pgn")]
    VariantDisabled,
    /// A move cannot be played. [`Error::position`] has the position.
    #[error(transparent)]
    Move(MoveError),
    /// A warning, under [`Reader::strict`](crate::Reader::strict).
    #[error(transparent)]
    Strict(WarningKind),
}

/// An error placed by its span in a record's text.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fault {
    pub(crate) kind: ErrorKind,
    pub(crate) span: Range<usize>,
    pub(crate) detail: String,
    pub(crate) position: Option<GamePosition>,
}

impl Fault {
    pub(crate) fn new(kind: ErrorKind, span: Range<usize>) -> Box<Fault> {
        Fault::with_detail(kind, span, "")
    }

    pub(crate) fn with_detail(
        kind: ErrorKind,
        span: Range<usize>,
        detail: impl ToString,
    ) -> Box<Fault> {
        Box::new(Fault { kind, span, detail: detail.to_string(), position: None })
    }
}

/// Foreign text for a message: short, on one line, and safe to print.
pub(crate) fn quote(text: &str) -> String {
    const SHOWN: usize = 40;
    let mut quoted = String::from("`");
    for (index, c) in text.chars().enumerate().take(SHOWN + 1) {
        match c {
            _ if index == SHOWN => quoted.push('…'),
            '"' | '\'' | '\\' => quoted.push(c),
            _ => quoted.extend(c.escape_debug()),
        }
    }
    quoted + "`"
}

/// The `path:line:column: game N: ` that opens errors and warnings.
pub(crate) fn write_place(
    f: &mut fmt::Formatter<'_>,
    path: Option<&Path>,
    location: Location,
) -> fmt::Result {
    if let Some(path) = path {
        write!(f, "{}:", path.display())?;
    }
    write!(f, "{location}: game {}: ", location.game)
}

impl Error {
    #[cold]
    pub(crate) fn in_record(fault: &Fault, record: &Record) -> Error {
        let before = &record.text[..fault.span.start];
        Error(Box::new(Details {
            fault: fault.clone(),
            location: record.start.after(before, record.encoding),
            path: record.path.clone(),
            record: Some(record.clone()),
        }))
    }

    pub(crate) fn outside(fault: Fault, location: Location, path: Option<Arc<Path>>) -> Error {
        Error(Box::new(Details { fault, location, path, record: None }))
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.fault.kind
    }

    /// The cause in words, without the place.
    pub fn message(&self) -> impl fmt::Display {
        let Fault { kind, detail, .. } = &self.0.fault;
        fmt::from_fn(move |f| match detail.as_str() {
            "" => write!(f, "{kind}"),
            _ => write!(f, "{kind}: {detail}"),
        })
    }

    /// The line, column and game number.
    pub fn location(&self) -> Location {
        self.0.location
    }

    /// The file, if the reader knew it.
    pub fn path(&self) -> Option<&Path> {
        self.0.path.as_deref()
    }

    /// The bad game: all its bytes, and its tags and tokens up to the first syntax error.
    /// `None` if the error came between games.
    pub fn record(&self) -> Option<&Record> {
        self.0.record.as_ref()
    }

    /// Whether the fault is in the moves alone, and cannot hide a tag or another game. Who does not
    /// want the game for its tags can then pass over the error.
    pub fn has_all_tags(&self) -> bool {
        use ErrorKind::{BadNag, EarlyVariation, Strict, TooDeep, UnknownWord, UnopenedVariation};
        match self.kind() {
            BadNag
            | EarlyVariation
            | ErrorKind::Move(_)
            | Strict(_)
            | TooDeep
            | UnopenedVariation => true,
            UnknownWord | ErrorKind::UnknownVariant => {
                self.record().is_some_and(|record| !record.tokens.is_empty())
            }
            _ => false,
        }
    }

    /// The offending bytes of the [`record`](Error::record)'s [`text`](Record::text).
    pub fn span(&self) -> Range<usize> {
        self.0.fault.span.clone()
    }

    /// The position in which a move could not be played.
    pub fn position(&self) -> Option<&GamePosition> {
        self.0.fault.position.as_ref()
    }

    /// What can be saved of the game: each line up to its first bad move, and nothing after a
    /// syntax error. `None` if there is no game or no start position.
    pub fn legal_part(&self) -> Option<Game> {
        Game::salvage(self.record().filter(|_| self.kind() != ErrorKind::NotAGame)?)
    }
}

/// A failure that is of no game or file, such as that of a scratch file.
impl From<io::Error> for Error {
    fn from(error: io::Error) -> Error {
        let fault = Fault::with_detail(ErrorKind::Io(error.kind()), 0..0, error);
        Error::outside(*fault, Location::default(), None)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_place(f, self.path(), self.location())?;
        self.message().fmt(f)
    }
}

// By hand, because `main` prints this form and the record can be megabytes long.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Error").field(&self.kind()).field(&self.to_string()).finish()
    }
}
