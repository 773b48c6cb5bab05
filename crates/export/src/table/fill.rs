//! Computes the cells of a game, and only those that the table has.

use tabiya_pgn::{Error, Eval, Ply, Record, Warning};

use super::{
    Cell, Layout,
    cells::{pack_end, pack_with},
    columns::{OfGame, OfMove, Source},
    slot::SlotPacker,
    tags::TagCells,
};
use crate::{
    Notation,
    lone_clock::LoneClock,
    text::{seconds, with_lf, write_uci},
};

/// A generous guess, so that the buffer seldom grows.
const BYTES_PER_CELL: usize = 12;
const MOST_RESERVED: usize = 1 << 16;

/// What the walk keeps for later cells. Each is `None` if no column needs it.
struct Kept {
    moves: Option<Vec<u8>>,
    start_fen: Option<Vec<u8>>,
    final_fen: Option<Vec<u8>>,
    fen_before: Option<Vec<u8>>,
    key_before: Option<u64>,
    plies: usize,
}

/// Which values of the comments the table has.
#[derive(Clone, Copy)]
struct Wanted {
    clock: bool,
    score: bool,
    /// The comments before the first move can hold the scores of all.
    has_opening_comment: bool,
}

/// What the comments say of one move, as far as it is wanted.
#[derive(Clone, Copy, Default)]
struct Commands {
    clock: Option<f64>,
    score: Option<Eval>,
}

impl Wanted {
    #[inline(always)]
    fn read(self, ply: &Ply<'_>) -> Commands {
        if !self.clock && !self.score {
            return Commands::default();
        }
        if !self.has_opening_comment {
            if let Some(clock) = LoneClock::of(ply) {
                return Commands { clock: Some(clock.seconds.into()), score: None };
            }
            if ply.comments().next().is_none() {
                return Commands::default();
            }
        }
        self.read_any(ply)
    }

    #[inline(never)]
    fn read_any(self, ply: &Ply<'_>) -> Commands {
        Commands {
            clock: if self.clock { ply.clock().map(seconds) } else { None },
            score: if self.score { ply.score() } else { None },
        }
    }
}

impl Layout {
    /// Checks the game, and appends its cells to `out`, which must be empty.
    pub(crate) fn fill(
        &self,
        out: &mut Vec<u8>,
        record: &Record,
        max_plies: usize,
        notation: Notation,
    ) -> Result<Vec<Warning>, Error> {
        let cells = record.tokens().len() * self.of_moves.len() + 4 * self.columns.len();
        out.reserve((cells * BYTES_PER_CELL).min(MOST_RESERVED));
        let has = |source| self.of_moves.contains(&source);
        let mut wanted = Wanted {
            clock: has(OfMove::Clock),
            score: has(OfMove::Centipawns) || has(OfMove::Mate),
            has_opening_comment: false,
        };
        let mut kept = Kept {
            moves: self.has(OfGame::Moves).then(Vec::new),
            start_fen: self.has(OfGame::StartFen).then(Vec::new),
            final_fen: self.has(OfGame::FinalFen).then(Vec::new),
            fen_before: has(OfMove::FenBefore).then(Vec::new),
            key_before: has(OfMove::KeyBefore).then_some(0),
            plies: 0,
        };
        #[cfg(feature = "review")]
        let reviewed = super::review::Reviewed::of(record, &self.of_moves)?;

        let slots = self.in_slots.as_deref().map(SlotPacker::new);
        let warnings = record.for_each_ply(|ply| {
            let number = ply.index();
            if number > max_plies {
                return;
            }
            if number == 0 {
                wanted.has_opening_comment = ply.comments().next().is_some();
            } else if let Some(slots) = slots {
                let Commands { clock, score } = wanted.read(ply);
                slots.pack(out, ply, clock, score);
            } else {
                let commands = wanted.read(ply);
                for &source in &self.of_moves {
                    match source {
                        #[cfg(feature = "review")]
                        OfMove::Review(source) => reviewed.pack(out, source, number - 1),
                        _ => pack_move(out, source, ply, commands, &kept),
                    }
                }
            }
            kept.note(ply, number == max_plies, notation);
        })?;

        let start = out.len();
        self.pack_game(out, record, &kept);
        pack_end(out, start, kept.plies);
        Ok(warnings)
    }

