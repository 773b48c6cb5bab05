//! A tournament as it runs.

use std::{
    collections::{HashSet, VecDeque},
    sync::Arc,
    task::Poll,
    time::Duration,
};

use tabiya_pgn::{Reader, Record};
use tabiya_uci_client::{Cancel, Ordered, Pool};

use super::{
    Error, PlayedGame, Tournament,
    file::GameFile,
    player,
    schedule::{Fixture, Schedule},
    table::{Setup, Table},
};
use crate::{Encounter, Standings};

/// No game can repeat before all the openings have been played. Engines that then repeat this many
/// games in a row will go on doing so.
const REPEATS_IN_A_ROW: u64 = 20;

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
    tally: Tally,
    resumed: u64,
    total: Option<u64>,
}

#[derive(Debug)]
struct Tally {
    standings: Standings,
    repeats_in_a_row: u64,
}

impl Tally {
    /// Says whether the game has its players and a result.
    fn add(&mut self, record: &Record) -> bool {
        let repeats = self.standings.repeats();
        let is_whole = Encounter::of(record).is_some_and(|game| self.standings.add_own(&game));
        let is_repeat = self.standings.repeats() > repeats;
        self.repeats_in_a_row = if is_repeat { self.repeats_in_a_row + 1 } else { 0 };
        is_whole
    }

    fn played(&self) -> u64 {
        self.standings.games() + self.standings.repeats()
    }
}

impl Play {
    pub(super) fn start(tournament: Tournament) -> Result<Self, Error> {
        let names = player::names(&tournament.players)?;
        let id = tournament.id(&names)?;
        let mut tally = Tally { standings: Standings::of_players(&names), repeats_in_a_row: 0 };

        // A game is known by its round and by who had White.
        let mut done = HashSet::new();
        let count = |record: &Record| {
            let tags = record.tags();
            let player = |tag| names.iter().position(|name| Some(name.as_str()) == tags.get(tag));
            let round = tags.get("Round").and_then(|round| round.parse::<u64>().ok());
            player("Black").is_some()
                && round.zip(player("White")).is_some_and(|game| done.insert(game))
                && tally.add(record)
        };
        let file = tournament.output.as_ref().map(|path| GameFile::open(path, &id, count));
        let file = file.transpose()?;

        let schedule = Schedule::new(names.len(), tournament.is_gauntlet, tournament.games_each());
        let mut play = Self {
            setup: Arc::new(Setup { tournament, names, id }),
            games: None,
            ready: VecDeque::new(),
            file,
            resumed: tally.played(),
            tally,
            total: schedule.total(),
        };
        if !play.is_decided() {
            let is_done = move |it: &Fixture| done.contains(&(it.round, it.players.white));
            let todo = schedule.into_fixtures(play.setup.tournament.openings.endlessly());
            let todo = todo.filter(move |game| !game.as_ref().is_ok_and(&is_done));
            let pool = Pool::new(play.setup.tournament.jobs).in_order_of_completion();
            let games = pool.run(todo, || {
                let mut table = Table::new(play.setup.clone());
                move |fixture: Result<_, _>, cancel: &Cancel| table.play(fixture?, cancel)
            });
            play.games = Some(games.map_err(Error::Thread)?);
        }
        Ok(play)
    }

    /// The results so far, with the players in the order in which they were given.
    pub fn standings(&self) -> &Standings {
        &self.tally.standings
    }

    /// How many games have been played, with those in the file and the repeats.
    pub fn played(&self) -> u64 {
        self.tally.played()
    }

    /// Whether the last 20 games all repeated earlier ones, as they do when engines with a node or
    /// depth limit have used up the openings.
    pub fn is_only_repeating(&self) -> bool {
        self.tally.repeats_in_a_row >= REPEATS_IN_A_ROW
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
        if self.played() > 0 || self.games.is_none() {
            return self.ready.pop_front();
        }
        let first = Some(self.setup.names[0].as_str());
        let index = self.ready.iter().position(|it| it.game.tags().get("White") == first)?;
        self.ready.remove(index)
    }

    fn count(&mut self, played: PlayedGame) -> Result<PlayedGame, Error> {
        let text = played.game.to_string();
        if let Some(file) = &mut self.file {
            file.append(&text)?;
        }
        // It counts as it is read back, so that a match and its file give the same figures.
        let mut record = Record::new();
        let read = Reader::new(text.as_bytes()).read_record(&mut record);
        read.map_err(|error| Error::Settings(format!("a game cannot be read back: {error}")))?;
        self.tally.add(&record);
        Ok(played)
    }

    fn is_decided(&self) -> bool {
        let first = &self.standings().players()[0].results;
        let is_over =
            |sprt: crate::Sprt| sprt.accepted(first).is_some() || self.is_only_repeating();
        self.setup.tournament.sprt.is_some_and(is_over)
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
