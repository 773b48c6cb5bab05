//! Writes users' files without ever losing one.

mod draft;
mod lock;
mod pack;
mod stamp;
mod writer;

pub use self::{draft::Finished, lock::Lock, stamp::Stamp, writer::Writer};
