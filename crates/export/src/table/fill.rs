//! Computes the cells of a game, and only those that the table has.

use tabiya_pgn::{Error, Ply, Record, Warning};

use super::{
    Cell, Layout,
    cells::pack_end,
    columns::{OfGame, Source},
    moves::MoveCells,
    tags::TagCells,
};
use crate::{Notation, scope::Scope, text::write_uci};

/// A generous guess, so that the buffer seldom grows.
const BYTES_PER_CELL: usize = 16;
const MOST_RESERVED: usize = 1 << 16;

/// What the walk keeps for the game's own cells. Each is `None` if no column needs it.
struct Kept {
    moves: Option<Vec<u8>>,
    start_fen: Option<Vec<u8>>,
    final_fen: Option<Vec<u8>>,
    plies: usize,
}

impl Layout {
    /// Checks the game, and appends its cells to `out`, which must be empty.
    pub(crate) fn fill(
        &self,
        out: &mut Vec<u8>,
        record: &Record,
        scope: &Scope,
    ) -> Result<Vec<Warning>, Error> {
        let cells = record.tokens().len() * self.of_moves.len() + 4 * self.columns.len();
        out.reserve((cells * BYTES_PER_CELL).min(MOST_RESERVED));
        let mut of_moves = MoveCells::new(self, record)?;
        let mut kept = Kept {
            moves: self.has(OfGame::Moves).then(Vec::new),
            start_fen: self.has(OfGame::StartFen).then(Vec::new),
            final_fen: self.has(OfGame::FinalFen).then(Vec::new),
            plies: 0,
        };
        let keeps_text =
            kept.moves.is_some() || kept.start_fen.is_some() || kept.final_fen.is_some();
        // The two usual tables per game each get a walk with nothing else in it.
        let warnings = if !keeps_text && self.in_slots.is_some() {
            record.for_each_ply(
                #[inline(always)]
                |ply| {
                    if ply.index() <= scope.max_plies {
                        of_moves.pack_slot(out, ply);
                        kept.plies = ply.index();
                    }
                },
            )?
        } else if keeps_text || !self.of_moves.is_empty() {
            record.for_each_ply(|ply| {
                if ply.index() <= scope.max_plies {
                    of_moves.pack(out, ply);
                    kept.plies = ply.index();
                    if keeps_text {
                        kept.note(ply, scope);
                    }
                }
            })?
        } else {
            record.for_each_ply(|ply| kept.plies = ply.index().min(scope.max_plies))?
        };

        let start = out.len();
        self.pack_game(out, record, &kept, scope);
        pack_end(out, start, kept.plies);
        Ok(warnings)
    }

    fn pack_game(&self, out: &mut Vec<u8>, record: &Record, kept: &Kept, scope: &Scope) {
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
                OfGame::Hit => Cell::integer(scope.hit(record).map(|ply| ply as i64)).pack(out),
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
    fn note(&mut self, ply: &Ply<'_>, scope: &Scope) {
        if let Some(moves) = &mut self.moves
            && self.plies > 0
        {
            if self.plies > 1 {
                moves.push(b' ');
            }
            match scope.notation {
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
            && scope.ends_at(ply)
        {
            ply.write_fen(fen);
        }
    }
}
