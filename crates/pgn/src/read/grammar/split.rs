//! Decides where a game ends, on bytes, before it is decoded.
//!
//! A game ends at whichever comes first:
//! - anything but a comment, after a result outside all variations;
//! - a tag, once the moves have begun;
//! - a group of tags that repeats a name of an earlier group, when there are no moves;
//! - a second `Event` tag that more repeats follow, or one that starts inside a cut-off tag;
//! - without tags, a line that starts again at move 1;
//! - the next game's tags, when a comment is unclosed (see [`Splitter::comment`]).
//!
//! Prose between games is a piece of its own, so that it is reported once and not read as moves.

use std::collections::HashSet;

use super::cursor::Cursor;
use crate::values::result;

/// What follows the bytes at hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Beyond {
    /// More may come.
    Unknown,
    /// The end of the input.
    Nothing,
    /// More than a game may hold.
    TooMuch,
}

/// The first piece of the input, with its length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Piece {
    Game(usize),
    /// Only white space and `%` lines.
    Blank(usize),
    /// No end within the limit.
    Unfinished(usize),
}

/// The first piece of `bytes`, or `None` if that depends on bytes still to come.
pub(crate) fn split(bytes: &[u8], beyond: Beyond) -> Option<Piece> {
    let mut splitter = Splitter { input: Cursor::new(bytes), ..Splitter::default() };
    let end = splitter.game();
    settle(&splitter.input, beyond, end, splitter.fallback).map(|piece| match piece {
        Piece::Game(len) | Piece::Unfinished(len) if !splitter.any_token => Piece::Blank(len),
        piece => piece,
    })
}

/// Whether the first game of a whole file ends exactly at `at`.
pub(crate) fn is_boundary(bytes: &[u8], at: usize) -> bool {
    split(bytes, Beyond::Nothing) == Some(Piece::Game(at))
}

/// Like [`split`], from the middle of a game that was too long: up to the next game's tags.
pub(crate) fn resume(bytes: &[u8], beyond: Beyond) -> Option<Piece> {
    let input = Cursor::new(bytes);
    let end = memchr::memchr_iter(b'[', bytes).find(|&at| opens_game(&input, at));
    let end = end.map_or_else(|| input.end(), |at| input.cut(at));
    settle(&input, beyond, end, None)
}

fn settle(
    input: &Cursor<'_>,
    beyond: Beyond,
    end: usize,
    fallback: Option<usize>,
) -> Option<Piece> {
    match beyond {
        _ if !input.starved() => Some(Piece::Game(end)),
        Beyond::Unknown => None,
        Beyond::Nothing => Some(Piece::Game(end)),
        Beyond::TooMuch => {
            Some(fallback.map_or_else(|| Piece::Unfinished(input.safe_cut()), Piece::Game))
        }
    }
}

/// Whether a tag at `at` looks like a game's first: it starts a line after a blank line or a result,
/// or, as where a cut-off file was joined to the next, the line after it is a tag too.
///
/// The writer starts no line of a comment with `[`, so its own comments never pass for that.
fn opens_game(input: &Cursor<'_>, at: usize) -> bool {
    let (word, line_ends) = input.look_back(at);
    let Some(name) = input.quoted_tag_name(at) else { return false };
    line_ends > 1
        || line_ends == 1 && (is_result(word) || name == b"Event")
        || at > 0 && input.is_before_tag_line(at)
}

pub(crate) fn is_result(word: &[u8]) -> bool {
    let may_be = matches!(word.first(), Some(b'0' | b'1' | b'*' | b'+' | b'-' | b'=' | 0x80..));
    if word.len() > 12 || !may_be {
        return false;
    }
    result::of_word(&tabiya_files::text(word)).is_some()
}

/// Whether a word could be a move. It errs towards yes: the grammar has the last word.
pub(crate) fn is_move(word: &[u8]) -> bool {
    let square = |pair: &[u8]| matches!(pair, [b'a'..=b'h', b'1'..=b'8']);
    matches!(word, [b'O' | b'o' | b'0', b'-', ..] | b"--" | b"---" | b"<>" | b"Z0")
        || word.len() <= 12 && word.windows(2).any(square)
}

