//! The fast path. It takes regular games and the habits that run through whole files, and gives the
//! grammar's record for them, warnings and all. Any other game it declines, so it reports no errors.
//!
//! `tags` or `loose_tags` reads the tags, `movetext` finds the words and comments, `ending` the
//! result, and `words` makes the tokens.

mod block;
mod edges;
mod ending;
mod known;
mod loose_tags;
mod moves;
mod movetext;
mod rare;
mod shapes;
mod skim;
mod tags;
mod text;
mod words;

use fearless_simd::{Level, Simd, dispatch};

use self::{
    ending::{Ending, Seam},
    loose_tags::{End, Quoting},
    words::Lookup,
};
use super::{
    frame::Settings,
    grammar::{Cursor, holds_tag},
};
use crate::{PieceLetters, Record, Token, WarningKind, token::Raw};

/// How many bytes must be readable after the input, whatever they hold.
pub(super) const PADDING: usize = 128;

/// From so many bytes a span, it pays to jump over the middle of comments.
const LONG_SPAN: usize = 48;

/// With more, a game is likely in long algebraic notation or the like, and so is the next.
const MANY_REPAIRS: usize = 12;

/// Why the scanner gave no record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Miss {
    Declined,
    /// The game is regular so far, but the bytes ran out.
    Short,
}

/// How much of a game is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Want {
    Tags,
    All,
}

#[derive(Clone, Copy)]
pub(super) struct Input<'a> {
    /// `len` bytes from the start of a game, and the padding.
    pub(super) padded: &'a [u8],
    pub(super) len: usize,
    pub(super) is_last: bool,
    pub(super) settings: &'a Settings,
}

/// Working space, and what the games before suggest about the next. No result depends on it.
#[derive(Default)]
pub(super) struct Scanner {
    edges: Vec<u32>,
    quoted: Vec<(usize, Quoting)>,
    scratch: String,
    letters: Option<(PieceLetters, Box<[u8; 256]>)>,
    expects_long_comments: bool,
    expects_other_notation: bool,
}

impl Scanner {
    /// Fills a cleared record from the first game, and gives that game's length.
    pub(super) fn scan(
        &mut self,
        level: Level,
        input: &Input<'_>,
        want: Want,
        record: &mut Record,
    ) -> Result<usize, Miss> {
        let len = match want {
            Want::All => dispatch!(level, simd => self.game(simd, input, record)),
            Want::Tags => dispatch!(level, simd => self.tags_only(simd, input, record)),
        }?;
        record.scanned = true;
        Ok(len)
    }

    #[inline(always)]
    fn tags_only<S: Simd>(
        &mut self,
        simd: S,
        input: &Input<'_>,
        record: &mut Record,
    ) -> Result<usize, Miss> {
        let start = tags::read(simd, input, &mut self.edges, &mut record.tags)?;
        let (end, result) = skim::skim(simd, input, start)?;
        let survey = text::survey(simd, input, start, end);
        // A comment may hold another game.
        if survey.has_quote {
            return Err(Miss::Declined);
        }
        text::copy(&input.padded[..end], &mut [], record);
        record.extent =
            text::extent(record, end, Some(record.tags.len() as u64 + survey.line_ends));
        record.terminator = Some(result);
        Ok(end)
    }

