//! A place in a line, and the ways to read on from it.

use alloc::{string::String, vec::Vec};

use crate::{ParseError, ParseErrorKind, UciMove};

/// Blanks, tabs, line ends and the other control bytes all separate tokens.
#[inline]
fn is_blank(byte: u8) -> bool {
    byte <= b' '
}

/// Adds a word to a text, after a blank.
pub(super) fn append(text: &mut String, word: &str) {
    if !text.is_empty() {
        text.push(' ');
    }
    text.push_str(word);
}

/// Always stands at the start of a token, or at the end. A read that fails does not move it.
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
        let length = self.rest.iter().position(|&b| is_blank(b)).unwrap_or(self.rest.len());
        &self.line[self.offset()..][..length]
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
        let digits = self.rest.strip_prefix(b"+").unwrap_or(self.rest);
        let (mut rest, mut value) = (digits, 0_u64);
        while let [digit @ b'0'..=b'9', tail @ ..] = rest {
            value = value.checked_mul(10)?.checked_add(u64::from(digit - b'0'))?;
            rest = tail;
        }
        if rest.len() == digits.len() || rest.first().is_some_and(|&b| !is_blank(b)) {
            return None;
        }
        let value = T::try_from(value).ok()?;
        self.rest = rest;
        self.advance(0);
        Some(value)
    }

    /// Takes a whole number of either sign that fits `T`.
    #[inline]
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

    pub(super) fn uci_move(&mut self) -> Option<UciMove> {
        self.take_if(|token| UciMove::read(token.as_bytes()))
    }

    /// Takes moves for as long as there are some. Those with more to them than two squares must
    /// also pass `allowed`.
    #[inline]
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
            match self.take_if(|token| UciMove::read(token.as_bytes()).filter(|&m| allowed(m))) {
                Some(m) => moves.push(m),
                None => return moves,
            }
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
