//! Writes games as PGN.

use std::fmt::{self, Write as _};

use crate::{Game, Node, game::Visit};

/// How to write a [`Game`]. The default, which `Display` uses, keeps everything: the tags as they
/// are, and movetext in the export format with lines of at most 79 bytes.
///
/// Nothing can break out of a tag or a comment. Quotes and backslashes in a tag are escaped. A
/// `}` in a comment, for which PGN has no escape, is written as the look-alike `｝` (U+FF5D). Any
/// run of white space in a comment becomes one space or line end.
///
/// ```
/// use tabiya_pgn::{Format, Game};
///
/// let game: Game = "1. e4! {Best by test.} (1. d4) e5 *".parse()?;
/// let bare = Format::new().without_comments().without_variations().without_nags();
/// assert_eq!(bare.display(&game).to_string(), "1. e4 e5 *\n\n");
/// # Ok::<(), tabiya_pgn::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Format {
    width: usize,
    roster: bool,
    comments: bool,
    variations: bool,
    nags: bool,
}

impl Default for Format {
    fn default() -> Format {
        Format::new()
    }
}

impl Format {
    /// The default format.
    pub const fn new() -> Format {
        Format { width: 79, roster: false, comments: true, variations: true, nags: true }
    }

    /// The most bytes in a line of movetext, or 0 for one line. A longer word is not broken.
    pub const fn line_width(self, width: usize) -> Format {
        Format { width: if width == 0 { usize::MAX } else { width }, ..self }
    }

    /// Starts with `Event`, `Site`, `Date`, `Round`, `White`, `Black` and `Result`, as unknown where
    /// they are missing. The other tags follow in their order.
    pub const fn seven_tag_roster(self) -> Format {
        Format { roster: true, ..self }
    }

    /// Leaves out comments, with their commands, and `%` lines.
    pub const fn without_comments(self) -> Format {
        Format { comments: false, ..self }
    }

    /// Leaves out variations.
    pub const fn without_variations(self) -> Format {
        Format { variations: false, ..self }
    }

    /// Leaves out NAGs.
    pub const fn without_nags(self) -> Format {
        Format { nags: false, ..self }
    }

    /// The game as PGN, with a blank line after it, so that games can follow one another.
    pub fn display(self, game: &Game) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            let mut out = String::with_capacity(4096);
            self.header(game, &mut out);
            let line_start = out.len();
            let mut lines = Lines { out, line_start, space: None, width: self.width };
            self.movetext(game, &mut lines)?;
            lines.out.push_str("\n\n");
            f.write_str(&lines.out)
        })
    }

    fn header(self, game: &Game, out: &mut String) {
        for escape in game.escapes().filter(|_| self.comments) {
            out.extend(["%", escape, "\n"]);
        }
        let (start, tags) = (out.len(), game.tags());
        let mut roster = Vec::new();
        if self.roster {
            let unknown = ["?", "?", "????.??.??", "?", "?", "?", game.result().as_str()];
            roster.extend(["Event", "Site", "Date", "Round", "White", "Black", "Result"]);
            for (name, unknown) in roster.iter().zip(unknown) {
                tag(name, tags.get(name).unwrap_or(unknown), out);
            }
        }
        for (name, value) in tags.iter() {
            match roster.iter().position(|written| written.eq_ignore_ascii_case(name)) {
                Some(index) => _ = roster.swap_remove(index),
                None => tag(name, value, out),
            }
        }
        if out.len() > start {
            out.push('\n');
        }
    }

    /// Says whether it wrote any.
    fn comments<'a>(self, texts: impl Iterator<Item = &'a str>, lines: &mut Lines) -> bool {
        self.comments && texts.map(|text| lines.comment(text)).count() > 0
    }

    fn movetext(self, game: &Game, lines: &mut Lines) -> fmt::Result {
        self.comments(game.root().comments(), lines);
        let (mut interrupted, mut hidden) = (true, 0);
        for visit in game.order() {
            match visit {
                Visit::VariationStart if !self.variations => hidden += 1,
                Visit::VariationEnd if hidden > 0 => hidden -= 1,
                _ if hidden > 0 => {}
                Visit::VariationStart => {
                    lines.word().push('(');
                    interrupted = true;
                }
                Visit::VariationEnd => {
                    lines.out.push(')');
                    interrupted = true;
                }
                Visit::Move(node) => {
                    self.comments(node.comments_before(), lines);
                    if node.mover().is_white() || interrupted {
                        lines.number(node);
                    }
                    node.san().append_to_string(lines.word());
                    for nag in node.nags().filter(|_| self.nags) {
                        write!(lines.word(), "{nag}")?;
                    }
                    interrupted = self.comments(node.comments(), lines);
                }
            }
        }
        lines.word().push_str(game.result().as_str());
        lines.wrap();
        Ok(())
    }
}

fn tag(name: &str, value: &str, out: &mut String) {
    out.extend(["[", name, " \""]);
    if memchr::memchr2(b'"', b'\\', value.as_bytes()).is_some() {
        out.push_str(&value.replace('\\', "\\\\").replace('"', "\\\""));
    } else {
        out.push_str(value);
    }
    out.push_str("\"]\n");
}

/// Fills lines with words. A word is written first, and moved to the next line if it is too long.
struct Lines {
    out: String,
    line_start: usize,
    /// The space before the last word.
    space: Option<usize>,
    width: usize,
}

impl Lines {
    fn wrap(&mut self) {
        if let Some(space) =
            self.space.take().filter(|_| self.out.len() - self.line_start > self.width)
        {
            self.out.replace_range(space..=space, "\n");
            self.line_start = space + 1;
        }
    }

    /// Starts a word, to be appended to the result. A `(` sticks to the word after it.
    #[inline]
    fn word(&mut self) -> &mut String {
        if !self.out.ends_with('(') {
            self.spaced_word();
        }
        &mut self.out
    }

    fn spaced_word(&mut self) {
        self.wrap();
        if self.out.len() > self.line_start {
            self.space = Some(self.out.len());
            self.out.push(' ');
        }
    }

    /// By hand, since `write!` is slow.
    fn number(&mut self, node: Node<'_>) {
        let (out, number) = (self.word(), node.number());
        for unit in (0..=number.max(1).ilog10()).rev().map(|power| 10u32.pow(power)) {
            out.push(char::from(b'0' + (number / unit % 10) as u8));
        }
        out.push('.');
        if node.mover().is_black() {
            out.push_str("..");
        }
    }

    fn comment(&mut self, text: &str) {
        self.word().push('{');
        // A short comment stays on one line, which keeps `[%clk 0:01:00]` whole for line tools.
        let short = text.len() + 6 <= self.width.min(40);
        let is_odd = |pair: &[u8]| (pair[1] < b' ') | (pair[1] == b'}') | (pair == b"  ");
        if short
            && !text.starts_with('}')
            && !text.as_bytes().windows(2).fold(false, |odd, pair| odd | is_odd(pair))
        {
            self.out.push(' ');
            self.out.push_str(text);
            return self.out.push_str(" }");
        }
        let mut in_command = false;
        for (index, word) in text.split_ascii_whitespace().enumerate() {
            // At the start of a line these would look like a tag or an escape to other readers.
            if short || in_command || index == 0 || word.starts_with(['[', '%', '\u{feff}']) {
                self.out.push(' ');
            } else {
                self.spaced_word();
            }
            in_command = word.starts_with("[%") && !word.contains(']');
            match word.contains('}') {
                true => self.out.push_str(&word.replace('}', "｝")),
                false => self.out.push_str(word),
            }
        }
        self.out.push_str(" }");
    }
}
