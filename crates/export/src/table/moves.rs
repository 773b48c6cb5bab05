//! The cells of each move of a game.
//!
//! The position before a move is the one after the move before. So each ply packs what later columns
//! want of its position into a buffer of their own, and the next ply copies that.

use std::time::Duration;

use tabiya_pgn::{
    Clocks, Eval, MoveTimes, Ply, Record, piece_name,
    shakmaty::{Color, Move, Piece, Position, Role},
};

use super::{
    Cell, Layout,
    cells::pack_with,
    columns::{OfMove, OfPosition},
    slot::SlotPacker,
};
use crate::text::{seconds, squares, write_uci};

pub(super) struct MoveCells<'a> {
    sources: &'a [OfMove],
    slots: Option<SlotPacker>,
    /// `None` if no column reads the comments.
    clocks: Option<Clocks<'a>>,
    wants_score: bool,
    wants_time_spent: bool,
    /// The comments before the first move can hold the scores of all.
    has_opening_comment: bool,
    /// Each column of the position before, with its cell for the next move.
    before: Vec<(OfPosition, Vec<u8>)>,
    /// White's and Black's.
    ratings: [Option<i16>; 2],
    #[cfg(feature = "review")]
    reviewed: super::review::Reviewed,
}

impl<'a> MoveCells<'a> {
    pub(super) fn new(layout: &'a Layout, record: &'a Record) -> Result<Self, tabiya_pgn::Error> {
        let sources = layout.of_moves.as_slice();
        let has = |wanted: &[OfMove]| sources.iter().any(|source| wanted.contains(source));
        let before = sources.iter().filter_map(|source| match source {
            OfMove::Before(value) => Some((*value, Vec::new())),
            _ => None,
        });
        let wants_score = sources.iter().any(|source| source.is_score());
        let has_ratings = has(&[OfMove::MoverRating, OfMove::OpponentRating]);
        let rating = |side| record.tags().rating(side)?.try_into().ok();
        Ok(MoveCells {
            sources,
            slots: layout.in_slots.as_deref().map(SlotPacker::new),
            clocks: (wants_score || has(&[OfMove::Clock, OfMove::TimeSpent]))
                .then(|| Clocks::new(record.tags())),
            wants_score,
            wants_time_spent: has(&[OfMove::TimeSpent]),
            has_opening_comment: false,
            before: before.collect(),
            ratings: Color::ALL.map(|side| has_ratings.then(|| rating(side)).flatten()),
            #[cfg(feature = "review")]
            reviewed: super::review::Reviewed::of(record, sources)?,
        })
    }

    /// Takes every ply in turn, from the start position on.
    #[inline(always)]
    pub(super) fn pack(&mut self, out: &mut Vec<u8>, ply: &Ply<'_>) {
        if self.slots.is_some() {
            return self.pack_slot(out, ply);
        }
        let (times, score) = self.read_comments(ply);
        if ply.index() > 0 {
            self.pack_cells(out, ply, times, score);
        }
        for (value, cell) in &mut self.before {
            cell.clear();
            pack_position(cell, *value, ply, score, ply.turn());
        }
    }

    /// The same, for a table whose moves are slots.
    #[inline(always)]
    pub(super) fn pack_slot(&mut self, out: &mut Vec<u8>, ply: &Ply<'_>) {
        // Both ways pack for themselves, since joined they would pass their values through memory.
        let slots = self.slots.filter(|_| ply.index() > 0);
        match (self.glance(ply), slots) {
            (Some(clock), Some(slots)) => slots.pack(out, ply, clock.map(seconds), None),
            (Some(_), None) => {}
            (None, _) => self.search_and_pack_slot(out, ply),
        }
    }

    #[inline(never)]
    fn search_and_pack_slot(&mut self, out: &mut Vec<u8>, ply: &Ply<'_>) {
        let (times, score) = self.search_comments(ply);
        if let Some(slots) = self.slots.filter(|_| ply.index() > 0) {
            slots.pack(out, ply, times.clock.map(seconds), score);
        }
    }

    #[inline(always)]
    fn read_comments(&mut self, ply: &Ply<'_>) -> (MoveTimes, Option<Eval>) {
        let Some(clock) = self.glance(ply) else { return self.search_comments(ply) };
        let mut times = MoveTimes::default();
        times.clock = clock;
        (times, None)
    }

    /// The clock, if the move surely has nothing else. Most moves have no comment or only that, and a
    /// search for more would cost more than the move itself did.
    #[inline(always)]
    fn glance(&mut self, ply: &Ply<'_>) -> Option<Option<Duration>> {
        let Some(clocks) = &mut self.clocks else { return Some(None) };
        if self.has_opening_comment || self.wants_time_spent {
            return None;
        }
        match ply.only_comment()? {
            "" => Some(None),
            comment => clocks.lone_clock(comment).map(Some),
        }
    }

    #[inline(never)]
    fn search_comments(&mut self, ply: &Ply<'_>) -> (MoveTimes, Option<Eval>) {
        self.has_opening_comment |= ply.index() == 0 && ply.comments().next().is_some();
        let mut times = MoveTimes::default();
        match &mut self.clocks {
            Some(clocks) if self.wants_time_spent => times = clocks.after_ply(ply),
            Some(clocks) => times.clock = clocks.clock_after_ply(ply),
            None => {}
        }
        (times, self.wants_score.then(|| ply.score()).flatten())
    }

