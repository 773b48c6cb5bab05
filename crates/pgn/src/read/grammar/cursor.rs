//! Looks at undecoded PGN for the splitter, and notes when it looks past the end.
//!
//! An answer that never touched the end holds whatever comes next. That is what makes reading
//! independent of where a buffer or a chunk ends.

use std::cell::Cell;
use tabiya_files::BOM;

#[derive(Default)]
pub(crate) struct Cursor<'a> {
    pub(super) bytes: &'a [u8],
    starved: Cell<bool>,
}

fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r' | 0x1a)
}

fn ends_word(byte: u8) -> bool {
    b"{}();[*,\0".contains(&byte)
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Cursor<'a> {
        Cursor { bytes, starved: Cell::new(false) }
    }

    pub(crate) fn starved(&self) -> bool {
        self.starved.get()
    }

    pub(super) fn end(&self) -> usize {
        self.starved.set(true);
        self.bytes.len()
    }

    pub(super) fn get(&self, at: usize) -> Option<u8> {
        if at >= self.bytes.len() {
            self.starved.set(true);
        }
        self.bytes.get(at).copied()
    }

    fn skip(&self, mut at: usize, test: impl Fn(u8) -> bool) -> usize {
        while self.get(at).is_some_and(&test) {
            at += 1;
        }
        at
    }

    /// The length of the space or dot at `at`, in UTF-8 or Windows-1252, or 0.
    fn space(&self, at: usize) -> usize {
        let three = |second, third: fn(u8) -> bool| {
            3 * usize::from(self.get(at + 1) == Some(second) && self.get(at + 2).is_some_and(third))
        };
        match self.get(at) {
            // Unless the byte continues a character of UTF-8.
            Some(0xa0 | 0x85) => usize::from(!matches!(
                self.bytes[..at],
                [.., (0xa1..)] | [.., (0xe0..), (0x80..)] | [.., (0xf0..), 0x80..0xc0, (0x80..)]
            )),
            Some(0xc2) => 2 * usize::from(self.get(at + 1) == Some(0xa0)),
            Some(0xe2) => three(0x80, |byte| matches!(byte, 0x80..=0x8b | 0xa6 | 0xaf)),
            Some(0xef) => three(0xbb, |byte| byte == 0xbf),
            Some(byte) => usize::from(is_blank(byte) || byte == b'.'),
            None => 0,
        }
    }

    fn ends_line(&self, at: usize) -> bool {
        self.bytes[at] == b'\r' || self.bytes[at] == b'\n' && !self.bytes[..at].ends_with(b"\r")
    }

    /// The next token, and how many lines end before it.
    pub(crate) fn skip_space(&self, mut at: usize) -> (usize, usize) {
        let mut line_ends = 0;
        while let len @ 1.. = self.space(at) {
            line_ends += usize::from(self.ends_line(at));
            at += len;
        }
        (at, line_ends)
    }

    /// The word before the white space before `at`, and how many lines end in that space.
    pub(super) fn look_back(&self, at: usize) -> (&'a [u8], usize) {
        let before = self.bytes[..at].strip_suffix(BOM).unwrap_or(&self.bytes[..at]);
        let end = before.iter().rposition(|&byte| !is_blank(byte)).map_or(0, |last| last + 1);
        let len = before[..end].iter().rev().take(16).take_while(|&&byte| !is_blank(byte)).count();
        (&before[end - len..end], (end..before.len()).filter(|&at| self.ends_line(at)).count())
    }

    /// Where to end a game whose successor starts at `at`: indentation goes with its line.
    pub(crate) fn cut(&self, at: usize) -> usize {
        let before = self.bytes[..at].strip_suffix(BOM).unwrap_or(&self.bytes[..at]);
        let indent = before.iter().rev().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
        let start = before.len() - indent;
        if matches!(before[..start].last(), Some(b'\n' | b'\r')) { start } else { before.len() }
    }

    /// Where to cut a piece that has no end. The last bytes stay for the next piece, as they may
    /// hold the start of a game; no character or CRLF is cut in two.
    pub(super) fn safe_cut(&self) -> usize {
        let mut at = self.bytes.len() - (self.bytes.len() / 2).min(256);
        for _ in 0..3 {
            at += usize::from(matches!(self.bytes.get(at), Some(0x80..0xc0)));
        }
        at + usize::from(self.bytes.get(at) == Some(&b'\n'))
    }

    pub(super) fn line_end(&self, at: usize) -> usize {
        memchr::memchr2(b'\n', b'\r', &self.bytes[at..]).map_or_else(|| self.end(), |len| at + len)
    }

    pub(super) fn is_escape(&self, at: usize) -> bool {
        let before = self.bytes[..at].strip_suffix(BOM).unwrap_or(&self.bytes[..at]);
        self.bytes[at] == b'%' && matches!(before.last(), None | Some(b'\n' | b'\r'))
    }

    /// The word at `at`, at least one byte long. Asterisks are a word of their own.
    pub(crate) fn word(&self, at: usize) -> &'a [u8] {
        if self.bytes[at] == b'*' {
            return &self.bytes[at..self.skip(at, |byte| byte == b'*')];
        }
        let mut end = at + 1;
        while self.get(end).is_some_and(|byte| !ends_word(byte)) && self.space(end) == 0 {
            end += 1;
        }
        &self.bytes[at..end]
    }

    /// The word at `at` with its decimal points and commas, as in `0-0.5`.
    pub(super) fn decimal_word(&self, at: usize) -> &'a [u8] {
        let mut end = at + self.word(at).len();
        for _ in 0..2 {
            if matches!(self.get(end), Some(b'.' | b','))
                && matches!(self.get(end + 1), Some(b'0' | b'5'))
            {
                end += 1 + self.word(end + 1).len();
            }
        }
        &self.bytes[at..end]
    }

    /// Where the next line starts, if this one ends at `at`.
    fn next_line(&self, at: usize) -> Option<usize> {
        match self.get(at)? {
            b'\r' if self.get(at + 1) == Some(b'\n') => Some(at + 2),
            b'\r' | b'\n' => Some(at + 1),
            _ => None,
        }
    }

    fn pad(&self, mut at: usize) -> usize {
        while matches!(self.get(at), Some(b' ' | b'\t' | 0xa0 | 0xc2)) && self.space(at) > 0 {
            at += self.space(at);
        }
        at
    }

    /// The name of the tag whose `[` is at `at`, and where its value starts.
    pub(super) fn tag_name(&self, at: usize) -> Option<(&'a [u8], usize)> {
        let start = self.pad(at + 1);
        self.get(start).filter(|&byte| byte.is_ascii_alphanumeric() || byte == b'_')?;
        let mut end = start + 1;
        while self.get(end).is_some_and(|byte| byte > b' ' && !b"\"[]{}".contains(&byte))
            && self.pad(end) == end
        {
            end += 1;
        }
        let value = self.pad(end);
        let on_next_line = self.next_line(value).map(|line| self.pad(line));
        let value = on_next_line.filter(|&at| self.get(at) == Some(b'"')).unwrap_or(value);
        (self.get(value) != Some(b']')).then(|| (&self.bytes[start..end], value))
    }

    pub(crate) fn quoted_tag_name(&self, at: usize) -> Option<&'a [u8]> {
        let (name, value) = self.tag_name(at)?;
        let quoted = match self.get(value)? {
            0xe2 => self.get(value + 2).is_some_and(|byte| matches!(byte, 0x9c | 0x9e)),
            byte => matches!(byte, b'"' | 0x93),
        };
        quoted.then_some(name)
    }

    /// Whether the tag at `at` is regular, ends its line, and has a tag on the next.
    pub(super) fn is_before_tag_line(&self, at: usize) -> bool {
        let Some((_, value)) = self.tag_name(at) else { return false };
        let close = self.skip(value + 1, |byte| !matches!(byte, b'"' | b'\n' | b'\r'));
        if self.get(close) != Some(b'"') || self.get(close + 1) != Some(b']') {
            return false;
        }
        let (next, line_ends) = self.skip_space(close + 2);
        // The writer may start a comment's line with a dot or a wide space before a `[`.
        line_ends == 1
            && self.bytes[close + 2..next].trim_ascii().is_empty()
            && self.get(next) == Some(b'[')
            && self.quoted_tag_name(next).is_some()
    }

    /// The end of the tag whose value starts at `value`, found as the grammar's `tag` finds it.
    pub(super) fn tag_end(&self, value: usize) -> usize {
        let in_line = |at| self.get(at).filter(|byte| !matches!(byte, b'\n' | b'\r'));
        if self.get(value) != Some(b'"') {
            let end = self.skip(value, |byte| !matches!(byte, b']' | b'\n' | b'\r'));
            return end + usize::from(in_line(end).is_some());
        }
        let closes = |at: usize| Some(self.pad(at + 1)).filter(|&end| self.get(end) == Some(b']'));
        let mut at = value + 1;
        while let Some(byte) = in_line(at).filter(|&byte| byte != b'"') {
            at += 1 + usize::from(byte == b'\\' && matches!(self.get(at + 1), Some(b'\\' | b'"')));
        }
        if let Some(end) = in_line(at).and_then(|_| closes(at)) {
            return end + 1;
        }
        at = value + 1;
        while let Some(byte) = in_line(at) {
            if let Some(end) = (byte == b'"').then(|| closes(at)).flatten() {
                return end + 1;
            }
            at += 1;
        }
        self.wrapped_end(value, at).unwrap_or(at)
    }

    /// The end of a tag whose value goes on after the line end at `at`.
    fn wrapped_end(&self, value: usize, at: usize) -> Option<usize> {
        let first = &self.bytes[value + 1..at];
        if first.contains(&b'"') || first.trim_ascii_end().ends_with(b"]") {
            return None;
        }
        let close = self.skip(self.next_line(at)?, |byte| !b"\"[\n\r".contains(&byte));
        self.get(close).filter(|&byte| byte == b'"')?;
        let end = self.pad(close + 1);
        (self.get(end) == Some(b']')).then_some(end + 1)
    }
}