    fn pack_game(&self, out: &mut Vec<u8>, record: &Record, kept: &Kept) {
        let tags = TagCells::new(self, record);
        let mut of_tags = tags.cells();
        for column in &self.columns {
            let Source::Game(source) = &column.source else { continue };
            let bytes = |bytes: &Option<Vec<u8>>, out| {
                bytes.as_deref().map_or(Cell::Null, Cell::Bytes).pack(out);
            };
            match source {
                OfGame::File => {
                    Cell::text(record.path().map(|path| path.to_string_lossy()).as_deref())
                        .pack(out);
                }
                OfGame::Number => Cell::Integer(record.location().game as i64).pack(out),
                OfGame::Plies => Cell::Integer(kept.plies as i64).pack(out),
                OfGame::Moves => bytes(&kept.moves, out),
                OfGame::StartFen => bytes(&kept.start_fen, out),
                OfGame::FinalFen => bytes(&kept.final_fen, out),
                OfGame::Tag(_) => of_tags.next().unwrap_or(Cell::Null).pack(out),
                OfGame::OtherTags => tags.pack_others(out),
            }
        }
    }
}

impl Kept {
    #[inline(always)]
    fn note(&mut self, ply: &Ply<'_>, is_cut_here: bool, notation: Notation) {
        self.plies = ply.index();
        if let Some(moves) = &mut self.moves
            && self.plies > 0
        {
            if self.plies > 1 {
                moves.push(b' ');
            }
            match notation {
                Notation::San => ply.write_san(moves),
                Notation::Uci => write_uci(moves, ply.uci()),
            }
        }
        if let Some(fen) = &mut self.start_fen
            && self.plies == 0
        {
            ply.write_fen(fen);
        }
        if let Some(fen) = &mut self.final_fen
            && (is_cut_here || ply.is_last())
        {
            ply.write_fen(fen);
        }
        if let Some(fen) = &mut self.fen_before {
            fen.clear();
            ply.write_fen(fen);
        }
        if let Some(key) = &mut self.key_before {
            *key = ply.key();
        }
    }
}

#[inline(always)]
fn pack_move(out: &mut Vec<u8>, source: OfMove, ply: &Ply<'_>, commands: Commands, kept: &Kept) {
    match (source, commands.score) {
        (OfMove::Ply, _) => Cell::Integer(ply.index() as i64).pack(out),
        (OfMove::Color, _) => Cell::text(Some(ply.mover().fold_wb("white", "black"))).pack(out),
        (OfMove::San, _) => pack_with(out, |out| ply.write_san(out)),
        (OfMove::Uci, _) => pack_with(out, |out| write_uci(out, ply.uci())),
        (OfMove::Fen, _) => pack_with(out, |out| ply.write_fen(out)),
        (OfMove::Key, _) => Cell::Integer(ply.key().cast_signed()).pack(out),
        (OfMove::FenBefore, _) => {
            kept.fen_before.as_deref().map_or(Cell::Null, Cell::Bytes).pack(out);
        }
        (OfMove::KeyBefore, _) => Cell::integer(kept.key_before.map(u64::cast_signed)).pack(out),
        (OfMove::Clock, _) => Cell::float(commands.clock).pack(out),
        (OfMove::Centipawns, Some(Eval::Centipawns(centipawns))) => {
            Cell::Integer(centipawns.into()).pack(out);
        }
        (OfMove::Mate, Some(Eval::Mate { winner, moves })) => {
            let moves = i32::try_from(moves).ok().map(|moves| winner.fold_wb(moves, -moves));
            Cell::integer(moves).pack(out);
        }
        (OfMove::Nags, _) => pack_with(out, |out| out.extend(ply.nags().map(|nag| nag.0))),
        (OfMove::Comment, _) => pack_comments(out, ply),
        _ => Cell::Null.pack(out),
    }
}

fn pack_comments(out: &mut Vec<u8>, ply: &Ply<'_>) {
    let mut comments = ply.comments();
    let Some(first) = comments.next() else { return Cell::Null.pack(out) };
    pack_with(out, |out| {
        out.extend_from_slice(with_lf(first).as_bytes());
        for comment in comments {
            out.push(b' ');
            out.extend_from_slice(with_lf(comment).as_bytes());
        }
    });
}
