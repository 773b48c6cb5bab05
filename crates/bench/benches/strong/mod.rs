//! A search by rating with pgn-reader: it skips a game by its tags, and replays the others.

use std::{io::Read, ops::ControlFlow};

use pgn_reader::{RawTag, SanPlus, Visitor};
use tabiya::shakmaty::{Chess, Position};

pub(crate) const RATING: u16 = 2400;

/// Counts the games in which both players have that rating.
struct Search(usize);

impl Visitor for Search {
    /// How many players have it.
    type Tags = u8;
    type Movetext = Chess;
    type Output = ();

    fn begin_tags(&mut self) -> ControlFlow<(), u8> {
        ControlFlow::Continue(0)
    }

    fn tag(&mut self, strong: &mut u8, name: &[u8], value: RawTag<'_>) -> ControlFlow<()> {
        if name == b"WhiteElo" || name == b"BlackElo" {
            let rating = str::from_utf8(value.as_bytes()).ok().and_then(|it| it.parse().ok());
            *strong += u8::from(rating >= Some(RATING));
        }
        ControlFlow::Continue(())
    }

    fn begin_movetext(&mut self, strong: u8) -> ControlFlow<(), Chess> {
        if strong == 2 { ControlFlow::Continue(Chess::new()) } else { ControlFlow::Break(()) }
    }

    fn san(&mut self, position: &mut Chess, san: SanPlus) -> ControlFlow<()> {
        position.play_unchecked(san.san.to_move(position).expect("the corpus is legal"));
        ControlFlow::Continue(())
    }

    fn end_game(&mut self, _: Chess) {
        self.0 += 1;
    }
}

pub(crate) fn count(input: impl Read) -> usize {
    let mut search = Search(0);
    pgn_reader::Reader::new(input).visit_all_games(&mut search).expect("the corpus is clean");
    search.0
}
