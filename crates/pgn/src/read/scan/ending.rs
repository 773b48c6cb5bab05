//! Where a scanned game ends, and its result. The splitter decides that for the grammar, and the
//! scanner goes on only where it is sure to agree.

use std::ops::Range;

use shakmaty::Outcome;

use super::input::{Input, Miss};
use crate::{
    read::grammar::{Cursor, split},
    values::result,
};

/// A game without tags is looked at line by line, and each of several on one line would look at
/// all of it.
const LONGEST_LINE: usize = 16 << 10;

/// Where the game after one without tags starts: on the line after a result, or at a line that
/// starts with `[` or `1.`.
pub(super) fn of_tagless_game(input: &Input<'_>, start: usize) -> Result<usize, Miss> {
    let bytes = &input.padded[..input.len];
    let mut at = start;
    loop {
        let line = &bytes[at..bytes.len().min(at + LONGEST_LINE)];
        let end = match memchr::memchr2(b'\n', b'\r', line) {
            Some(len) => at + len,
            None if line.len() == LONGEST_LINE => return Err(Miss::Declined),
            None => bytes.len(),
        };
        let next = bytes.len() - bytes[end..].trim_ascii_start().len();
        if next == bytes.len() {
            return if input.is_last { Ok(next) } else { Err(Miss::Short) };
        }
        let starts_game = bytes[next] == b'[' || bytes[next..].starts_with(b"1.");
        if starts_game || split::is_result(last_word(bytes[at..end].trim_ascii_end())) {
            return Ok(next);
        }
        // The splitter also passes over dots and wide spaces on its way to a `1.`.
        if Cursor::new(bytes).skip_space(next).0 > next {
            return Err(Miss::Declined);
        }
        at = next;
    }
}

/// The end of `bytes`, back to a space or a closing bracket.
#[inline(always)]
fn last_word(bytes: &[u8]) -> &[u8] {
    let is_in_word = |byte: &&u8| **byte > b' ' && !matches!(byte, b'}' | b')');
    &bytes[bytes.len() - bytes.iter().rev().take_while(is_in_word).count()..]
}

/// What follows a game's moves.
pub(super) struct Ending<'a> {
    /// The spans before the result.
    pub(super) moves: &'a [[u32; 2]],
    /// Where the result is written. Without one, this is empty and at the end of the last token.
    pub(super) span: Range<usize>,
    pub(super) result: Option<Outcome>,
    pub(super) comments_after: &'a [[u32; 2]],
}

/// Reads back from the end of a game's text.
#[inline(always)]
pub(super) fn read<'a>(text: &str, spans: &'a [[u32; 2]]) -> Option<Ending<'a>> {
    let bytes = text.as_bytes();
    let trim = |end: usize| bytes[..end].trim_ascii_end().len();
    let last = trim(bytes.len());
    let (mut end, mut count) = (last, spans.len());
    while let [.., [open, close]] = spans[..count]
        && close as usize + 1 == end
        && bytes[open as usize] == b'{'
    {
        (end, count) = (trim(open as usize), count - 1);
    }
    let span = end - last_word(&bytes[..end]).len()..end;
    let result = Outcome::from_ascii(&bytes[span.clone()]).ok();
    let Some(result) = result.or_else(|| result::of_word(text.get(span.clone())?)) else {
        return Some(Ending { moves: spans, span: last..last, result: None, comments_after: &[] });
    };
    let (mut moves, comments_after) = spans.split_at(count);
    while let [rest @ .., [start, end]] = moves
        && *end as usize > span.start
    {
        // A `)` that is glued to the result.
        if (*start as usize) < span.start {
            return None;
        }
        moves = rest;
    }
    Some(Ending { moves, span, result: Some(result), comments_after })
}

/// What the splitter would have made of the moves before `stop`.
pub(super) struct Seam<'a> {
    pub(super) input: &'a Input<'a>,
    pub(super) stop: usize,
    pub(super) text: &'a str,
    pub(super) ending: &'a Ending<'a>,
    pub(super) has_tags: bool,
}

impl Seam<'_> {
    /// Declines unless the splitter too ends the game here.
    #[inline(never)]
    pub(super) fn check(&self) -> Result<(), Miss> {
        let cursor = Cursor::new(&self.input.padded[..self.input.len]);
        let has_result = self.ending.result.is_some();
        let agrees = (self.has_tags || self.starts_as_game())
            && match self.input.padded[..self.input.len].get(self.stop) {
                None => true,
                Some(b'[') if has_result => true,
                Some(b'[') => {
                    self.starts_with_moves(1) && cursor.quoted_tag_name(self.stop).is_some()
                }
                // Comments after a result may open the next game.
                Some(byte) if has_result => {
                    byte.is_ascii_alphanumeric() && self.ending.comments_after.is_empty()
                }
                Some(_) => self.starts_with_moves(2) && split::is_first_move(&cursor, self.stop),
            };
        match cursor.starved() && !self.input.is_last {
            true => Err(Miss::Short),
            false => agrees.then_some(()).ok_or(Miss::Declined),
        }
    }

    fn words(&self) -> impl Iterator<Item = (usize, &[u8])> {
        let word = |&[start, end]: &[u32; 2]| {
            (start as usize, &self.text.as_bytes()[start as usize..end as usize])
        };
        self.ending.moves.iter().map(word).filter(|(_, word)| !word.starts_with(b"{"))
    }

    /// Whether the first so many words are moves of the main line, to the splitter too.
    fn starts_with_moves(&self, count: usize) -> bool {
        let is_move =
            |word: &[u8]| split::is_move(word) && !word.iter().any(|it| b"(){;,".contains(it));
        let words = self.words().filter(|(_, word)| !word.iter().all(u8::is_ascii_digit));
        words.take(count).filter(|(_, word)| is_move(word)).count() == count
    }

    /// Whether text without tags starts with `1.` or a move, so that it is no prose and not the rest
    /// of another game. Comments may come first.
    fn starts_as_game(&self) -> bool {
        let Some((first, _)) = self.words().next() else { return false };
        let comments = self.ending.moves.iter().take_while(|span| (span[0] as usize) < first);
        let mut start = 0;
        for &[open, close] in comments {
            if !self.text[start..open as usize]
                .trim_start_matches('\u{feff}')
                .trim_ascii()
                .is_empty()
            {
                return false;
            }
            start = close as usize + 1;
        }
        let head = self.text[start..].trim_start_matches('\u{feff}').trim_ascii_start();
        let is_numbered = head.starts_with("1.") || head.starts_with("1 ");
        (is_numbered
            || self.text.len() - head.len() == first && !head.starts_with(char::is_numeric))
            && self.starts_with_moves(1)
    }
}
