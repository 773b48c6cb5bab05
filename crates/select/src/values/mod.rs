//! What the filters take, each with its text form.

mod eco;
mod ending;
mod material;
mod numbers;
mod outcome;
mod pace;
mod pawns;
mod position;
mod share;
mod tag;

pub(crate) use self::tag::{first_day, last_day};
pub use self::{
    eco::EcoRange,
    ending::Ending,
    material::Material,
    numbers::GameNumbers,
    outcome::PlayerOutcome,
    pace::Pace,
    pawns::PawnStructure,
    position::PositionPattern,
    share::{Sample, Shard},
    tag::TagTest,
};
