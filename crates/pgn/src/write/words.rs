//! Cuts a comment into the pieces between which a line may end.

use crate::comment::commands;

pub(super) struct Word<'a> {
    /// The white space before it. None is there before the first, or between commands that touch.
    pub(super) gap: &'a str,
    pub(super) text: &'a str,
    /// The comment from this word on.
    pub(super) rest: &'a str,
}

/// The words of a trimmed comment. A command with a quote in it is one word, since white space in a
/// quoted operand is part of its value.
pub(super) fn words(comment: &str) -> impl Iterator<Item = Word<'_>> {
    let bytes = comment.as_bytes();
    let searched = if memchr::memchr(b'"', bytes).is_some() { comment } else { "" };
    let spans = commands(searched).map(|(span, ..)| span);
    let mut quoting = spans.filter(|span| bytes[span.clone()].contains(&b'"')).peekable();
    let mut at = 0;
    std::iter::from_fn(move || {
        let gap = at;
        at += bytes[at..].iter().position(|byte| !byte.is_ascii_whitespace())?;
        let start = at;
        while let Some(byte) = bytes.get(at).filter(|byte| !byte.is_ascii_whitespace()) {
            if *byte != b'[' {
                at += 1;
            } else if at > start && bytes[at - 1..].starts_with(b"][%") {
                break;
            } else {
                at = quoting.next_if(|span| span.start == at).map_or(at + 1, |span| span.end);
            }
        }
        Some(Word { gap: &comment[gap..start], text: &comment[start..at], rest: &comment[start..] })
    })
}

impl Word<'_> {
    /// At the start of a line, a reader could take it for a tag or an escape.
    pub(super) fn is_unsafe_first(&self) -> bool {
        self.text.starts_with(['[', '%', '\u{feff}']) && !self.text.starts_with("[%")
    }

    /// Even after a space, a reader could take it for the next game's first tag: `[Name "`.
    pub(super) fn looks_like_tag(&self) -> bool {
        let Some(rest) = self.rest.trim_start_matches('\u{feff}').strip_prefix('[') else {
            return false;
        };
        let is_name = |c: char| !c.is_whitespace() && !matches!(c, '"' | ']');
        let after_name = rest.trim_start().trim_start_matches(is_name).trim_start();
        !rest.starts_with('%') && after_name.starts_with('"')
    }

    /// Whether it is a command's name, whose value should stay on the same line.
    pub(super) fn opens_command(&self) -> bool {
        self.text.starts_with("[%") && !self.text.contains(']')
    }

    /// How many bytes it takes as written.
    pub(super) fn written_len(&self) -> usize {
        self.text.len() + self.text.matches('}').count() * (WIDE_BRACE.len() - 1)
    }

    pub(super) fn append_to(&self, out: &mut Vec<u8>) {
        for byte in self.text.bytes() {
            match byte {
                b'}' => out.extend_from_slice(WIDE_BRACE.as_bytes()),
                b'\n' => out.push(b' '),
                _ => out.push(byte),
            }
        }
    }
}

/// Stands for `}`, which PGN cannot have in a comment.
const WIDE_BRACE: &str = "｝";
