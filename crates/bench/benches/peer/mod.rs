//! pgn-reader, driven as its documentation shows.

use std::{hint::black_box, io::Read, ops::ControlFlow};

use pgn_reader::{RawComment, RawTag, SanPlus, Skip, Visitor};
use tabiya::shakmaty::{CastlingMode, Chess, Move, Position, fen::Fen};

/// What a rival saw. All rivals of a row must agree on it.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Counts {
    pub(crate) games: usize,
    pub(crate) tags: usize,
    pub(crate) moves: usize,
    pub(crate) comment_bytes: usize,
    /// Of the moves' squares, so that both sides must have resolved each move alike.
    checksum: usize,
}

impl Counts {
    pub(crate) fn play(&mut self, mv: Move) {
        self.moves += 1;
        self.checksum += mv.from().map_or(0, usize::from) * 64 + usize::from(mv.to());
    }
}

/// pgn-reader's visitor: it counts tokens, or with `REPLAY` plays the main line.
struct Peer<const REPLAY: bool>(Counts);

impl<const REPLAY: bool> Visitor for Peer<REPLAY> {
    type Tags = Option<Chess>;
    type Movetext = Chess;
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
        if !REPLAY {
            black_box((name, value));
            self.0.tags += 1;
        } else if name == b"FEN" {
            let fen = Fen::from_ascii(value.as_bytes()).expect("the corpus is clean");
            *start = fen.into_position(CastlingMode::Standard).ok();
        }
        ControlFlow::Continue(())
    }

    fn begin_movetext(&mut self, start: Option<Chess>) -> ControlFlow<(), Chess> {
        ControlFlow::Continue(start.unwrap_or_default())
    }

    fn san(&mut self, position: &mut Chess, san: SanPlus) -> ControlFlow<()> {
        if REPLAY {
            let mv = san.san.to_move(position).expect("the corpus is legal");
            position.play_unchecked(mv);
            self.0.play(mv);
        } else {
            black_box(san);
            self.0.moves += 1;
        }
        ControlFlow::Continue(())
    }

    fn comment(&mut self, _: &mut Chess, comment: RawComment<'_>) -> ControlFlow<()> {
        if !REPLAY {
            self.0.comment_bytes += comment.as_bytes().len();
        }
        ControlFlow::Continue(())
    }

    fn begin_variation(&mut self, _: &mut Chess) -> ControlFlow<(), Skip> {
        ControlFlow::Continue(Skip(REPLAY))
    }

    fn end_game(&mut self, _: Chess) {
        self.0.games += 1;
    }
}

pub(crate) fn peer<const REPLAY: bool>(input: impl Read) -> Counts {
    let mut visitor = Peer::<REPLAY>(Counts::default());
    pgn_reader::Reader::new(input).visit_all_games(&mut visitor).expect("the corpus is clean");
    visitor.0
}
