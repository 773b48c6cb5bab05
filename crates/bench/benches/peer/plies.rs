//! pgn-reader with shakmaty, for every ply with its key, and for variations.

use std::{hint::black_box, ops::ControlFlow};

use pgn_reader::{RawTag, SanPlus, Skip, Visitor};
use tabiya::shakmaty::{
    CastlingMode, Chess, EnPassantMode, Position, fen::Fen, zobrist::Zobrist64,
};

const POLYGLOT: EnPassantMode = EnPassantMode::PseudoLegal;

/// How many positions a rival saw, and a sum over what it saw of each.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Seen {
    pub(crate) positions: usize,
    pub(crate) sum: u64,
}

impl Seen {
    pub(crate) fn add(&mut self, value: u64) {
        self.positions += 1;
        self.sum = self.sum.wrapping_add(value);
    }
}

struct Lines {
    position: Chess,
    key: Zobrist64,
    before: Chess,
    outer: Vec<(Chess, Chess)>,
}

/// With `KEYS` it keeps the main line's key up to date. Without, it plays the variations too.
struct Peer<const KEYS: bool>(Seen);

impl<const KEYS: bool> Visitor for Peer<KEYS> {
    type Tags = Option<Chess>;
    type Movetext = Lines;
    type Output = ();

    fn begin_tags(&mut self) -> ControlFlow<(), Option<Chess>> {
        ControlFlow::Continue(None)
    }

    fn tag(
        &mut self,
        start: &mut Option<Chess>,
        name: &[u8],
        value: RawTag<'_>,
    ) -> ControlFlow<()> {
        if name == b"FEN" {
            let fen = Fen::from_ascii(value.as_bytes()).expect("the corpus is clean");
            *start = fen.into_position(CastlingMode::Standard).ok();
        }
        ControlFlow::Continue(())
    }

    fn begin_movetext(&mut self, start: Option<Chess>) -> ControlFlow<(), Lines> {
        let position = start.unwrap_or_default();
        let key = if KEYS { position.zobrist_hash(POLYGLOT) } else { Zobrist64(0) };
        ControlFlow::Continue(Lines { before: position.clone(), position, key, outer: Vec::new() })
    }

    fn san(&mut self, lines: &mut Lines, san: SanPlus) -> ControlFlow<()> {
        let Lines { position, key, before, outer } = lines;
        let mv = san.san.to_move(position).expect("the corpus is legal");
        if KEYS {
            let updated = position.update_zobrist_hash(*key, mv, POLYGLOT);
            position.play_unchecked(mv);
            *key = updated.unwrap_or_else(|| position.zobrist_hash(POLYGLOT));
            self.0.add(key.0 ^ black_box(&*position).board().occupied().0);
        } else {
            before.clone_from(position);
            position.play_unchecked(mv);
            if outer.is_empty() {
                self.0.add(mv.to().into());
            }
        }
        ControlFlow::Continue(())
    }

    fn begin_variation(&mut self, lines: &mut Lines) -> ControlFlow<(), Skip> {
        if !KEYS {
            let position = std::mem::replace(&mut lines.position, lines.before.clone());
            lines.outer.push((lines.before.clone(), position));
        }
        ControlFlow::Continue(Skip(KEYS))
    }

    fn end_variation(&mut self, lines: &mut Lines) -> ControlFlow<()> {
        if let Some(outer) = lines.outer.pop() {
            (lines.before, lines.position) = outer;
        }
        ControlFlow::Continue(())
    }

    fn end_game(&mut self, _: Lines) {}
}

pub(crate) fn peer<const KEYS: bool>(input: &[u8]) -> Seen {
    let mut visitor = Peer::<KEYS>(Seen::default());
    pgn_reader::Reader::new(input).visit_all_games(&mut visitor).expect("the corpus is clean");
    visitor.0
}
