//! How the cells of one game lie in its buffer.
//!
//! ```text
//! cells of move 1, cells of move 2, …, cells of the game, where those start, how many moves
//! ```
//!
//! The game's cells come last because some are known only after the walk. A cell is one byte for
//! its sort and then its value, and each group is in the order of the columns. In some tables a
//! [slot](super::slot) stands for the cells of a move.

use super::{Layout, Per, layout::Column};

const NULL: u8 = 0;
const INTEGER: u8 = 1;
const FLOAT: u8 = 2;
const BYTES: u8 = 3;

/// A game has at most 256 MiB, so the length of any text from it fits.
type Length = u32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cell<'a> {
    Null,
    Integer(i64),
    Float(f64),
    /// UTF-8, unless they are NAGs or bitboards.
    Bytes(&'a [u8]),
}

impl<'a> Cell<'a> {
    #[inline]
    pub(super) fn text(text: Option<&'a str>) -> Cell<'a> {
        text.map_or(Cell::Null, |text| Cell::Bytes(text.as_bytes()))
    }

    #[inline]
    pub(super) fn integer(number: Option<impl Into<i64>>) -> Cell<'a> {
        number.map_or(Cell::Null, |number| Cell::Integer(number.into()))
    }

    #[inline]
    pub(super) fn flag(is_set: bool) -> Cell<'a> {
        Cell::Integer(is_set.into())
    }

    #[inline]
    pub(super) fn float(number: Option<f64>) -> Cell<'a> {
        number.map_or(Cell::Null, Cell::Float)
    }

    #[inline(always)]
    pub(super) fn pack(self, out: &mut Vec<u8>) {
        let mut number = |sort: u8, bytes: [u8; 8]| {
            let mut cell = [sort; 9];
            cell[1..].copy_from_slice(&bytes);
            out.extend_from_slice(&cell);
        };
        match self {
            Cell::Null => out.push(NULL),
            Cell::Integer(value) => number(INTEGER, value.to_le_bytes()),
            Cell::Float(value) => number(FLOAT, value.to_le_bytes()),
            Cell::Bytes(bytes) => pack_with(out, |out| out.extend_from_slice(bytes)),
        }
    }
}

/// Packs the bytes that `write` appends as one cell.
#[inline(always)]
pub(super) fn pack_with(out: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) {
    out.extend_from_slice(&[BYTES; 1 + size_of::<Length>()]);
    let start = out.len();
    write(out);
    let length = (out.len() - start) as Length;
    out[start - size_of::<Length>()..start].copy_from_slice(&length.to_le_bytes());
}

/// Ends a game's buffer.
pub(super) fn pack_end(out: &mut Vec<u8>, start_of_game_cells: usize, moves: usize) {
    Cell::Integer(start_of_game_cells as i64).pack(out);
    Cell::Integer(moves as i64).pack(out);
}

/// The buffer of a table per move, with only the rows for which `is_kept` says so.
pub(crate) fn retain_moves(layout: &Layout, packed: &[u8], is_kept: &[bool]) -> Vec<u8> {
    let RowReader { mut of_moves, of_game, .. } = RowReader::new(layout, packed);
    let mut out = Vec::with_capacity(packed.len());
    for &is_kept in is_kept {
        let from_here = of_moves.0;
        layout.of_moves.iter().for_each(|_| _ = of_moves.next());
        if is_kept {
            out.extend_from_slice(&from_here[..from_here.len() - of_moves.0.len()]);
        }
    }
    let start = out.len();
    out.extend_from_slice(of_game.0);
    pack_end(&mut out, start, is_kept.iter().filter(|&&is_kept| is_kept).count());
    out
}

/// Reads cells one after another. Past the end, all are null.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cells<'a>(&'a [u8]);

