//! Whether two names are one person.
//!
//! [`spelling`] makes words comparable, and [`name`] tells surnames from given names. A [`Person`]
//! adds the FIDE ID. A [`Player`] is the name that a user asked for, and [`search`] keeps what a run
//! has seen of it.

mod fide;
mod name;
mod person;
mod player;
mod search;
mod spelling;

pub(crate) use self::{
    name::Name,
    player::Player,
    search::{Search, Sighting},
};
pub use self::{
    person::Person,
    search::{MissingPlayer, UnclearPlayer},
};
