//! Games as rows of cells, for both CSV and Arrow.
//!
//! A reading thread packs the cells of one game into one buffer. That costs one allocation
//! whatever the columns, and the buffer can wait on disk when a table is split.

mod cells;
mod columns;
mod fill;
mod layout;
mod moves;
#[cfg(feature = "review")]
mod review;
mod slot;
mod tags;

pub use self::layout::Per;
#[cfg(feature = "arrow")]
pub(crate) use self::{
    cells::{Bookmark, Cells},
    slot::{InSlot, SLOT_BYTES, Slot, TEXT_BYTES},
};
pub(crate) use self::{
    cells::{Cell, RowReader, retain_moves},
    columns::Kind,
    layout::{Layout, Target},
};
