//! The fast path. It takes regular games and the habits that run through whole files, and gives the
//! grammar's record for them, warnings and all. Any other game it declines, so it reports no errors.
//!
//! `tags` or `loose_tags` reads the tags, `movetext` finds the words and comments, `ending` the
//! result, and `words` makes the tokens.

mod block;
mod edges;
mod ending;
mod input;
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

pub(super) use self::input::{Input, Miss, PADDING};
use self::{
    ending::{Ending, Seam},
    loose_tags::{End, Quoting},
    words::Lookup,
};
use super::grammar::{Cursor, holds_tag};
use crate::{MoveToken, PieceLetters, Record, Token, WarningKind, token::Raw};

/// From so many bytes a span, it pays to jump over the middle of comments.
const LONG_SPAN: usize = 48;

/// With more, a game is likely in long algebraic notation or the like, and so is the next.
const MANY_REPAIRS: usize = 12;

/// How much of a game is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Want {
    Tags,
    All,
}

/// Working space, and what the games before suggest about the next. No result depends on it.
#[derive(Default)]
pub(super) struct Scanner {
    edges: Vec<u32>,
    quoted: Vec<(usize, Quoting)>,
    scratch: String,
    notation: Notation,
    expects_long_comments: bool,
}

/// What is known of how the moves are written.
#[derive(Default)]
struct Notation {
    /// Another language's piece letters, and the table that makes them English.
    letters: Option<(PieceLetters, Box<[u8; 256]>)>,
    expects_other: bool,
}

impl Notation {
    #[inline(always)]
    fn lookup(&mut self, letters: Option<PieceLetters>) -> Lookup<'_> {
        if self.letters.as_ref().map(|(known, _)| *known) != letters {
            self.letters = letters.map(|it| (it, Box::new(it.ascii_table())));
        }
        match &self.letters {
            Some((_, table)) => Lookup::Shape(table),
            None if self.expects_other => Lookup::Shape(&PieceLetters::NO_CHANGE),
            None => Lookup::Word,
        }
    }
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
        record.unread_moves = Some(record.tags.last().map_or(0, |tag| tag.value.end + "\"]".len()));
        Ok(end)
    }

    /// Goes from the outside in, and each step may decline:
    ///
    /// 1. The tags, which end where the moves start.
    /// 2. One pass over the moves, for the edges of words and comments and for the game's end.
    /// 3. The text, copied into the record.
    /// 4. The result. Without one, or without tags, the splitter must agree on the end.
    /// 5. The words before the result, as tokens.
    #[inline(always)]
    fn game<S: Simd>(
        &mut self,
        simd: S,
        input: &Input<'_>,
        record: &mut Record,
    ) -> Result<usize, Miss> {
        let (start, tag_lines) = match self.tags(simd, input, record)? {
            End::Moves { start, line_ends } => (start, line_ends),
            End::Game(end) => return Ok(self.without_moves(&input.padded[..end], record)),
        };
        let has_tags = !record.tags.is_empty();

        let pass = self.pass(simd, input, start, has_tags)?;
        let end = end_of_game(input, pass.stop);
        let edges = edges_before(end, &mut self.edges[..pass.edges]).ok_or(Miss::Declined)?;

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

        record.moves_end = ending.span.start;
        let lookup = self.notation.lookup(input.settings.letters);
        let numbers =
            words::read(ending.moves, input.settings, lookup, record).ok_or(Miss::Declined)?;
        self.notation.expects_other = record.repairs.len() > MANY_REPAIRS;
        record.numbers = Some(numbers.wrapping_add(pass.numbers));
        finish(&ending, record).ok_or(Miss::Declined)?;

        let holds_game = |token| matches!(token, Token::Comment(text) if holds_tag(text));
        if survey.has_quote && record.tokens().any(holds_game) {
            return Err(Miss::Declined);
        }
        Ok(end)
    }

    /// Reads regular tags in one go, and any others one by one.
    #[inline(always)]
    fn tags<S: Simd>(
        &mut self,
        simd: S,
        input: &Input<'_>,
        record: &mut Record,
    ) -> Result<End, Miss> {
        self.quoted.clear();
        let more_follow = |end| input.padded[end..input.len].trim_ascii_start().starts_with(b"[");
        match tags::read(simd, input, &mut self.edges, &mut record.tags) {
            Ok(start) if !more_follow(start) => {
                Ok(End::Moves { start, line_ends: record.tags.len() as u64 })
            }
            Err(Miss::Short) => Err(Miss::Short),
            _ => {
                record.tags.clear();
                loose_tags::read(simd, input, &mut record.tags, &mut self.quoted)
            }
        }
    }

    /// The pass stops at the next game's tags, so a game without any is measured first.
    #[inline(always)]
    fn pass<S: Simd>(
        &mut self,
        simd: S,
        input: &Input<'_>,
        start: usize,
        has_tags: bool,
    ) -> Result<movetext::Pass, Miss> {
        let own = match has_tags {
            true => *input,
            false => Input { len: ending::of_tagless_game(input, start)?, is_last: true, ..*input },
        };
        let pass = match self.expects_long_comments {
            true => movetext::pass::<S, true>(simd, &own, start, &mut self.edges)?,
            false => movetext::pass::<S, false>(simd, &own, start, &mut self.edges)?,
        };
        self.expects_long_comments = pass.stop - start > LONG_SPAN * pass.edges / 2;
        Ok(pass)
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

/// The pass has stopped at the next game's first tag. What stands before that on its line is its own.
#[inline(always)]
fn end_of_game(input: &Input<'_>, stop: usize) -> usize {
    let is_clean = stop == input.len || input.padded[..stop].ends_with(b"\n");
    if is_clean { stop } else { Cursor::new(input.padded).cut(stop) }
}

/// The edges of the game's own words. `None` if it has none, or one goes past its end.
#[inline(always)]
fn edges_before(end: usize, edges: &mut [u32]) -> Option<&mut [u32]> {
    let len = match *edges {
        // The next game's byte order mark is no word of this one.
        [.., start, _] if start as usize >= end => edges.len() - 2,
        [.., last] if last as usize > end => return None,
        _ => edges.len(),
    };
    (len > 0).then(|| &mut edges[..len])
}

/// A word's move, if it is one in standard notation.
#[inline]
pub(super) fn standard_move(word: &str) -> Option<MoveToken> {
    known::learn(word, false).filter(|code| code & moves::LOOSE == 0).map(MoveToken::from_bits)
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
