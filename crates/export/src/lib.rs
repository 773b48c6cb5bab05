#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "arrow")]
mod arrow;
mod exporter;
mod form;
mod lone_clock;
mod split;
mod table;
mod text;
mod writer;

pub use tabiya_pgn as pgn;
#[cfg(feature = "arrow")]
pub use {arrow_array, arrow_schema};

#[cfg(feature = "arrow")]
pub use crate::arrow::{Batches, Rows, Table};
pub use crate::{
    exporter::{Exporter, Rendered},
    form::{Form, Notation},
    split::{Split, SplitSummary, SplitWriter},
    table::Per,
    writer::Writer,
};
