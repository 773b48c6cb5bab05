//! A place in a line, and the ways to read on from it.

use alloc::{string::String, vec::Vec};

use crate::{ParseError, ParseErrorKind, UciMove};

/// Blanks, tabs, line ends and the other control bytes all separate tokens.
#[inline]
fn split_token(bytes: &[u8]) -> (&[u8], &[u8]) {
    bytes.split_at(bytes.iter().position(|&byte| byte <= b' ').unwrap_or(bytes.len()))
}

#[cold]
fn unusual_number(bytes: &[u8]) -> Option<(u64, &[u8])> {
    let (token, rest) = split_token(bytes);
    Some((str::from_utf8(token).ok()?.parse().ok()?, rest))
}

/// Adds a word to a text, after a blank.
pub(super) fn append(text: &mut String, word: &str) {
    if !text.is_empty() {
        text.push(' ');
    }
    text.push_str(word);
}

/// Always stands at the start of a token, or at the end. A read that fails does not move it.
///
/// What `info` needs is inlined by force, which keeps the cursor in registers.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    line: &'a str,
    rest: &'a [u8],
}

impl<'a> Cursor<'a> {
    #[inline]
    pub(super) fn new(line: &'a str) -> Self {
        // Some shells put a byte order mark at the start of a pipe.
        let rest = line.strip_prefix('\u{feff}').unwrap_or(line).as_bytes();
        let mut cursor = Self { line, rest };
        cursor.advance(0);
        cursor
    }

    #[inline]
    fn advance(&mut self, length: usize) {
        self.rest = &self.rest[length..];
        while let [0..=b' ', rest @ ..] = self.rest {
            self.rest = rest;
        }
    }

    fn offset(&self) -> usize {
        self.line.len() - self.rest.len()
    }

    #[inline]
    pub(super) fn is_done(&self) -> bool {
        self.rest.is_empty()
    }

    #[inline]
    pub(super) fn first_byte(&self) -> Option<u8> {
        self.rest.first().copied()
    }

    /// The next token, which is empty at the end.
    #[inline]
    pub(super) fn peek(&self) -> &'a str {
        &self.line[self.offset()..][..split_token(self.rest).0.len()]
    }

    /// Takes the next token if `read` makes something of it.
    #[inline]
    pub(super) fn take_if<T>(&mut self, read: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let token = self.peek();
        let value = read(token)?;
        self.advance(token.len());
        Some(value)
    }

    /// Takes the next token if it is `word`.
    #[inline(always)]
    pub(super) fn eat(&mut self, word: &str) -> bool {
        match self.rest.strip_prefix(word.as_bytes()) {
            Some([0..=b' ', rest @ ..] | rest @ []) => {
                self.rest = rest;
                self.advance(0);
                true
            }
            _ => false,
        }
    }

    /// Takes all that is left, with its inner blanks.
    #[inline(always)]
    pub(super) fn text(&mut self) -> &'a str {
        let text = &self.line[self.offset()..];
        self.rest = &[];
        text.trim_end_matches(|c| c <= ' ')
    }

    /// Takes tokens until `ends` holds, and joins them with single blanks.
    pub(super) fn words(&mut self, ends: impl Fn(Self) -> bool) -> String {
        let mut words = String::new();
        while !ends(*self)
            && let Some(word) = self.next()
        {
            append(&mut words, word);
        }
        words
    }

    /// Takes a whole number that fits `T`, with or without a plus sign.
    #[inline(always)]
    pub(super) fn unsigned<T: TryFrom<u64>>(&mut self) -> Option<T> {
        let (mut rest, mut value) = (self.rest, 0_u64);
        while let [digit @ b'0'..=b'9', tail @ ..] = rest {
            value = value.wrapping_mul(10).wrapping_add(u64::from(digit - b'0'));
            rest = tail;
        }
        // Up to 19 digits cannot have wrapped.
        let (value, rest) = match (self.rest.len() - rest.len(), rest) {
            (1..20, [0..=b' ', rest @ ..] | rest @ []) => (value, rest),
            _ => unusual_number(self.rest)?,
        };
        let value = T::try_from(value).ok()?;
        self.rest = rest;
        self.advance(0);
        Some(value)
    }

    /// Takes a whole number of either sign that fits `T`.
    #[inline(always)]
    pub(super) fn signed<T: TryFrom<i128>>(&mut self) -> Option<T> {
        let (sign, rest) = match self.rest {
            [b'-', b'0'..=b'9', ..] => (-1, &self.rest[1..]),
            rest => (1, rest),
        };
        let mut after = Self { rest, ..*self };
        let value = T::try_from(sign * i128::from(after.unsigned::<u64>()?)).ok()?;
        *self = after;
        Some(value)
    }

    #[inline(always)]
    pub(super) fn uci_move(&mut self) -> Option<UciMove> {
        let (token, _) = split_token(self.rest);
        UciMove::read(token).inspect(|_| self.advance(token.len()))
    }

    /// Takes moves for as long as there are some. Those with more to them than two squares must
    /// also pass `allowed`.
    #[inline(always)]
    pub(super) fn moves(&mut self, allowed: impl Fn(UciMove) -> bool) -> Vec<UciMove> {
        let mut moves = Vec::with_capacity((self.rest.len() + 1) / 5);
        loop {
            while let &[a, b, c, d, ref tail @ ..] = self.rest
                && let [b' ', rest @ ..] | rest @ [] = tail
                && let Some(m) = UciMove::read_plain([a, b, c, d])
            {
                moves.push(m);
                self.rest = rest;
            }
            self.advance(0);
            if self.is_done() {
                return moves;
            }
            let mut after = *self;
            let Some(m) = after.uci_move().filter(|&m| allowed(m)) else { return moves };
            moves.push(m);
            *self = after;
        }
    }

    /// Says that the next token is not what `command` needs.
    #[cold]
    pub(super) fn error(&self, command: &'static str, expected: &'static str) -> ParseError {
        let kind = match self.rest {
            [] => ParseErrorKind::MissingArgument,
            _ => ParseErrorKind::BadArgument,
        };
        let column = self.line[..self.offset()].chars().count() + 1;
        ParseError { kind, command: Some(command), expected, token: self.peek().into(), column }
    }

    /// Says that the line holds no message.
    #[cold]
    pub(super) fn unknown(&self, expected: &'static str) -> ParseError {
        ParseError {
            kind: ParseErrorKind::UnknownCommand,
            command: None,
            ..self.error("", expected)
        }
    }
}

impl<'a> Iterator for Cursor<'a> {
    type Item = &'a str;

    #[inline]
    fn next(&mut self) -> Option<&'a str> {
        self.take_if(|token| (!token.is_empty()).then_some(token))
    }
}
