//! What programs keep in comments. It is read from the text each time, so unknown parts survive.

pub(crate) mod clocks;
mod commands;
mod engine;
pub(crate) mod scores;

pub use self::clocks::{Clocks, MoveTimes};
pub(crate) use self::{
    commands::{commands, values},
    scores::eval,
};
