#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "arrow")]
mod arrow;
mod error;
mod exporter;
mod form;
#[cfg(feature = "parquet")]
mod parquet;
mod run;
mod scope;
mod split;
mod table;
mod text;
mod writer;

pub use tabiya_pgn as pgn;
pub use tabiya_select as select;
#[cfg(feature = "arrow")]
pub use {arrow_array, arrow_schema};

#[cfg(feature = "arrow")]
pub use crate::arrow::{Batches, Rows, Table};
pub use crate::{
    error::ExportError,
    exporter::{Exporter, Rendered},
    form::{Form, Notation},
    run::{Export, Run, Step},
    split::{Split, SplitSummary, SplitWriter},
    table::Per,
    writer::Writer,
};
