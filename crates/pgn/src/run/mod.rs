//! The files of a run. `tabiya-files` has their bytes; this is what needs to know about games.

mod doubt;
mod inputs;
mod output;
mod seam;

pub use self::{
    inputs::{Clash, Inputs},
    output::Output,
    seam::Original,
};
