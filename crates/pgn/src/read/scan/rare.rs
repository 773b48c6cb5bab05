//! The scanner's other words: brackets, marks, new moves, and several tokens glued, as in `Nf3?!)`.

use std::ops::Range;

use super::{known, moves::LOOSE};
use crate::{Nag, Record, WarningKind, read::settings::Settings, token::Raw};

/// Also follows the variations, which the known words never touch.
pub(super) struct Rare<'a> {
    settings: &'a Settings,
    by_shape: bool,
    /// How many tokens are filled in.
    pub(super) count: usize,
    numbers: u32,
    depth: usize,
    /// The first token of the current line, until that line is known to have a move.
    unproven: Option<usize>,
}

fn is_typography(c: char) -> bool {
    matches!(c, '\u{a0}' | '\u{2000}'..='\u{200b}' | '\u{202f}' | '…')
}

/// The length of the start of `text` that passes the test.
fn run(text: &str, test: impl Fn(char) -> bool) -> usize {
    text.find(|c| !test(c)).unwrap_or(text.len())
}

impl<'a> Rare<'a> {
    pub(super) fn new(settings: &'a Settings, by_shape: bool) -> Rare<'a> {
        Rare { settings, by_shape, count: 0, numbers: 0, depth: 0, unproven: Some(0) }
    }

    /// How many move numbers it read, if all variations are closed.
    pub(super) fn finish(&self) -> Option<u32> {
        (self.depth == 0).then_some(self.numbers)
    }

    /// Reads a span, and gives where it stopped, which may be further. `None` declines the game.
    #[inline(never)]
    pub(super) fn read(&mut self, span: Range<usize>, record: &mut Record) -> Option<usize> {
        // The pass leaves all but the last of a word's first digits out, and may have counted them.
        let (before, word) = record.text.as_bytes()[..span.end].split_at(span.start);
        let mut at = span.start - before.iter().rev().take_while(|it| it.is_ascii_digit()).count();
        self.numbers = self.numbers.wrapping_sub(u32::from(at < span.start));
        // Where numbers have no dots, this is every third word.
        if matches!((record.text.as_bytes()[at], word), (b'1'..=b'9', [b'0'..=b'9'])) {
            self.numbers = self.numbers.wrapping_add(1);
            return Some(span.end);
        }
        let text = std::mem::take(&mut record.text);
        while at < span.end {
            let word = Word { text: &text[..record.len], at, end: span.end };
            at += self.token(&word, record)?;
        }
        record.text = text;
        Some(at)
    }

    /// Reads what a word starts with, and gives the length of that.
    fn token(&mut self, word: &Word<'_>, record: &mut Record) -> Option<usize> {
        let (at, rest) = (word.at, word.rest());
        let (len, code) = match rest.chars().next()? {
            '{' => {
                self.push(record, Raw::comment(at + 1..word.end));
                return Some(rest.len());
            }
            ';' => return self.line_comment(word, record),
            '(' if self.depth < self.settings.max_depth => {
                self.need_move(record)?;
                (self.depth, self.unproven) = (self.depth + 1, Some(self.count));
                record.has_variations = true;
                (1, Raw::OPEN)
            }
            ')' => {
                self.need_move(record)?;
                self.depth = self.depth.checked_sub(1)?;
                (1, Raw::CLOSE)
            }
            '!' | '?' => self.nag(&rest[..run(rest, |c| matches!(c, '!' | '?'))], record)?,
            '$' => self.nag(&rest[..1 + run(&rest[1..], |c| c.is_ascii_alphanumeric())], record)?,
            ',' => {
                self.need_move(record)?;
                record.repairs.add(WarningKind::StrayCharacter, at..at + 1);
                return Some(1);
            }
            c if is_typography(c) => {
                let len = run(rest, is_typography);
                record.repairs.add(WarningKind::Typography, at..at + len);
                return Some(len);
            }
            _ => return self.text_token(word, record),
        };
        self.push(record, Raw::new(at, code));
        Some(len)
    }

    /// A number, a move, a sign, or a mark that is set apart from its move.
    fn text_token(&mut self, word: &Word<'_>, record: &mut Record) -> Option<usize> {
        let (at, text) = (word.at, word.up_to_delimiter());
        let after = &word.text.as_bytes()[at + text.len()..];
        let is_number = text.bytes().all(|byte| byte.is_ascii_digit());
        if text.starts_with(|c: char| c.is_ascii_digit()) {
            // A result with a decimal point or comma.
            if matches!(after, [b'.' | b',', b'0'..=b'9', ..]) && !is_number {
                return None;
            }
            if is_number && !text.starts_with('0') {
                self.numbers = self.numbers.wrapping_add(1);
                return Some(text.len());
            }
            if is_number && after.starts_with(b".") {
                return None;
            }
        }
        let english = self.settings.letters.and_then(|letters| letters.translate(text));
        // The grammar knows other letters in fewer spellings than the English ones.
        let is_simple = |c: char| c.is_alphanumeric() && c != 'p' || "=+#-".contains(c);
        if english.is_some() && !text.chars().all(is_simple) {
            return None;
        }
        if let Some(code) = known::learn(english.as_deref().unwrap_or(text), self.by_shape) {
            self.play(record, at..at + text.len(), code);
            return Some(text.len());
        }
        let kind = if matches!(text, "+" | "++" | "#" | "ep" | "e.p." | "e.p.+" | "e.p.#") {
            self.need_move(record)?;
            WarningKind::MoveSpelling
        } else if let Some((_, code)) = self.nag(text, record) {
            self.push(record, Raw::new(at, code));
            WarningKind::NagSpelling
        } else {
            return self.move_before_sign(at, text, record).filter(|_| english.is_none());
        };
        record.repairs.add(kind, at..at + text.len());
        Some(text.len())
    }

    /// The move of `Nf3+-` or `Nf3+±`.
    fn move_before_sign(&mut self, at: usize, text: &str, record: &mut Record) -> Option<usize> {
        let mut len = text.trim_end_matches(|c: char| !c.is_ascii_alphanumeric()).len();
        if let [b'+' | b'#', 0x80..=0xff, ..] = text.as_bytes()[len..] {
            len += 1;
        }
        Nag::from_ascii(&text.as_bytes()[len..]).filter(|_| !text.starts_with('0'))?;
        self.play(record, at..at + len, known::learn(&text[..len], self.by_shape)?);
        Some(len)
    }

    /// The pass knew nothing of this comment, so it must hold nothing that could mislead that.
    fn line_comment(&mut self, word: &Word<'_>, record: &mut Record) -> Option<usize> {
        let line = &word.text[word.at..];
        let len = line.find(['\n', '\r', '{', '}'])?;
        if line[len..].starts_with(['{', '}']) || word.at + len >= record.moves_end {
            return None;
        }
        // The pass may have counted numbers in it.
        self.numbers = self.numbers.wrapping_add(1 << 16);
        self.push(record, Raw::comment(word.at + 1..word.at + len));
        Some(len)
    }

    fn play(&mut self, record: &mut Record, span: Range<usize>, code: u32) {
        self.push(record, Raw::new(span.start, code & !LOOSE));
        if code & LOOSE != 0 {
            record.repairs.add(WarningKind::MoveSpelling, span);
        }
    }

    fn nag(&mut self, text: &str, record: &Record) -> Option<(usize, u32)> {
        let Nag(nag) = Nag::from_ascii(text.as_bytes())?;
        self.need_move(record)?;
        Some((text.len(), Raw::NAG | u32::from(nag)))
    }

    /// Brackets and marks are regular only after a move.
    fn need_move(&mut self, record: &Record) -> Option<()> {
        if let Some(start) = self.unproven {
            record.tokens[start..self.count].iter().find(|raw| raw.is_move())?;
        }
        self.unproven = None;
        Some(())
    }

    fn push(&mut self, record: &mut Record, token: Raw) {
        match record.tokens.get_mut(self.count) {
            Some(slot) => *slot = token,
            None => record.tokens.push(token),
        }
        self.count += 1;
    }
}

/// What is left of a span.
struct Word<'a> {
    /// The whole game.
    text: &'a str,
    at: usize,
    end: usize,
}

impl<'a> Word<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..self.end]
    }

    /// Up to where another token surely starts. The dots of `e.p.` end a span, but not this.
    fn up_to_delimiter(&self) -> &'a str {
        let text = &self.text[self.at..];
        let up_to = |start: usize| {
            let is_delimiter =
                |c| matches!(c, '\0'..='!' | '.' | '{' | '(' | ')' | '?' | '$' | ',' | ';');
            start + run(&text[start..], |c| !is_delimiter(c) && !is_typography(c))
        };
        match up_to(0) {
            len if text[len..].starts_with(".p.") => &text[..up_to(len + ".p.".len())],
            len => &text[..len],
        }
    }
}
