//! Writes games as PGN.

mod header;
mod lines;
mod numbered;
mod words;

use std::fmt;

use self::lines::Lines;
pub use self::numbered::numbered;
use crate::{Game, game::Visit};

/// How to write a [`Game`]. The default, which `Display` uses, keeps everything: the tags as they
/// are, and movetext in the export format with lines of at most 79 bytes.
///
/// Nothing can break out of a tag or a comment. Quotes and backslashes in a tag are escaped. A
/// `}` in a comment, for which PGN has no escape, is written as the look-alike `｝` (U+FF5D). Any
/// run of white space in a comment becomes one space or line end, except in a command with a quoted
/// operand, which is never broken.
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
    standard_tags: bool,
    paragraphs: bool,
    crlf: bool,
}

impl Default for Format {
    fn default() -> Format {
        Format::new()
    }
}

impl Format {
    /// The default format.
    pub const fn new() -> Format {
        Format {
            width: 79,
            roster: false,
            comments: true,
            variations: true,
            nags: true,
            standard_tags: false,
            paragraphs: false,
            crlf: false,
        }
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

    /// Makes the tags agree with the game, as the standard demands and other programs expect.
    ///
    /// A `FEN` gets `SetUp "1"`, and a `SetUp` without one says `"0"`. The `Result` tag says what
    /// ends the moves. If it said something else, such as the `+:-` of a forfeit or another result,
    /// that text is kept in the tag `OriginalResult`.
    ///
    /// ```
    /// use tabiya_pgn::{Format, Game};
    ///
    /// let game: Game = "[Result \"adjourned\"] 1. e4 *".parse()?;
    /// let text = Format::new().standard_tags().display(&game).to_string();
    /// assert_eq!(text, "[Result \"*\"]\n[OriginalResult \"adjourned\"]\n\n1. e4 *\n\n");
    /// # Ok::<(), tabiya_pgn::Error>(())
    /// ```
    pub const fn standard_tags(self) -> Format {
        Format { standard_tags: true, ..self }
    }

    /// Keeps the blank lines that part a comment's paragraphs. Each paragraph is still wrapped. With
    /// a [`line_width`](Format::line_width) of 0 none is, and single line ends are kept too.
    ///
    /// A paragraph that starts like a tag is joined to the one before, or it would start a new game.
    pub const fn keep_paragraphs(self) -> Format {
        Format { paragraphs: true, ..self }
    }

    /// Ends lines with CRLF, as Windows programs do.
    pub const fn crlf(self) -> Format {
        Format { crlf: true, ..self }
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
            let mut out = Vec::with_capacity(game.text_len() + 512);
            self.header(game, &mut out);
            let mut lines = Lines::new(out, self);
            self.movetext(game, &mut lines);
            let bytes = lines.finish();
            let text = simdutf8::basic::from_utf8(&bytes).map_err(|_| fmt::Error)?;
            if self.crlf { f.write_str(&text.replace('\n', "\r\n")) } else { f.write_str(text) }
        })
    }

    /// Says whether it wrote any.
    #[inline(always)]
    fn comments<'a>(self, texts: impl Iterator<Item = &'a str>, lines: &mut Lines) -> bool {
        self.comments && texts.map(|text| lines.comment(text)).count() > 0
    }

    fn movetext(self, game: &Game, lines: &mut Lines) {
        self.comments(game.root().comments(), lines);
        let (mut interrupted, mut hidden) = (true, 0);
        for visit in game.order() {
            match visit {
                Visit::VariationStart if !self.variations => hidden += 1,
                Visit::VariationEnd if hidden > 0 => hidden -= 1,
                _ if hidden > 0 => {}
                Visit::VariationStart => {
                    lines.word().push(b'(');
                    interrupted = true;
                }
                Visit::VariationEnd => {
                    lines.close();
                    interrupted = true;
                }
                Visit::Move(node) => {
                    self.comments(node.comments_before(), lines);
                    if node.mover().is_white() || interrupted {
                        lines.number(node);
                    }
                    node.token().append_to(lines.word());
                    for nag in node.nags().filter(|_| self.nags) {
                        lines.word().extend(nag.to_string().bytes());
                    }
                    interrupted = self.comments(node.comments(), lines);
                }
            }
        }
        lines.word().extend(game.result().as_str().bytes());
    }
}
