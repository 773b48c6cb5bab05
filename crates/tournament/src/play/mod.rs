//! Engines play each other.

mod adjudication;
mod clock;
mod ending;
mod error;
mod file;
mod game;
mod openings;
mod player;
mod random;
mod record;
mod run;
mod schedule;
mod table;
mod torn;
mod tournament;

pub use self::{
    adjudication::Adjudication, clock::Control, ending::Ending, error::Error, openings::Openings,
    player::Player, record::PlayedGame, run::Play, tournament::Tournament,
};
