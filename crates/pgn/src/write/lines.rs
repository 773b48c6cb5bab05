//! Fills lines with words. A word is written first, and moved to the next line if it is too long.

use super::words::{Word, words};
use crate::{Format, Node};

/// A comment up to this long stays on one line, which keeps `[%clk 0:01:00]` whole for line tools.
const SHORT: usize = 32;

pub(super) struct Lines {
    out: Vec<u8>,
    line_start: usize,
    /// The last place where the line may end. A space is there, unless two commands touch.
    space: usize,
    width: usize,
    paragraphs: bool,
}

impl Lines {
    pub(super) fn new(out: Vec<u8>, format: Format) -> Lines {
        let Format { width, paragraphs, .. } = format;
        Lines { line_start: out.len(), space: out.len(), out, width, paragraphs }
    }

    pub(super) fn finish(mut self) -> Vec<u8> {
        self.wrap();
        self.out.extend_from_slice(b"\n\n");
        self.out
    }

    #[inline(always)]
    fn wrap(&mut self) {
        if self.out.len() - self.line_start > self.width && self.space > self.line_start {
            match self.out[self.space] {
                b' ' => self.out[self.space] = b'\n',
                _ => self.out.insert(self.space, b'\n'),
            }
            self.line_start = self.space + 1;
        }
    }

    /// Starts a word, to be appended to the result. A `(` sticks to the word after it.
    #[inline(always)]
    pub(super) fn word(&mut self) -> &mut Vec<u8> {
        if self.out.last() != Some(&b'(') {
            self.spaced_word();
        }
        &mut self.out
    }

    #[inline(always)]
    fn spaced_word(&mut self) {
        self.wrap();
        if self.out.len() > self.line_start {
            self.space = self.out.len();
            self.out.push(b' ');
        }
    }

    /// Starts a word that needs no space before it, but may go to the next line.
    fn touching_word(&mut self) {
        self.wrap();
        self.space = self.out.len();
    }

    pub(super) fn close(&mut self) {
        self.out.push(b')');
    }

    /// By hand, since `write!` is slow.
    #[inline(always)]
    pub(super) fn number(&mut self, node: Node<'_>) {
        let out = self.word();
        match node.number() {
            number @ ..10 => out.push(b'0' + number as u8),
            number @ ..100 => {
                out.extend_from_slice(&[b'0' + number as u8 / 10, b'0' + number as u8 % 10])
            }
            number => out.extend(number.to_string().bytes()),
        }
        out.extend_from_slice(b"...");
        out.truncate(out.len() - node.mover().fold_wb(2, 0));
    }

    #[inline(always)]
    pub(super) fn comment(&mut self, text: &str) {
        self.word().extend_from_slice(b"{ ");
        let short = SHORT.min(self.width.saturating_sub(6));
        if text.len() <= short && is_tidy(text.as_bytes()) {
            self.out.extend_from_slice(text.as_bytes());
        } else {
            self.words(text, short);
        }
        self.out.extend_from_slice(b" }");
    }

    fn words(&mut self, text: &str, short: usize) {
        // The length as written counts, so that writing the output again changes nothing.
        let mut len = 0;
        let is_short = words(text).all(|word| {
            len += usize::from(!word.gap.is_empty()) + word.written_len();
            len <= short
        });
        let mut in_command = false;
        for (index, word) in words(text).enumerate() {
            let line_ends = self.kept_line_ends(&word);
            if line_ends > 0 {
                self.end_lines(line_ends);
                // The space keeps a reader from seeing an escape line.
                self.out.extend(word.is_unsafe_first().then_some(b' '));
            } else if index == 0 || is_short || in_command || word.is_unsafe_first() {
                self.out.extend((!word.gap.is_empty()).then_some(b' '));
            } else if word.gap.is_empty() {
                self.touching_word();
            } else {
                self.spaced_word();
            }
            in_command = word.opens_command();
            word.append_to(&mut self.out);
        }
    }

    /// How many of the line ends before a word are the author's, and are to be kept.
    fn kept_line_ends(&self, word: &Word<'_>) -> usize {
        if !self.paragraphs {
            return 0;
        }
        match word.gap.matches('\n').count() {
            // A single one may be where an earlier writer wrapped the line.
            1 if self.width < usize::MAX => 0,
            1.. if word.looks_like_tag() => 0,
            count => count.min(2),
        }
    }

    fn end_lines(&mut self, count: usize) {
        self.wrap();
        self.out.extend(std::iter::repeat_n(b'\n', count));
        self.line_start = self.out.len();
    }
}

/// Whether a comment has no `}`, and no white space but single blanks. It looks at eight bytes at a
/// time, and says no to fewer.
#[inline(always)]
fn is_tidy(text: &[u8]) -> bool {
    let is_tidy = |bytes: &[u8; 8]| {
        let word = u64::from_le_bytes(*bytes);
        // A byte is zero here if it is a blank, and in `pairs` if the next one is too. The last
        // byte has no next one.
        let blanks = word ^ each_byte(b' ');
        let pairs = blanks | blanks >> 8 | LAST_BYTE;
        !(has_byte_below(word, b' ')
            | has_byte_below(word ^ each_byte(b'}'), 1)
            | has_byte_below(pairs, 1))
    };
    // The steps overlap, so that every pair of neighbours is seen.
    text.last_chunk().is_some_and(is_tidy)
        && (0..text.len() - 8).step_by(7).all(|at| text[at..].first_chunk().is_some_and(is_tidy))
}

const LAST_BYTE: u64 = 0xff << 56;

const fn each_byte(byte: u8) -> u64 {
    u64::from_le_bytes([byte; 8])
}

/// Subtracting `limit` sets the top bit of a byte that is below it, where it was not set before.
const fn has_byte_below(word: u64, limit: u8) -> bool {
    word.wrapping_sub(each_byte(limit)) & !word & each_byte(0x80) != 0
}
