//! What has to stand between two games so that they are read back as two, and as they were.

use std::{borrow::Cow, io, ops::Range, path::Path, sync::Arc};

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
    pub(super) fn copy<'a>(&mut self, game: &'a Original) -> io::Result<Cow<'a, [u8]>> {
        let start = game.path.as_ref().map(|path| (path, game.offsets.start));
        let is_neighbour =
            start.is_some() && start == self.end.as_ref().map(|(path, at)| (path, *at));
        let text =
            if is_neighbour { Cow::Borrowed(&game.bytes[..]) } else { self.join(&game.bytes)? };
        *self = Seam {
            end: game.path.clone().map(|path| (path, game.offsets.end)),
            gap: gap_after(&game.bytes),
            open: (!game.is_closed).then(|| (game.bytes.clone(), game.result)),
            has_game: true,
        };
        Ok(text)
    }

    /// What to write for a game in standard PGN.
    pub(super) fn write<'a>(&mut self, game: &'a [u8]) -> io::Result<Cow<'a, [u8]>> {
        let text = self.join(game)?;
        *self = Seam { gap: gap_after(game), has_game: true, ..Seam::default() };
        Ok(text)
    }

    /// What to write for `next`, so that the reader's own splitter parts it from the last game.
    ///
    /// A game that ends in its result and one that starts with a tag need only a blank line. For any
    /// other two, the smallest of these changes is made that parts them:
    ///
    /// 1. None.
    /// 2. `next` is written anew, which moves comments above its tags to where they are its own.
    /// 3. `next` gets a tag in front.
    ///
    /// Each is tried alone, and then with the last game's result added to that game.
    fn join<'a>(&self, next: &'a [u8]) -> io::Result<Cow<'a, [u8]>> {
        const TAG: &[u8] = b"[Event \"?\"]\n\n";
        if !self.has_game || self.open.is_none() && next.starts_with(b"[") {
            return Ok(match self.gap {
                [] => next.into(),
                gap => [gap, next].concat().into(),
            });
        }
        let (last, result) = match &self.open {
            Some((last, result)) => ([last, self.gap].concat(), *result),
            // Any closed game can stand for the one that was written.
            None => ([TAG, b"*\n\n"].concat(), Outcome::Unknown),
        };
        let closing = format!("{result}\n\n");
        let parted = |next: &[u8]| {
            let parts = |closing: &&[u8]| {
                is_boundary(&[&last, *closing, next].concat(), last.len() + closing.len())
            };
            let closing = [b"", closing.as_bytes()].into_iter().find(parts)?;
            Some([self.gap, closing, next].concat().into())
        };
        let written_anew = || Some(Reader::new(next).games().next()?.ok()?.to_string());
        parted(next)
            .or_else(|| parted(written_anew()?.as_bytes()))
            .or_else(|| parted(&[TAG, next].concat()))
            .ok_or_else(|| {
                let why = "a damaged game would run into the next one in the output; mend it first";
                io::Error::new(io::ErrorKind::InvalidData, why)
            })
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
