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
    excerpt: Excerpt,
    count: u32,
}

/// The cause of a [`Warning`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum WarningKind {
    /// The game is not UTF-8.
    #[error("not UTF-8, so the game is read as Windows-1252; --encoding names another")]
    Windows1252,
    /// A word processor's space or ellipsis.
    #[error("typographic space or dots")]
    Typography,
    /// A tag has missing or unescaped quotes, a lone backslash, no `]` or two, or a line end.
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
    /// A result such as `½-½`. A forfeit such as `+:-` is a win. A double forfeit or a penalty,
    /// such as `0-0` or `1/2-0`, is read as unknown.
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
    /// Some bytes are no text in the encoding that was named. They are read as U+FFFD.
    #[error("bytes that are no text in this encoding are lost")]
    Undecodable,
    /// A comma or a lone `}` stands between moves, or NUL bytes after the result.
    #[error("passed over a stray character")]
    StrayCharacter,
    /// A comment holds what looks like another game's tags, as when its `}` was forgotten.
    #[error("this comment seems to hold another game, and may lack its `}}`")]
    GameInComment,
    /// `SetUp` is `1` and there is no `FEN` tag. The game starts from the usual position.
    #[error("SetUp is 1 but there is no FEN, so the usual start is taken")]
    MissingFen,
    /// The `Variant` tag names odds or a wild start, which the `FEN` tag gives.
    #[error("read this variant by the ordinary rules")]
    OrdinaryRules,
    /// The game ends in checkmate, and its result is a draw or a win for the side that is mated.
    #[error("the result contradicts the checkmate on the board")]
    ResultAgainstCheckmate,
    /// The game ends in stalemate, and its result is a win.
    #[error("the result contradicts the stalemate on the board")]
    ResultAgainstStalemate,
    /// Only the filters by date give it, since it matters only to them.
    #[error("this date is unreadable or has two meanings; write it as 2024.12.31")]
    UnreadableDate,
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

    /// How many of the game's warnings it stands for: 1, unless the reader
    /// [folds](crate::Reader::fold_warnings) them.
    pub fn count(&self) -> u32 {
        self.count
    }

    /// The cause in words, without the place.
    pub fn message(&self) -> impl fmt::Display {
        fmt::from_fn(|f| match self.excerpt.as_str() {
            "" => write!(f, "{}", self.kind),
            text => write!(f, "{}: {}", self.kind, quote(text)),
        })
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_place(f, self.path(), self.location)?;
        self.message().fmt(f)
    }
}

/// The text that a warning is about. Nearly all are one short word, which needs no allocation.
#[derive(Clone, PartialEq, Eq)]
enum Excerpt {
    Short { bytes: [u8; Excerpt::SHORT], len: u8 },
    Long(Box<str>),
}

impl Excerpt {
    const SHORT: usize = 22;
    /// More than a message shows.
    const LONGEST: usize = 200;

    fn new(text: &str) -> Excerpt {
        let mut bytes = [0; Excerpt::SHORT];
        let Some(room) = bytes.get_mut(..text.len()) else {
            return Excerpt::Long(text[..text.floor_char_boundary(Excerpt::LONGEST)].into());
        };
        room.copy_from_slice(text.as_bytes());
        Excerpt::Short { bytes, len: text.len() as u8 }
    }

    fn as_str(&self) -> &str {
        match self {
            Excerpt::Short { bytes, len } => {
                str::from_utf8(&bytes[..usize::from(*len)]).unwrap_or_default()
            }
            Excerpt::Long(text) => text,
        }
    }
}

impl fmt::Debug for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

/// A warning placed by its span in a record's text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Repair {
    pub(crate) kind: WarningKind,
    start: u32,
    end: u32,
}

impl Repair {
    #[inline]
    pub(crate) fn new(kind: WarningKind, span: Range<usize>) -> Repair {
        Repair { kind, start: span.start as u32, end: span.end as u32 }
    }

    pub(crate) fn span(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// Repairs in the order of the text. A record has those of its syntax, and a replay finds more.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Repairs(Vec<Repair>);

impl Repairs {
    /// Bounds the memory and the output that one bad game can cause.
    const MOST: usize = 100;

    #[inline(always)]
    pub(crate) fn add(&mut self, kind: WarningKind, span: Range<usize>) {
        let repair = Repair::new(kind, span);
        if self.0.last().is_some_and(|last| last.start > repair.start) {
            self.insert(repair);
        } else if self.0.len() <= Repairs::MOST {
            self.0.push(repair);
        }
    }

    #[cold]
    fn insert(&mut self, repair: Repair) {
        self.0.insert(self.0.partition_point(|other| other.start <= repair.start), repair);
        self.0.truncate(Repairs::MOST + 1);
    }

    /// Takes back those at this place.
    pub(crate) fn withdraw_at(&mut self, at: usize) {
        self.0.retain(|repair| repair.span().start != at);
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    /// The record's own repairs and these, in one order.
    pub(crate) fn with_those_of<'a>(&'a self, record: &'a Record) -> impl Iterator<Item = Repair> {
        let (mut own, mut more) = (&record.repairs.0[..], &self.0[..]);
        std::iter::from_fn(move || {
            let is_own_first = match (own.first(), more.first()) {
                (Some(own), Some(other)) => own.start <= other.start,
                (own, _) => own.is_some(),
            };
            if is_own_first { &mut own } else { &mut more }.split_off_first().copied()
        })
    }

    /// The record's own repairs and these, as warnings.
    #[inline]
    pub(crate) fn locate(&self, record: &Record) -> Vec<Warning> {
        if self.0.is_empty() && record.repairs.0.is_empty() {
            return Vec::new();
        }
        let own = &record.repairs.0;
        let (mut warnings, next) = if record.folds_warnings && self.0.is_empty() {
            // A habit makes long runs of one kind, which are quicker to count than to merge.
            let runs = own[..own.len().min(Repairs::MOST)].chunk_by(|a, b| a.kind == b.kind);
            (
                locate(runs.map(|run| (run[0], run.len() as u32)), record),
                own.get(Repairs::MOST).copied(),
            )
        } else {
            let mut repairs = self.with_those_of(record);
            (locate(repairs.by_ref().take(Repairs::MOST).map(|it| (it, 1)), record), repairs.next())
        };
        if let Some(Repair { start, .. }) = next {
            let last = Repair { kind: WarningKind::TooMany, start, end: start };
            warnings.append(&mut locate([(last, 1)].into_iter(), record));
        }
        warnings
    }
}

/// Each repair comes with how many it stands for.
pub(crate) fn locate(
    repairs: impl Iterator<Item = (Repair, u32)>,
    record: &Record,
) -> Vec<Warning> {
    let mut warnings: Vec<Warning> = Vec::new();
    let mut location = record.start;
    let mut done = 0;
    for (repair, count) in repairs {
        let kind = repair.kind;
        if record.folds_warnings
            && let Some(first) = warnings.iter_mut().find(|first| first.kind == kind)
        {
            first.count += count;
            continue;
        }
        let span = repair.span();
        location = location.after(&record.text[done..span.start], record.encoding);
        done = span.start;
        let excerpt = Excerpt::new(&record.text[span]);
        warnings.push(Warning { kind, location, path: record.path.clone(), excerpt, count });
    }
    warnings
}
