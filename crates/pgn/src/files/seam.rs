//! What has to stand between two games so that they are read back as two, and as they were.

use std::{borrow::Cow, ops::Range, path::Path, sync::Arc};

use shakmaty::Outcome;

use crate::{Reader, Record, read::is_boundary};

/// A game as its file has it, to [`copy`](crate::Output::copy) after its [`Record`] is gone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Original {
    pub(super) bytes: Vec<u8>,
    path: Option<Arc<Path>>,
    offsets: Range<u64>,
    result: Outcome,
    /// It is good, and its last word is its result.
    is_closed: bool,
}

impl Original {
    /// What [`Record::as_bytes`] gave.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }
}

impl From<&Record> for Original {
    fn from(record: &Record) -> Original {
        let result = record.result();
        let text = record.text().trim_ascii_end().as_bytes();
        let is_in_comment =
            memchr::memrchr3(b'\n', b'\r', b';', text).is_some_and(|at| text[at] == b';');
        let ends_in_result = text.ends_with(result.as_str().as_bytes()) && !is_in_comment;
        let start = record.start.offset;
        Original {
            bytes: record.as_bytes().to_vec(),
            path: record.path.clone(),
            offsets: start..start.saturating_add(record.extent.offset),
            result,
            is_closed: record.fault.is_none() && record.terminator.is_some() && ends_in_result,
        }
    }
}

/// What is known of the last game written.
#[derive(Debug, Default)]
pub(super) struct Seam {
    /// Its file, and where it ended there.
    end: Option<(Arc<Path>, u64)>,
    /// What it lacks to end in a blank line.
    gap: &'static [u8],
    /// The game and its result, unless it is closed and so cannot run on.
    open: Option<(Vec<u8>, Outcome)>,
    has_game: bool,
}

impl Seam {
    /// What to write for a game that is copied. Nothing comes between neighbours of one file.
    pub(super) fn copy<'a>(&mut self, game: &'a Original) -> Cow<'a, [u8]> {
        let start = game.path.as_ref().map(|path| (path, game.offsets.start));
        let is_neighbour =
            start.is_some() && start == self.end.as_ref().map(|(path, at)| (path, *at));
        let text =
            if is_neighbour { Cow::Borrowed(&game.bytes[..]) } else { self.join(&game.bytes) };
        *self = Seam {
            end: game.path.clone().map(|path| (path, game.offsets.end)),
            gap: gap_after(&game.bytes),
            open: (!game.is_closed).then(|| (game.bytes.clone(), game.result)),
            has_game: true,
        };
        text
    }

    /// What to write for a game in standard PGN.
    pub(super) fn write<'a>(&mut self, game: &'a [u8]) -> Cow<'a, [u8]> {
        let text = self.join(game);
        *self = Seam { gap: gap_after(game), has_game: true, ..Seam::default() };
        text
    }

    /// The smallest change after which the reader's own splitter parts the two games rightly.
    fn join<'a>(&self, next: &'a [u8]) -> Cow<'a, [u8]> {
        if !self.has_game || self.open.is_none() && next.starts_with(b"[") {
            return if self.gap.is_empty() {
                next.into()
            } else {
                [self.gap, next].concat().into()
            };
        }
        let (last, result) = match &self.open {
            Some((last, result)) => ([last, self.gap].concat(), *result),
            None => (b"[Event \"?\"]\n\n*\n\n".to_vec(), Outcome::Unknown),
        };
        let closing = format!("{result}\n\n");
        // Comments above the first tag would go to the game before, so the writer moves them.
        let rewritten = Reader::new(next).games().next().and_then(Result::ok);
        let rewritten = rewritten.map_or(next.to_vec(), |game| game.to_string().into_bytes());
        let tagged = [b"[Event \"?\"]\n\n", next].concat();
        for next in [next, &rewritten, &tagged] {
            for closing in ["", &closing].map(str::as_bytes) {
                if is_boundary(&[&last, closing, next].concat(), last.len() + closing.len()) {
                    return [self.gap, closing, next].concat().into();
                }
            }
        }
        [self.gap, next].concat().into()
    }
}

fn gap_after(game: &[u8]) -> &'static [u8] {
    let space = &game[game.trim_ascii_end().len()..];
    let count = |end| space.iter().filter(|&&byte| byte == end).count();
    match count(b'\n').max(count(b'\r')) {
        0 => b"\n\n",
        1 if space.ends_with(b"\r\n") => b"\r\n",
        1 if space.ends_with(b"\r") => b"\r",
        1 => b"\n",
        _ => b"",
    }
}