impl<'a> Cells<'a> {
    #[inline(always)]
    pub(crate) fn next(&mut self) -> Cell<'a> {
        self.read().unwrap_or(Cell::Null)
    }

    /// Appends the next cell's bytes, and says whether it is such a cell.
    #[cfg(feature = "arrow")]
    #[inline(always)]
    pub(crate) fn append_bytes_to(&mut self, out: &mut Vec<u8>) -> bool {
        /// A move is no longer than this. Copying so many bytes and dropping those too many takes
        /// no call of `memcpy`.
        const SHORT: usize = 8;
        let from_text = self.0.get(1 + size_of::<Length>()..).unwrap_or_default();
        let Cell::Bytes(bytes) = self.next() else { return false };
        match from_text.first_chunk::<SHORT>().filter(|_| bytes.len() <= SHORT) {
            Some(chunk) => {
                out.extend_from_slice(chunk);
                out.truncate(out.len() - SHORT + bytes.len());
            }
            None => out.extend_from_slice(bytes),
        }
        true
    }

    /// Takes the slots of so many moves.
    #[cfg(feature = "arrow")]
    pub(crate) fn next_slots(&mut self, moves: usize) -> &'a [[u8; super::SLOT_BYTES]] {
        let bytes = self.0.split_off(..moves.saturating_mul(super::SLOT_BYTES));
        bytes.unwrap_or_default().as_chunks().0
    }

    pub(crate) fn next_count(&mut self) -> usize {
        match self.next() {
            Cell::Integer(count) => count as usize,
            _ => 0,
        }
    }

    #[inline(always)]
    fn read(&mut self) -> Option<Cell<'a>> {
        Some(match self.take()? {
            [INTEGER] => Cell::Integer(i64::from_le_bytes(self.take()?)),
            [FLOAT] => Cell::Float(f64::from_le_bytes(self.take()?)),
            [BYTES] => {
                let length = Length::from_le_bytes(self.take()?);
                Cell::Bytes(self.0.split_off(..length as usize)?)
            }
            _ => Cell::Null,
        })
    }

    #[inline(always)]
    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (bytes, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(*bytes)
    }
}

/// Goes through the rows of one game.
#[derive(Debug)]
pub(crate) struct RowReader<'a> {
    of_moves: Cells<'a>,
    of_game: Cells<'a>,
    moves_per_row: usize,
    rows_left: usize,
}

/// The cells of one row. They have to be read in the order of the columns.
pub(crate) struct Row<'a, 'b> {
    pub(crate) of_moves: &'b mut Cells<'a>,
    pub(crate) of_game: Cells<'a>,
    /// How many moves' cells the row has.
    #[cfg_attr(not(feature = "arrow"), expect(dead_code, reason = "only Arrow has lists"))]
    pub(crate) moves: usize,
}

/// How far a [`RowReader`] has got.
#[cfg(feature = "arrow")]
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bookmark {
    bytes_left: usize,
    rows_left: usize,
}

impl<'a> RowReader<'a> {
    pub(crate) fn new(layout: &Layout, packed: &'a [u8]) -> RowReader<'a> {
        const END: usize = 2 * (1 + size_of::<i64>());
        let (cells, end) = packed.split_at(packed.len().saturating_sub(END));
        let mut end = Cells(end);
        let (of_moves, of_game) = cells.split_at(end.next_count().min(cells.len()));
        let moves = end.next_count();
        let (moves_per_row, rows_left) = match layout.per {
            Per::Game => (moves, 1),
            Per::Move => (1, moves),
        };
        RowReader { of_moves: Cells(of_moves), of_game: Cells(of_game), moves_per_row, rows_left }
    }

    #[inline]
    pub(crate) fn next_row(&mut self) -> Option<Row<'a, '_>> {
        self.rows_left = self.rows_left.checked_sub(1)?;
        Some(Row { of_moves: &mut self.of_moves, of_game: self.of_game, moves: self.moves_per_row })
    }

    /// About how much the rows that are left hold. Each repeats the game's cells.
    #[inline]
    pub(crate) fn bytes_left(&self) -> usize {
        self.rows_left.saturating_mul(self.of_game.0.len()).saturating_add(self.of_moves.0.len())
    }

    #[cfg(feature = "arrow")]
    pub(crate) fn bookmark(&self) -> Bookmark {
        Bookmark { bytes_left: self.of_moves.0.len(), rows_left: self.rows_left }
    }

    #[cfg(feature = "arrow")]
    pub(crate) fn skip_to(&mut self, bookmark: Bookmark) {
        self.of_moves.0 = &self.of_moves.0[self.of_moves.0.len() - bookmark.bytes_left..];
        self.rows_left = bookmark.rows_left;
    }
}

impl<'a> Row<'a, '_> {
    #[inline(always)]
    pub(crate) fn cell(&mut self, column: &Column) -> Cell<'a> {
        if column.is_of_move() { self.of_moves.next() } else { self.of_game.next() }
    }
}
