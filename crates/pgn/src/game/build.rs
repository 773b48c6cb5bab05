//! Builds the tree as a record is replayed.

use std::ops::Range;

use shakmaty::Move;

use super::arena::{Arena, Link, Note};
use crate::{
    Error, Game, GamePosition, MoveToken, Record, Warning,
    replay::{self, Sink, Turn},
    token::Item,
};

impl Game {
    pub(crate) fn of(record: &Record) -> Result<Game, Error> {
        let mut builder = Builder::new(record);
        let (start, warnings) = replay::check(record, &mut builder)?;
        Ok(builder.finish(start.unwrap_or_default(), warnings))
    }

    /// Whatever is legal in a bad record.
    pub(crate) fn salvage(record: &Record) -> Option<Game> {
        let mut builder = Builder::new(record);
        let (start, warnings) = replay::salvage(record, &mut builder)?;
        Some(builder.finish(start.unwrap_or_default(), warnings))
    }
}

/// Where a line has got to.
#[derive(Clone, Copy)]
struct Line {
    /// The last move. Until a variation has one, the move that it replaces.
    last: Link,
    /// The latest alternative to that move, or the move itself.
    youngest: Link,
    started: bool,
}

struct Builder<'a> {
    record: &'a Record,
    arena: Arena,
    line: Line,
    outer: Vec<Line>,
    /// Notes that came before a line's first move.
    waiting: Vec<Note>,
    has_cr: bool,
}

impl<'a> Builder<'a> {
    fn new(record: &'a Record) -> Builder<'a> {
        Builder {
            record,
            arena: Arena::new(record.text.clone(), record.tokens.len()),
            line: Line { last: Link::ROOT, youngest: Link::ROOT, started: false },
            outer: Vec::new(),
            waiting: Vec::new(),
            has_cr: memchr::memchr(b'\r', record.text.as_bytes()).is_some(),
        }
    }

    #[cold]
    fn start_line(&mut self, mv: Option<Move>, san: MoveToken) -> Link {
        let id = match self.outer.last_mut() {
            Some(outer) => {
                let parent = self.arena[outer.last].parent.unwrap_or(Link::ROOT);
                outer.youngest = self.arena.add(parent, Some(outer.youngest), mv, san);
                outer.youngest
            }
            None => self.arena.add(Link::ROOT, None, mv, san),
        };
        self.waiting.drain(..).for_each(|note| self.arena.add_note(id, note));
        id
    }

    #[inline(always)]
    fn comment(&mut self, span: Range<usize>) -> Option<Range<usize>> {
        if self.has_cr {
            return self.arena.store_comment(&self.record.text[span]);
        }
        let text = self.record.text.as_bytes()[span.clone()].trim_ascii_start();
        let start = span.end - text.len();
        (!text.is_empty()).then(|| start..start + text.trim_ascii_end().len())
    }

    /// Gives the notes of a variation without moves to the move before it.
    fn close(&mut self) {
        self.line = self.outer.pop().unwrap_or(self.line);
        if !self.line.started && !self.outer.is_empty() {
            return;
        }
        for note in self.waiting.drain(..) {
            match note {
                Note::Before(text) => self.arena.add_note(self.line.last, Note::Comment(text)),
                _ if self.line.started => self.arena.add_note(self.line.last, note),
                _ => {}
            }
        }
    }

    fn finish(mut self, start: GamePosition, warnings: Vec<Warning>) -> Game {
        while !self.outer.is_empty() {
            self.close();
        }
        self.arena.start_from(&start);
        let Builder { record, mut arena, .. } = self;
        arena.tags.clone_from(&record.tags);
        arena.escapes.clone_from(&record.escapes);
        Game { arena, start, result: record.result(), warnings, latest: None }
    }
}

impl Sink for Builder<'_> {
    const WANTS_SAN: bool = true;

    #[inline(always)]
    fn play(&mut self, turn: Turn<'_>) {
        let (mv, san) = (turn.mv, turn.san());
        let id = match self.line.started {
            true => self.arena.add(self.line.last, None, mv, san),
            false => self.start_line(mv, san),
        };
        self.line = Line { last: id, youngest: id, started: true };
    }

    #[inline(always)]
    fn other(&mut self, item: Item) {
        match item {
            Item::Comment(span) => match self.comment(span) {
                Some(text) if self.line.started || self.outer.is_empty() => {
                    self.arena.add_note(self.line.last, Note::Comment(text));
                }
                Some(text) => self.waiting.push(Note::Before(text)),
                None => {}
            },
            Item::Nag(nag) if self.line.started => {
                self.arena.add_note(self.line.last, Note::Nag(nag))
            }
            Item::Nag(nag) => self.waiting.push(Note::Nag(nag)),
            Item::Open => {
                self.outer.push(self.line);
                self.line.started = false;
            }
            Item::Close => self.close(),
            Item::Move(_) => {}
        }
    }
}
