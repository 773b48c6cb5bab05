//! Shows what is wrong with a game, and where.

use std::{fmt::Display, ops::Range, path::Path};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anstyle::Style;
use tabiya::{
    pgn::{Error, Location, Warning},
    shakmaty::Position,
};

use crate::terminal::{self, BOLD, RED, YELLOW, escape};

/// One line in the form that editors jump to.
pub(crate) fn headline(
    style: Style,
    label: &str,
    path: Option<&Path>,
    at: Location,
    cause: impl Display,
) -> String {
    let (path, cause) = (escape(path.unwrap_or(Path::new("")).display()), escape(cause));
    format!("{BOLD}{path}:{at}:{BOLD:#} {style}{label}{style:#}: game {}: {cause}\n", at.game)
}

pub(crate) fn warning(warning: &Warning) -> String {
    let more = match warning.count() {
        1 => String::new(),
        count => format!(", and {} more in this game", count - 1),
    };
    let cause = format_args!("{}{more}", warning.message());
    headline(YELLOW, "warning", warning.path(), warning.location(), cause)
}

/// The headline, the line with a caret, and the position of a bad move.
pub(crate) fn error(error: &Error) -> String {
    let mut report = headline(RED, "error", error.path(), error.location(), error.message());
    if let Some(record) = error.record() {
        let (line, span) = excerpt(record.text(), error.span());
        let snippet = Snippet::source(&line).line_start(error.location().line as usize);
        let group = Group::with_level(Level::ERROR)
            .element(snippet.annotation(AnnotationKind::Primary.span(span)));
        report += &(Renderer::styled().render(&[group]) + "\n");
    }
    if let Some(position) = error.position() {
        let fen = position.fen();
        let picture = format!("{}\n{fen}", terminal::diagram(position.board()));
        report.extend(picture.lines().flat_map(|line| ["    ", line, "\n"]));
    }
    report
}

/// The part of a line around a span, escaped, and the span within it. A line can be megabytes.
fn excerpt(text: &str, span: Range<usize>) -> (String, Range<usize>) {
    const AROUND: usize = 40;
    let in_line = |c: &char| !matches!(c, '\n' | '\r');
    let show = |text: String| escape(text.replace('\t', " "));
    let mut before: Vec<_> =
        text[..span.start].chars().rev().take_while(in_line).take(AROUND).collect();
    before.extend((before.len() == AROUND).then_some('…'));
    let marked: String = text[span.clone()].chars().take_while(in_line).take(AROUND).collect();
    let mut after: Vec<_> =
        text[span.start + marked.len()..].chars().take_while(in_line).take(AROUND).collect();
    after.extend((after.len() == AROUND).then_some('…'));
    let (before, marked) = (show(before.iter().rev().collect()), show(marked));
    let span = before.len()..before.len() + marked.len();
    (before + &marked + &show(after.iter().collect()), span)
}
