//! What was repaired or looks wrong in a game that could be read.

use std::{fmt, ops::Range, path::Path, sync::Arc};

use crate::{
    Location, Record,
    error::{quote, write_place},
};

/// A repair that the reader made, or a doubt that it has.
///
/// It displays as `path:line:column: game N: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    kind: WarningKind,
    location: Location,
    path: Option<Arc<Path>>,
    detail: String,
}

/// The cause of a [`Warning`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum WarningKind {
    /// The game is not UTF-8.
    #[error("not UTF-8, so the game is read as Windows-1252")]
    Windows1252,
    /// A word processor's space or ellipsis.
    #[error("typographic space or dots")]
    Typography,
    /// A tag has missing or unescaped quotes, a lone backslash, or no `]`.
    #[error("repaired the quotes or brackets of a tag")]
    TagSyntax,
    /// `Event`, `White`, `Black` or `Result` stands twice with different values.
    #[error("this tag contradicts an earlier one")]
    ConflictingTags,
    /// The `FEN` tag is empty.
    #[error("ignored an empty FEN")]
    EmptyFen,
    /// The `FEN` tag has castling rights that its position does not allow.
    #[error("dropped impossible castling rights")]
    CastlingRights,
    /// The `FEN` tag has an en passant square that its position does not allow.
    #[error("dropped an impossible en passant square")]
    EnPassantSquare,
    /// The start position has too much material or an impossible check.
    #[error("no game can reach this position")]
    UnreachablePosition,
    /// The `FEN` tag is of Chess960, and no `Variant` tag says so.
    #[error("read as Chess960, going by the castling rights")]
    Chess960Assumed,
    /// A move is not in standard algebraic notation, but has one meaning.
    #[error("move not in standard notation")]
    MoveSpelling,
    /// A `+` or `#` is missing or false.
    #[error("missing or false check mark")]
    CheckMark,
    /// An `x` is missing or false.
    #[error("missing or false capture mark")]
    CaptureMark,
    /// A move number is not the position's. Only a game's first is reported.
    #[error("wrong move number")]
    MoveNumber,
    /// An evaluation sign such as `+-` or `±`.
    #[error("read a sign as its NAG")]
    NagSpelling,
    /// A NAG stands before the first move of its line. It goes to that move, if there is one.
    #[error("this NAG follows no move")]
    EarlyNag,
    /// A comment stands before a tag or after the result. It moves to the nearer end of the game.
    #[error("moved a comment from outside the moves")]
    StrayComment,
    /// A comment holds a move and then a `{`, as when its `}` was forgotten.
    #[error("this comment may lack its `}}` and so hide moves")]
    OpenBrace,
    /// Brackets hold no move. Their comments go to the move before.
    #[error("dropped a variation that has no move")]
    EmptyVariation,
    /// A result such as `½-½`, or the `0-0` of a double forfeit, which is read as unknown.
    #[error("result not in standard notation")]
    ResultSpelling,
    /// A result stands in a variation.
    #[error("dropped a result inside a variation")]
    ResultInVariation,
    /// The result after the moves is not that of the `Result` tag. Both are kept.
    #[error("the result after the moves contradicts this tag")]
    ResultMismatch,
    /// No result follows the moves.
    #[error("no result, so the game may be cut off")]
    MissingResult,
    /// A result stands alone.
    #[error("a game with neither tags nor moves")]
    EmptyGame,
    /// The game has 100 warnings already. No more are listed.
    #[error("more warnings follow in this game")]
    TooMany,
}

impl Warning {
    /// What was repaired.
    pub fn kind(&self) -> WarningKind {
        self.kind
    }

    /// The line, column and game number.
    pub fn location(&self) -> Location {
        self.location
    }

    /// The file, if the reader knew it.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The cause in words, without the place.
    pub fn message(&self) -> impl fmt::Display {
        fmt::from_fn(|f| match self.detail.as_str() {
            "" => write!(f, "{}", self.kind),
            detail => write!(f, "{}: {detail}", self.kind),
        })
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_place(f, self.path(), self.location)?;
        self.message().fmt(f)
    }
}

/// Warnings placed by their spans in a record's text, and kept in that order.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Repairs(Vec<(WarningKind, Range<usize>)>);

impl Repairs {
    /// Bounds the memory and the output that one bad game can cause.
    const MOST: usize = 100;

    #[cold]
    pub(crate) fn add(&mut self, kind: WarningKind, span: Range<usize>) {
        let index = self.0.partition_point(|(_, other)| other.start <= span.start);
        if index <= Repairs::MOST {
            self.0.insert(index, (kind, span));
            self.0.truncate(Repairs::MOST + 1);
        }
    }

    pub(crate) fn withdraw_last(&mut self) {
        self.0.pop();
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    pub(crate) fn first(&self) -> Option<(WarningKind, Range<usize>)> {
        self.0.first().cloned()
    }

    pub(crate) fn detail(record: &Record, span: Range<usize>) -> String {
        if span.is_empty() { String::new() } else { quote(&record.text[span]) }
    }

    #[inline]
    pub(crate) fn locate(&self, record: &Record) -> Vec<Warning> {
        let (mut location, mut done) = (record.start, 0);
        let mut warnings = Vec::new();
        for (kind, span) in &self.0 {
            location = location.after(&record.text[done..span.start], record.encoding);
            done = span.start;
            let (kind, detail) = match warnings.len() {
                Repairs::MOST => (WarningKind::TooMany, String::new()),
                _ => (*kind, Repairs::detail(record, span.clone())),
            };
            warnings.push(Warning { kind, location, path: record.path.clone(), detail });
        }
        warnings
    }
}
