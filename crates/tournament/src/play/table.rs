//! One job: it plays one game after another, and keeps its engines running between them.

use std::{sync::Arc, time::SystemTime};

use tabiya_pgn::shakmaty::ByColor;
use tabiya_uci_client::{Cancel, Client, EngineError, Restartable};

use super::{
    Error, PlayedGame, Tournament, game,
    record::{Header, record},
    schedule::Fixture,
};

/// An engine that started once may fail to start by chance. One that never starts ends the run,
/// since to forfeit all its games would say nothing about its chess.
const STARTS: usize = 3;

/// What all jobs share.
#[derive(Debug)]
pub(super) struct Setup {
    pub(super) tournament: Tournament,
    pub(super) names: Vec<String>,
    pub(super) id: String,
}

pub(super) struct Table {
    setup: Arc<Setup>,
    /// The players of the last game. Only they stay, since each engine may hold a large hash table.
    seated: Vec<(usize, Restartable)>,
}

impl Table {
    pub(super) fn new(setup: Arc<Setup>) -> Self {
        Self { setup, seated: Vec::new() }
    }

    /// `None` if it was cancelled.
    pub(super) fn play(
        &mut self,
        fixture: Fixture,
        cancel: &Cancel,
    ) -> Result<Option<PlayedGame>, Error> {
        let players = fixture.players;
        let mut engines = players.map(|player| self.take_engine(player));
        self.seated.clear();
        let played = self.setup.play(fixture, &mut engines, cancel);
        self.seated.extend(players.into_iter().zip(engines));
        played
    }

    fn take_engine(&mut self, player: usize) -> Restartable {
        match self.seated.iter().position(|(seated, _)| *seated == player) {
            Some(seat) => self.seated.swap_remove(seat).1,
            None => Restartable::new(self.setup.tournament.players[player].engine.clone()),
        }
    }
}

fn running(engine: &mut Restartable) -> Result<&mut Client, EngineError> {
    for _ in 1..STARTS {
        if engine.client().is_ok() {
            break;
        }
    }
    engine.client()
}

impl Setup {
    fn play(
        &self,
        fixture: Fixture,
        engines: &mut ByColor<Restartable>,
        cancel: &Cancel,
    ) -> Result<Option<PlayedGame>, Error> {
        let players = fixture.players.map(|player| &self.tournament.players[player]);
        let clients = ByColor {
            white: running(&mut engines.white).map_err(|error| players.white.failed(error))?,
            black: running(&mut engines.black).map_err(|error| players.black.failed(error))?,
        };
        let header = Header {
            id: &self.id,
            round: fixture.round,
            names: fixture.players.map(|player| self.names[player].as_str()),
            controls: players.map(|player| &player.control),
            began: SystemTime::now(),
        };
        let finished =
            game::play(clients, players, fixture.opening, &self.tournament.rules, cancel)?;
        let played = finished.map(|finished| record(&header, finished)).transpose();
        played.map_err(|error| Error::Settings(format!("a game cannot be written as PGN: {error}")))
    }
}
