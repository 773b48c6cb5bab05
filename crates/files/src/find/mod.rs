//! Finds the files that users' paths stand for.

#[cfg(feature = "zip")]
mod archive;
mod found;
mod search;
mod spool;

pub use self::{found::Progress, search::Files};
