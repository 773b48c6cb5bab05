//! What every subcommand needs to show foreign text safely.

use std::{
    fmt::{self, Display, Write as _},
    io::{self, IsTerminal, Write},
    sync::LazyLock,
};

use anstream::{AutoStream, ColorChoice, adapter::strip_str};
use anstyle::{AnsiColor, Style};
use tabiya::shakmaty::{Board, File, Rank, Square};

use crate::progress;

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();
pub(crate) const RED: Style = AnsiColor::Red.on_default().bold();
pub(crate) const YELLOW: Style = AnsiColor::Yellow.on_default().bold();

/// Control characters, and those that reorder text.
fn is_unsafe(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Text from a file or an engine on one line, with its control characters spelled out.
pub(crate) fn escape(text: impl Display) -> String {
    escape_except(&text.to_string(), &[])
}

/// Uses JSON's spelling, so that escaped JSON keeps its meaning.
fn escape_except(text: &str, kept: &[char]) -> String {
    let mut out = String::with_capacity(text.len());
    for c in text.chars() {
        if is_unsafe(c) && !kept.contains(&c) {
            let _ = write!(out, "\\u{:04x}", u32::from(c));
        } else {
            out.push(c);
        }
    }
    out
}

fn report(style: Style, label: &str, message: impl Display) {
    let message = escape_except(&message.to_string(), &['\n']);
    print(format!("{style}{label}{style:#}: {message}\n"));
}

/// Writes styled text to stderr in one piece. Foreign parts of it must be escaped already.
pub(crate) fn print(text: impl AsRef<str>) {
    static PLAIN: LazyLock<bool> =
        LazyLock::new(|| AutoStream::choice(&io::stderr()) == ColorChoice::Never);
    _ = progress::suspend(|| match *PLAIN {
        true => io::stderr().write_all(strip_str(text.as_ref()).to_string().as_bytes()),
        false => anstream::stderr().write_all(text.as_ref().as_bytes()),
    });
}

/// `1 game`, `2 games`.
pub(crate) fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub(crate) fn error(message: impl Display) {
    report(RED, "error", message);
}

pub(crate) fn warning(message: impl Display) {
    report(YELLOW, "warning", message);
}

pub(crate) fn note(message: impl Display) {
    report(BOLD, "note", message);
}

/// Stdout for unstyled data: exact in a pipe or file, escaped on a terminal.
pub(crate) fn data() -> Box<dyn Write + Send> {
    if io::stdout().is_terminal() { Box::new(Escaping::default()) } else { Box::new(io::stdout()) }
}

#[derive(Default)]
struct Escaping {
    /// The start of a character or of a CRLF, whose end is still to be written.
    unfinished: Vec<u8>,
}

impl Write for Escaping {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut all = [&std::mem::take(&mut self.unfinished), bytes].concat();
        let broken_end = all.utf8_chunks().last().map_or(0, |chunk| chunk.invalid().len());
        self.unfinished = all.split_off(all.len() - broken_end.max(all.ends_with(b"\r").into()));
        let text = String::from_utf8_lossy(&all).replace("\r\n", "\n");
        progress::suspend(|| {
            io::stdout().write_all(escape_except(&text, &['\n', '\t']).as_bytes())
        })?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

/// A board in nine lines of letters, White at the bottom, with no final line end.
pub(crate) fn diagram(board: &Board) -> impl Display {
    fmt::from_fn(move |f| {
        for rank in Rank::ALL.into_iter().rev() {
            write!(f, "{rank}")?;
            for file in File::ALL {
                let piece = board.piece_at(Square::from_coords(file, rank));
                write!(f, " {}", piece.map_or('.', |piece| piece.char()))?;
            }
            writeln!(f)?;
        }
        f.write_str("  a b c d e f g h")
    })
}
