//! The settings of a tournament.

use std::{hash::Hasher, num::NonZeroUsize, path::PathBuf, time::Duration};

use super::{Adjudication, Error, Openings, Play, Player, game::Rules};
use crate::Sprt;

const DEFAULT_GAMES: u64 = 100;
const DEFAULT_MARGIN: Duration = Duration::from_millis(100);

/// A match between two engines, or a round robin or gauntlet of more. The [crate page](crate) has
/// an example.
#[derive(Clone, Debug)]
#[must_use]
pub struct Tournament {
    pub(super) players: Vec<Player>,
    pub(super) openings: Openings,
    pub(super) rules: Rules,
    pub(super) is_gauntlet: bool,
    pub(super) jobs: NonZeroUsize,
    pub(super) sprt: Option<Sprt>,
    pub(super) output: Option<PathBuf>,
    games: Option<u64>,
}

impl Tournament {
    /// Each player meets each other one, from the standard start, one game at a time.
    pub fn new(players: impl IntoIterator<Item = Player>) -> Self {
        Self {
            players: players.into_iter().collect(),
            openings: Openings::default(),
            rules: Rules {
                margin: DEFAULT_MARGIN,
                ponder: false,
                adjudication: Adjudication::new(),
                #[cfg(feature = "syzygy")]
                tablebases: None,
            },
            is_gauntlet: false,
            jobs: NonZeroUsize::MIN,
            sprt: None,
            output: None,
            games: None,
        }
    }

    /// Every two opponents play this many games. The default is 100, and no limit under an SPRT.
    pub fn games(self, games: u64) -> Self {
        Self { games: Some(games), ..self }
    }

    /// The first player meets all the others, and they do not meet each other.
    pub fn gauntlet(self) -> Self {
        Self { is_gauntlet: true, ..self }
    }

    /// Starts the games from these openings.
    pub fn openings(self, openings: Openings) -> Self {
        Self { openings, ..self }
    }

    /// Plays this many games at once.
    pub fn jobs(self, jobs: NonZeroUsize) -> Self {
        Self { jobs, ..self }
    }

    /// How far an engine may overstep before it loses on time: 100 ms by default. On a clock the
    /// excess stays owed, so the margin is there once a game and not once a move.
    pub fn margin(mut self, margin: Duration) -> Self {
        self.rules.margin = margin;
        self
    }

    /// Engines that have the option `Ponder` think on their opponent's time.
    pub fn ponder(mut self) -> Self {
        self.rules.ponder = true;
        self
    }

    /// Ends games early by these rules.
    pub fn adjudication(mut self, adjudication: Adjudication) -> Self {
        self.rules.adjudication = adjudication;
        self
    }

    /// Ends a game as soon as these tables know its result, under the fifty-move rule. The engines
    /// are not given the tables.
    #[cfg(feature = "syzygy")]
    pub fn syzygy(mut self, tables: tabiya_uci_client::analysis::Tablebases) -> Self {
        self.rules.tablebases = Some(tables);
        self
    }

    /// Ends a match of two as soon as this test of the first player is decided, or the games
    /// [only repeat](Play::is_only_repeating).
    pub fn sprt(self, sprt: Sprt) -> Self {
        Self { sprt: Some(sprt), ..self }
    }

    /// Adds each game to this PGN file as it ends, and carries on from the games that it has.
    ///
    /// Those must come from the same programs, settings, openings and rules. The number of games, the jobs, the
    /// margin and the SPRT may differ.
    pub fn output(self, path: impl Into<PathBuf>) -> Self {
        Self { output: Some(path.into()), ..self }
    }

    /// Checks the settings, the engines and the file, and begins to play.
    ///
    /// # Errors
    /// If the settings make no tournament, an engine does not start, or the file cannot be used.
    pub fn start(mut self) -> Result<Play, Error> {
        if self.players.len() < 2 {
            return Err(Error::Settings("a match needs two players or more".into()));
        }
        if self.sprt.is_some() && self.players.len() > 2 {
            return Err(Error::Settings("an SPRT compares two players, and no more".into()));
        }
        for player in &mut self.players {
            player.control.check().map_err(Error::Settings)?;
            // The client must not stop a search that is still within the margin.
            player.engine = player.engine.clone().client(|client| {
                let mut timeouts = client.get_timeouts();
                timeouts.overtime = timeouts.overtime.saturating_add(self.rules.margin);
                client.timeouts(timeouts)
            });
        }
        Play::start(self)
    }

    /// For each two opponents. `None` is no end.
    pub(super) fn games_each(&self) -> Option<u64> {
        self.games.or(self.sprt.is_none().then_some(DEFAULT_GAMES))
    }

    /// The same for two runs whose games belong together. Files hold it, so it must never change.
    pub(super) fn id(&self, names: &[String]) -> Result<String, Error> {
        let mut hasher = fnv::FnvHasher::default();
        hasher.write(names.join("\n").as_bytes());
        self.players.iter().for_each(|player| player.identify(&mut hasher));
        self.openings.identify(&mut hasher)?;

        let Adjudication { resign, draw, draw_after, max_moves } = self.rules.adjudication;
        let mut words = vec![format!("{} {} {draw_after}", self.is_gauntlet, self.rules.ponder)];
        words.extend(resign.map(|it| format!("resign {} {}", it.centipawns, it.moves)));
        words.extend(draw.map(|it| format!("draw {} {}", it.centipawns, it.moves)));
        words.extend(max_moves.map(|moves| format!("moves {moves}")));
        #[cfg(feature = "syzygy")]
        words
            .extend(self.rules.tablebases.as_ref().map(|it| format!("syzygy {}", it.max_pieces())));
        hasher.write(words.join(" ").as_bytes());
        Ok(format!("{:016x}", hasher.finish()))
    }
}