    #[inline(always)]
    fn game<S: Simd>(
        &mut self,
        simd: S,
        input: &Input<'_>,
        record: &mut Record,
    ) -> Result<usize, Miss> {
        self.quoted.clear();
        let goes_on =
            |&end: &usize| input.padded[end..input.len].trim_ascii_start().starts_with(b"[");
        let (start, tag_lines) = match tags::read(simd, input, &mut self.edges, &mut record.tags) {
            Ok(end) if !goes_on(&end) => (end, record.tags.len() as u64),
            Err(Miss::Short) => return Err(Miss::Short),
            _ => {
                record.tags.clear();
                match loose_tags::read(simd, input, &mut record.tags, &mut self.quoted)? {
                    End::Moves { start, line_ends } => (start, line_ends),
                    End::Game(end) => return Ok(self.without_moves(&input.padded[..end], record)),
                }
            }
        };

        let has_tags = !record.tags.is_empty();
        let own = match has_tags {
            true => *input,
            false => Input { len: ending::of_tagless_game(input, start)?, is_last: true, ..*input },
        };
        let pass = match self.expects_long_comments {
            true => movetext::pass::<S, true>(simd, &own, start, &mut self.edges)?,
            false => movetext::pass::<S, false>(simd, &own, start, &mut self.edges)?,
        };
        self.expects_long_comments = pass.stop - start > LONG_SPAN * pass.edges / 2;
        let end = match input.padded[..pass.stop] {
            [.., b'\n'] => pass.stop,
            _ if pass.stop == input.len => pass.stop,
            _ => Cursor::new(input.padded).cut(pass.stop),
        };
        // The next game's byte order mark is no word of this one.
        let edges = match &mut self.edges[..pass.edges] {
            [edges @ .., start, _] if *start as usize >= end => edges,
            [.., last] if *last as usize > end => return Err(Miss::Declined),
            edges => edges,
        };
        if edges.is_empty() {
            return Err(Miss::Declined);
        }

        let survey = text::survey(simd, input, start, end);
        if survey.has_control {
            return Err(Miss::Declined);
        }
        text::copy(&input.padded[..end], edges, record);
        record.extent = text::extent(record, end, Some(tag_lines + survey.line_ends));

        let ending = ending::read(record.text(), edges.as_chunks().0).ok_or(Miss::Declined)?;
        if !has_tags || ending.result.is_none() {
            Seam { input, stop: pass.stop, text: record.text(), ending: &ending, has_tags }
                .check()?;
        }
        if !self.quoted.is_empty() {
            loose_tags::unquote(record, &self.quoted, &mut self.scratch);
        }
        if self.letters.as_ref().map(|(letters, _)| *letters) != input.settings.letters {
            self.letters = input.settings.letters.map(|it| (it, Box::new(it.ascii_table())));
        }
        record.moves_end = ending.span.start;
        let lookup = match &self.letters {
            Some((_, table)) => Lookup::Shape(table),
            None if self.expects_other_notation => Lookup::Shape(&PieceLetters::NO_CHANGE),
            None => Lookup::Word,
        };
        let numbers =
            words::read(ending.moves, input.settings, lookup, record).ok_or(Miss::Declined)?;
        self.expects_other_notation = record.repairs.len() > MANY_REPAIRS;
        record.numbers = Some(numbers.wrapping_add(pass.numbers));
        finish(&ending, record).ok_or(Miss::Declined)?;

        let holds_game = |token| matches!(token, Token::Comment(text) if holds_tag(text));
        if survey.has_quote && record.tokens().any(holds_game) {
            return Err(Miss::Declined);
        }
        Ok(end)
    }

    /// A game that has only tags.
    fn without_moves(&mut self, game: &[u8], record: &mut Record) -> usize {
        text::copy(game, &mut [], record);
        record.extent = text::extent(record, game.len(), None);
        record.moves_end = record.tags.last().map_or(0, |tag| tag.value.end);
        loose_tags::unquote(record, &self.quoted, &mut self.scratch);
        record.repairs.add(WarningKind::MissingResult, record.moves_end..record.moves_end);
        game.len()
    }
}

/// Adds the result and what follows it.
#[inline(always)]
fn finish(ending: &Ending<'_>, record: &mut Record) -> Option<()> {
    record.terminator = ending.result;
    let span = ending.span.clone();
    match ending.result {
        Some(result) if result.as_str().as_bytes() == &record.text.as_bytes()[span.clone()] => {}
        Some(_) => record.repairs.add(WarningKind::ResultSpelling, span),
        None => {
            // With a tag such as `0-0`, the last token may be the result.
            let is_usual = |tag: &str| tag.parse::<shakmaty::Outcome>().is_ok();
            // A comment's span ends before its `}`, as the grammar's token does.
            let end = ending.moves.last()?[1] as usize;
            if !record.tags().get("Result").is_none_or(is_usual)
                || !matches!(&record.text[end..span.end], "" | "}")
            {
                return None;
            }
            record.moves_end = end;
            record.repairs.add(WarningKind::MissingResult, record.moves_end..record.moves_end);
        }
    }
    for &[open, close] in ending.comments_after {
        record.repairs.add(WarningKind::StrayComment, open as usize..open as usize);
        record.tokens.push(Raw::comment(open as usize + 1..close as usize));
    }
    Some(())
}
