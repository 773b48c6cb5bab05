//! Games as rows of cells, for both CSV and Arrow.
//!
//! A reading thread packs the cells of one game into one buffer. That costs one allocation
//! whatever the columns, and the buffer can wait on disk when a table is split.

mod cells;
mod columns;
mod fill;
mod layout;
#[cfg(feature = "review")]
mod review;
mod tags;

#[cfg(feature = "arrow")]
pub(crate) use self::cells::{Bookmark, Cells};
pub use self::layout::Per;
pub(crate) use self::{
    cells::{Cell, RowReader},
    columns::Kind,
    layout::{Layout, Target},
};
