//! What programs keep in comments. It is read from the text each time, so unknown parts survive.

mod commands;
mod scores;

pub(crate) use self::commands::{commands, values};
