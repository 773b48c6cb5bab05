//! Fills lines with words. A word is written first, and moved to the next line if it is too long.

use crate::Node;

/// A comment up to this long stays on one line, which keeps `[%clk 0:01:00]` whole for line tools.
const SHORT: usize = 32;

pub(super) struct Lines {
    out: Vec<u8>,
    line_start: usize,
    /// The space before the last word, or the start of the line.
    space: usize,
    width: usize,
}

impl Lines {
    pub(super) fn new(out: Vec<u8>, width: usize) -> Lines {
        Lines { line_start: out.len(), space: out.len(), out, width }
    }

    pub(super) fn finish(mut self) -> Vec<u8> {
        self.wrap();
        self.out.extend_from_slice(b"\n\n");
        self.out
    }

    #[inline(always)]
    fn wrap(&mut self) {
        if self.out.len() - self.line_start > self.width && self.space > self.line_start {
            self.out[self.space] = b'\n';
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
        let (mut len, mut in_command) = (0, false);
        let is_short = text.split_ascii_whitespace().all(|word| {
            len += word.len() + 2 * word.matches('}').count() + 1;
            len <= short + 1
        });
        for (index, word) in text.split_ascii_whitespace().enumerate() {
            match index {
                0 => {}
                // At the start of a line these would look like a tag or an escape.
                _ if is_short || in_command || word.starts_with(['[', '%', '\u{feff}']) => {
                    self.out.push(b' ')
                }
                _ => self.spaced_word(),
            }
            in_command = word.starts_with("[%") && !word.contains(']');
            match word.contains('}') {
                true => self.out.extend(word.replace('}', "｝").bytes()),
                false => self.out.extend_from_slice(word.as_bytes()),
            }
        }
    }
}

/// Whether a comment has no `}`, and no white space but single blanks. It looks at eight bytes at a
/// time, and says no to fewer.
#[inline(always)]
fn is_tidy(text: &[u8]) -> bool {
    const ONES: u64 = u64::MAX / 255;
    let has_below =
        |word: u64, limit: u64| word.wrapping_sub(ONES * limit) & !word & (ONES << 7) != 0;
    let is_tidy = |bytes: &[u8; 8]| {
        let word = u64::from_le_bytes(*bytes);
        let blanks = word ^ (ONES * 0x20);
        !(has_below(word, 0x20)
            | has_below(word ^ (ONES * 0x7d), 1)
            | has_below(blanks | blanks >> 8 | 1 << 56, 1))
    };
    // The steps overlap, so that every pair of neighbours is seen.
    text.last_chunk().is_some_and(is_tidy)
        && (0..text.len() - 8).step_by(7).all(|at| text[at..].first_chunk().is_some_and(is_tidy))
}