    #[inline(always)]
    fn pack_cells(&self, out: &mut Vec<u8>, ply: &Ply<'_>, times: MoveTimes, score: Option<Eval>) {
        let (mover, mut before) = (ply.mover(), self.before.iter());
        let rating = |side: Color| Cell::integer(self.ratings[side.fold_wb(0, 1)]);
        for &source in self.sources {
            match source {
                OfMove::Ply => Cell::Integer(ply.index() as i64).pack(out),
                OfMove::Color => Cell::text(Some(mover.fold_wb("white", "black"))).pack(out),
                OfMove::San => pack_with(out, |out| ply.write_san(out)),
                OfMove::Uci => pack_with(out, |out| write_uci(out, ply.uci())),
                OfMove::Piece => Cell::text(ply.mv().map(|mv| piece_name(mv.role()))).pack(out),
                OfMove::Capture => Cell::flag(ply.mv().is_some_and(|mv| mv.is_capture())).pack(out),
                OfMove::Clock => Cell::float(times.clock.map(seconds)).pack(out),
                OfMove::TimeSpent => Cell::float(times.spent.map(seconds)).pack(out),
                OfMove::Nags => pack_with(out, |out| out.extend(ply.nags().map(|nag| nag.0))),
                OfMove::Comment => pack_comments(out, ply),
                OfMove::MoverRating => rating(mover).pack(out),
                OfMove::OpponentRating => rating(!mover).pack(out),
                OfMove::MoverResult => Cell::float(points(ply.record(), mover)).pack(out),
                OfMove::After(value) => pack_position(out, value, ply, score, mover),
                OfMove::Before(_) => before.next().iter().for_each(|(_, it)| out.extend(it)),
                #[cfg(feature = "review")]
                OfMove::Review(source) => self.reviewed.pack(out, source, ply.index() - 1),
            }
        }
    }
}

/// `mover` makes the move of the row that the cell is for.
#[inline(always)]
fn pack_position(
    out: &mut Vec<u8>,
    value: OfPosition,
    ply: &Ply<'_>,
    score: Option<Eval>,
    mover: Color,
) {
    match value {
        OfPosition::Fen => pack_with(out, |out| ply.write_fen(out)),
        OfPosition::Key => Cell::Integer(ply.key().cast_signed()).pack(out),
        OfPosition::Bitboards => pack_with(out, |out| write_bitboards(out, ply)),
        OfPosition::Check => Cell::flag(ply.is_check()).pack(out),
        OfPosition::Legal => pack_with(out, |out| write_legal_moves(out, ply)),
        OfPosition::Centipawns => Cell::integer(centipawns(score, Color::White)).pack(out),
        OfPosition::Mate => Cell::integer(mate(score, Color::White)).pack(out),
        OfPosition::MoverCentipawns => Cell::integer(centipawns(score, mover)).pack(out),
        OfPosition::MoverMate => Cell::integer(mate(score, mover)).pack(out),
        OfPosition::Depth => {
            let depth = score.and_then(|_| i32::try_from(ply.score_depth()?).ok());
            Cell::integer(depth).pack(out);
        }
    }
}

#[inline(always)]
pub(super) fn centipawns(score: Option<Eval>, side: Color) -> Option<i32> {
    let Eval::Centipawns(of_white) = score? else { return None };
    Some(side.fold_wb(of_white, of_white.saturating_neg()))
}

/// Below 0 if `side` is mated.
#[inline(always)]
pub(super) fn mate(score: Option<Eval>, side: Color) -> Option<i32> {
    let Eval::Mate { winner, moves } = score? else { return None };
    i32::try_from(moves).ok().map(|moves| if winner == side { moves } else { -moves })
}

fn points(record: &Record, side: Color) -> Option<f64> {
    Some(record.result().known()?.winner().map_or(0.5, |winner| f64::from(winner == side)))
}

/// White's pawns, knights, bishops, rooks, queens and king, and then Black's.
fn write_bitboards(out: &mut Vec<u8>, ply: &Ply<'_>) {
    let board = ply.board();
    for color in Color::ALL {
        for role in Role::ALL {
            out.extend_from_slice(&board.by_piece(Piece { color, role }).0.to_le_bytes());
        }
    }
}

fn write_legal_moves(out: &mut Vec<u8>, ply: &Ply<'_>) {
    let position = ply.position();
    let mode = position.castles().mode();
    let moves = position.all_legal_moves();
    for mv in &moves {
        match *mv {
            // There are thirty of these to a row, so each is written at once with its space.
            Move::Normal { from, to, promotion: None, .. } => {
                let [a, b, c, d] = squares(from, to);
                out.extend_from_slice(&[a, b, c, d, b' ']);
            }
            _ => {
                write_uci(out, mv.to_uci(mode));
                out.push(b' ');
            }
        }
    }
    out.truncate(out.len() - usize::from(!moves.is_empty()));
}

/// PGN wraps its lines wherever they get too long, so a line end is only a space.
fn pack_comments(out: &mut Vec<u8>, ply: &Ply<'_>) {
    let lines = ply.comments().flat_map(|comment| comment.split(['\n', '\r']));
    let mut lines = lines.map(str::trim_ascii).filter(|line| !line.is_empty());
    let Some(first) = lines.next() else { return Cell::Null.pack(out) };
    pack_with(out, |out| {
        out.extend_from_slice(first.as_bytes());
        for line in lines {
            out.push(b' ');
            out.extend_from_slice(line.as_bytes());
        }
    });
}
