//! The streaming reader.
//!
//! Each of these imports only from those before it: `settings`, `decode`, `grammar`, `scan`, `frame`,
//! `sequence`, `skimmed`, `reader`, `parallel`.

mod decode;
mod frame;
mod grammar;
pub mod internals;
mod parallel;
mod reader;
mod scan;
mod sequence;
mod settings;
mod skimmed;

pub(crate) use self::{
    grammar::{is_boundary, is_tag_name},
    reader::NextFile,
    settings::Options,
};
pub use self::{
    parallel::Mapped,
    reader::{Games, Reader},
};
