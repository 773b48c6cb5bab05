//! The data of the pages. `tabiya-pages` has the scripts that read it, and describes it in each
//! page's `data.js`.

mod detail;
mod drills;
mod entry;
mod games;
mod lines;
mod moves;
mod tree;
mod verdicts;

pub use self::{games::Page, tree::TreePage};
