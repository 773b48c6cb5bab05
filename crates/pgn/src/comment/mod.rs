//! What programs keep in comments. It is read from the text each time, so unknown parts survive.

mod clocks;
mod commands;
mod engine;
pub(crate) mod scores;
mod usual;

pub use self::clocks::{Clocks, MoveTimes};
pub(crate) use self::{
    commands::{commands, values},
    scores::eval,
    usual::lone_clock,
};
