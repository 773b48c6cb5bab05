//! `tabiya._native`: converts between Python's values and those of the libraries.
//!
//! Nothing here is public. The typed modules in `python/tabiya` check the keywords, and decide how
//! warnings and progress are shown. All work is done with the GIL released.

mod download;
mod errors;
mod export;
mod report;
mod review;
mod source;
mod table;
mod tree;
mod tree_rows;
mod watcher;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    use crate::{
        download::download,
        export::export,
        report::report,
        review::{Engine, review},
        source::Source,
        table::{Batch, Batches, Table},
        tree::Tree,
    };
}