/// Whether `1.` and a move stand at `at`.
pub(crate) fn is_first_move(input: &Cursor<'_>, at: usize) -> bool {
    if input.get(at) != Some(b'1') || input.get(at + 1) != Some(b'.') {
        return false;
    }
    let (next, _) = input.skip_space(at + 2);
    !input.bytes[at + 2..next].contains(&b'.')
        && input.get(next).is_some()
        && is_move(input.word(next))
}

fn is_number(word: &[u8]) -> bool {
    word.len() <= 3 && word.iter().all(u8::is_ascii_digit)
}

#[derive(Default)]
struct Splitter<'a> {
    input: Cursor<'a>,
    /// The tag names before the last blank line or comment, and those since.
    earlier_names: HashSet<&'a [u8]>,
    names: HashSet<&'a [u8]>,
    second_event: Option<usize>,
    /// Where the tags in `names` start.
    group: usize,
    tagged: bool,
    in_moves: bool,
    moves: usize,
    depth: usize,
    any_token: bool,
    /// An end that holds if the limit comes before anything better.
    fallback: Option<usize>,
}

impl<'a> Splitter<'a> {
    fn game(&mut self) -> usize {
        let (mut at, mut after_comment, mut after_result) = (0, false, false);
        loop {
            let line_ends;
            (at, line_ends) = self.input.skip_space(at);
            let Some(byte) = self.input.get(at) else { return at };
            if self.input.is_escape(at) {
                at = self.input.line_end(at);
                continue;
            }
            self.any_token = true;
            let parted = line_ends > 1 || std::mem::take(&mut after_comment);
            match byte {
                b'{' => match self.comment(at) {
                    Ok(end) => (at, after_comment) = (end, true),
                    Err(end) => return end,
                },
                b';' => at = self.input.line_end(at),
                b'(' => (at, self.depth) = (at + 1, self.depth + 1),
                b')' => (at, self.depth) = (at + 1, self.depth.saturating_sub(1)),
                b',' | b'}' if self.tagged || self.in_moves => at += 1,
                b'[' if self.is_tag(at, line_ends) => match self.tag(at, parted) {
                    Ok(end) => at = end,
                    Err(end) => return end,
                },
                _ => {
                    let word = self.word(at);
                    let result = is_result(word);
                    if !self.tagged && !self.in_moves && self.is_prose(word, at) {
                        return self.prose(at);
                    }
                    let done = after_result || self.could_be_over(line_ends);
                    if !self.tagged && done && line_ends > 0 && is_first_move(&self.input, at) {
                        return self.input.cut(at);
                    }
                    at += word.len();
                    if result && self.depth == 0 {
                        return self.tail(at);
                    }
                    after_result = result;
                    self.moves += usize::from(self.depth == 0 && is_move(word));
                    let is_forfeit = matches!(word, b"+-" | b"-+" | b"+/-" | b"-/+");
                    self.in_moves |= self.moves > 0 || is_number(word) || is_forfeit;
                }
            }
        }
    }

