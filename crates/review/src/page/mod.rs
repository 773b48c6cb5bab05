//! Pages that need nothing but their own file.
//!
//! `shared/` has the frame and the board, and `review/` the page of reviewed games. A page's
//! scripts are joined into one, in the order listed, so they share their top-level names.

mod data;
mod frame;
mod games;
mod tree;

pub use self::{games::Page, tree::TreePage};
