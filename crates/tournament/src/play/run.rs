//! A tournament as it runs.

use std::{
    collections::{HashSet, VecDeque},
    sync::Arc,
    task::Poll,
    time::Duration,
};

use tabiya_pgn::Record;
use tabiya_uci_client::{Cancel, Ordered, Pool};

use super::{
    Error, PlayedGame, Tournament,
    file::GameFile,
    player,
    schedule::Schedule,
    table::{Setup, Table},
};
use crate::Standings;

/// A tournament as it runs: an iterator of its games as they end. Each has been written and counted
/// by the time that it is given. An error is the last item.
///
/// Dropping this abandons the games in progress. It blocks until the moves that are being searched
/// have been made, and the engines have gone.
#[derive(Debug)]
#[must_use = "dropping it ends the tournament"]
pub struct Play {
    setup: Arc<Setup>,
    /// `None` once the tournament is over.
    games: Option<Ordered<Result<Option<PlayedGame>, Error>>>,
    /// Games that have ended and are not yet written.
    ready: VecDeque<PlayedGame>,
    file: Option<GameFile>,
    standings: Standings,
    resumed: u64,
    total: Option<u64>,
}

impl Play {
    pub(super) fn start(tournament: Tournament) -> Result<Self, Error> {
        let names = player::names(&tournament.players)?;
        let id = tournament.id(&names)?;
        let mut standings = Standings::new();
        names.iter().for_each(|name| _ = standings.enter(name));

        // A game is known by its round and by who had White.
        let mut done = HashSet::new();
        let count = |record: &Record| {
            let tags = record.tags();
            let player = |tag| names.iter().position(|name| Some(name.as_str()) == tags.get(tag));
            let round = tags.get("Round").and_then(|round| round.parse::<u64>().ok());
            player("Black").is_some()
                && round.zip(player("White")).is_some_and(|game| done.insert(game))
                && standings.add_game(tags, record.result())
        };
        let file = tournament.output.as_ref().map(|path| GameFile::open(path, &id, count));
        let file = file.transpose()?;

        let schedule = Schedule::new(names.len(), tournament.is_gauntlet, tournament.games_each());
        let mut play = Self {
            setup: Arc::new(Setup { tournament, names, id }),
            games: None,
            ready: VecDeque::new(),
            file,
            resumed: standings.games(),
            standings,
            total: schedule.total(),
        };
        if !play.is_decided() {
            let todo = schedule.into_fixtures();
            let todo = todo.filter(move |game| !done.contains(&(game.round, game.players.white)));
            let pool = Pool::new(play.setup.tournament.jobs).in_order_of_completion();
            let games = pool.run(todo, || {
                let mut table = Table::new(play.setup.clone());
                move |fixture, cancel: &Cancel| table.play(fixture, cancel)
            });
            play.games = Some(games.map_err(Error::Thread)?);
        }
        Ok(play)
    }

    /// The results so far, with the players in the order in which they were given.
    pub fn standings(&self) -> &Standings {
        &self.standings
    }

    /// How many games the file already had.
    pub fn resumed(&self) -> u64 {
        self.resumed
    }

    /// How many games there are in all, unless only an SPRT can end the match.
    pub fn total(&self) -> Option<u64> {
        self.total
    }

    /// Like `next`, but gives [`Poll::Pending`] if no game ends within `timeout`.
    pub fn next_timeout(&mut self, timeout: Duration) -> Poll<Option<Result<PlayedGame, Error>>> {
        loop {
            if let Some(played) = self.take_ready() {
                let result = self.count(played);
                if result.is_err() || self.is_decided() {
                    self.end();
                }
                return Poll::Ready(Some(result));
            }
            let Some(games) = &mut self.games else { return Poll::Ready(None) };
            match games.next_timeout(timeout) {
                Poll::Pending => return Poll::Pending,
                Poll::Ready(None) => self.games = None,
                Poll::Ready(Some(Ok(played))) => self.ready.extend(played),
                Poll::Ready(Some(Err(error))) => {
                    self.end();
                    return Poll::Ready(Some(Err(error)));
                }
            }
        }
    }

    /// Readers of the file take White of its first game for the first player. So until the first
    /// player has ended a game as White, the others wait.
    fn take_ready(&mut self) -> Option<PlayedGame> {
        if self.standings.games() > 0 || self.games.is_none() {
            return self.ready.pop_front();
        }
        let first = Some(self.setup.names[0].as_str());
        let index = self.ready.iter().position(|it| it.game.tags().get("White") == first)?;
        self.ready.remove(index)
    }

    fn count(&mut self, played: PlayedGame) -> Result<PlayedGame, Error> {
        if let Some(file) = &mut self.file {
            file.append(&played.game)?;
        }
        self.standings.add_game(played.game.tags(), played.game.result());
        Ok(played)
    }

    fn is_decided(&self) -> bool {
        let first = &self.standings.players()[0].results;
        self.setup.tournament.sprt.is_some_and(|sprt| sprt.accepted(first).is_some())
    }

    fn end(&mut self) {
        self.games = None;
        self.ready.clear();
    }
}

impl Iterator for Play {
    type Item = Result<PlayedGame, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Poll::Ready(item) = self.next_timeout(Duration::MAX) {
                return item;
            }
        }
    }
}
