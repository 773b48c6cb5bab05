//! The data of the pages. `tabiya-pages` has the scripts that read it.

mod data;
mod games;
mod tree;

pub use self::{games::Page, tree::TreePage};