    fn word(&self, at: usize) -> &'a [u8] {
        let decimal = self.input.decimal_word(at);
        // In `0-0,5. Nf3` the 5 is a move number.
        let is_whole = is_result(decimal) && self.input.get(at + decimal.len()) != Some(b'.');
        if is_whole { decimal } else { self.input.word(at) }
    }

    /// Whether a `1.` after so many line ends would be another game's. On the line after a first
    /// move it may be Black's.
    fn could_be_over(&self, line_ends: usize) -> bool {
        let fewest_moves = if line_ends > 1 { 1 } else { 2 };
        self.depth == 0 && self.moves >= fewest_moves
    }

    /// Among the moves, a bracket has to look more like a tag than it does at the top.
    fn is_tag(&self, at: usize, line_ends: usize) -> bool {
        self.input.quoted_tag_name(at).is_some()
            || (!self.in_moves || line_ends > 1) && self.input.tag_name(at).is_some()
    }

    /// The end of the tag, or else the end of the game that the tag does not belong to.
    fn tag(&mut self, at: usize, parted: bool) -> Result<usize, usize> {
        if self.in_moves {
            return Err(self.input.cut(at));
        }
        if parted {
            self.earlier_names.extend(std::mem::take(&mut self.names));
            self.group = at;
        }
        let (name, value) = self.input.tag_name(at).unwrap_or((&[], at + 1));
        // In Windows-1252 this byte is a letter, though before a wide space it passes for part of that.
        let name = name.strip_suffix(b"\xc2").unwrap_or(name);
        if self.earlier_names.contains(name) {
            return Err(self.input.cut(self.group));
        }
        let is_repeat = !self.names.insert(name);
        match (self.second_event, name) {
            (None, b"Event") if is_repeat => self.second_event = Some(at),
            (Some(event), name) if is_repeat && name != b"Event" => {
                return Err(self.input.cut(event));
            }
            _ => {}
        }
        (self.tagged, self.depth) = (true, 0);
        let end = self.input.tag_end(value);
        let inner = memchr::memmem::find(&self.input.bytes[at + 1..end], b"[Event \"")
            .map(|len| at + 1 + len);
        // A regular value may end in `[Event `.
        inner.filter(|inner| self.input.bytes[inner + 8..end].contains(&b'"')).map_or(Ok(end), Err)
    }

    /// The end of the comment, or else the end of the game that it leaves unclosed.
    ///
    /// A comment may quote a whole game. So once it holds the start of a game, it counts as
    /// unclosed only if a `{` or the end of the input comes before its `}`.
    fn comment(&mut self, open: usize) -> Result<usize, usize> {
        let mut next_game = None;
        for at in memchr::memchr3_iter(b'{', b'}', b'[', &self.input.bytes[open..]) {
            let at = open + at;
            match (self.input.bytes[at], next_game) {
                (b'}', _) => return Ok(at + 1),
                (b'{', Some(end)) => return Err(end),
                (b'[', None) if opens_game(&self.input, at) => next_game = Some(self.input.cut(at)),
                _ => {}
            }
        }
        self.fallback = next_game;
        let end = self.input.end();
        Err(next_game.unwrap_or(end))
    }

    /// After the result. Comments stay with this game, unless a blank line sets them off and they
    /// open a game without tags. `%` lines go with what follows them.
    fn tail(&mut self, mut at: usize) -> usize {
        let (next, line_ends) = self.input.skip_space(at);
        if line_ends == 0
            && self.input.get(next).is_some()
            && matches!(self.input.word(next), b"ff" | b"FF")
        {
            at = next + 2;
        }
        let (mut set_off, mut escape) = (None, None);
        loop {
            let line_ends;
            (at, line_ends) = self.input.skip_space(at);
            match self.input.get(at) {
                None => {
                    self.fallback = Some(self.input.safe_cut());
                    return at;
                }
                Some(byte @ (b'{' | b';')) => {
                    set_off = set_off.or(escape).or((line_ends > 1).then_some(at));
                    escape = None;
                    match byte {
                        b';' => at = self.input.line_end(at),
                        _ => match self.comment(at) {
                            Ok(end) => at = end,
                            // It is no fault of the game before.
                            Err(end) => return set_off.map_or(end, |at| self.input.cut(at)),
                        },
                    }
                }
                Some(0 | b',') if escape.is_none() && set_off.is_none() => at += 1,
                Some(_) if self.input.is_escape(at) => {
                    escape = escape.or(Some(at));
                    at = self.input.line_end(at);
                }
                Some(b'[') => return self.input.cut(escape.unwrap_or(at)),
                Some(_) => return self.input.cut(set_off.or(escape).unwrap_or(at)),
            }
        }
    }

    fn is_prose(&self, word: &[u8], at: usize) -> bool {
        if is_result(word) {
            let (next, line_ends) = self.input.skip_space(at + word.len());
            return line_ends == 0 && !matches!(self.input.get(next), None | Some(b'{' | b'['));
        }
        !(is_number(word) || is_move(word) || word[0] == b'$')
    }

    /// Prose runs up to a tag, or a line that starts with a first move.
    fn prose(&self, start: usize) -> usize {
        let starts_game = |&at: &usize| match self.input.bytes[at] {
            b'[' => self.input.quoted_tag_name(at).is_some_and(|name| name.len() > 2),
            _ => self.input.look_back(at).1 > 0 && is_first_move(&self.input, at),
        };
        let candidates = memchr::memchr2_iter(b'[', b'1', &self.input.bytes[start + 1..]);
        let end = candidates.map(|at| start + 1 + at).find(starts_game);
        end.map_or_else(|| self.input.end(), |at| self.input.cut(at))
    }
}
