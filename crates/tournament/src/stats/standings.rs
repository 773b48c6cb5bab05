//! The results of all players, with each game counted once and matched into its pair.

use std::collections::{BTreeMap, HashMap, HashSet};

use tabiya_pgn::shakmaty::{ByColor, Color};

use super::{
    Encounter, Results,
    order::Order,
    pairing::{self, Single},
};

/// The results of all players in any games, from a match or from a file.
///
/// A pair is two games from one opening between the same players, with the colours swapped. They
/// may come in any order. A game that repeats an earlier one move for move, with the same players
/// and result, is no new evidence and counts only among the [`repeats`](Self::repeats).
///
/// ```
/// use tabiya_tournament::{Encounter, Standings, pgn::Reader};
///
/// let pgn = r#"[White "New"] [Black "Old"] 1. e4 {book} e5 1-0
///              [White "Old"] [Black "New"] 1. e4 {book} c5 1/2-1/2"#;
/// let (mut reader, mut record) = (Reader::new(pgn.as_bytes()), Default::default());
/// let mut games = Vec::new();
/// while reader.read_record(&mut record)? {
///     games.extend(Encounter::of(&record));
/// }
/// let standings = Standings::from_iter(games);
/// assert_eq!(standings.players()[0].results.pairs, [0, 0, 0, 1, 0]);
/// # Ok::<(), tabiya_tournament::pgn::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Standings {
    players: Vec<Standing>,
    indexes: HashMap<String, usize>,
    /// For each two who met, the first one's losses, draws and wins. The lower index is first.
    pub(super) meetings: BTreeMap<(usize, usize), [u64; 3]>,
    identities: HashSet<u64>,
    /// Games of our own matches that lack their partner, by their match and round.
    waiting: HashMap<(u64, u64), Single>,
    subject: usize,
    is_subject_a_guess: bool,
}

/// One player in the [`Standings`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// The player's name.
    pub name: String,
    /// Its results against all its opponents.
    pub results: Results,
    /// The games that it lost on time or by a fault, as their `Termination` tags say.
    pub forfeits: u64,
    /// Its games that repeated an earlier one, and are not in the results.
    pub repeats: u64,
}

/// A name that fits no player of the [`Standings`], or several.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no one player is named {name:?}; the games have {known}")]
pub struct UnknownPlayer {
    name: String,
    known: String,
}

const NAMES_SHOWN: usize = 10;

/// Half points in a game.
const WIN: usize = 2;
const DRAW: usize = 1;
const LOSS: usize = 0;

/// Takes the games in the order of their file. Those with no result are left out.
impl FromIterator<Encounter> for Standings {
    fn from_iter<I: IntoIterator<Item = Encounter>>(games: I) -> Self {
        let (mut standings, mut order) = (Self::default(), Order::default());
        let (mut singles, mut first_white) = (Vec::new(), None);
        for game in games {
            first_white.get_or_insert_with(|| game.names.white.clone());
            singles.extend(standings.add(&game));
            order.see(game);
        }
        pairing::pairs(&singles).into_iter().for_each(|pair| standings.add_pair(pair));
        let subject = first_white.and_then(|name| standings.indexes.get(&name).copied());
        standings.subject = subject.unwrap_or(0);
        standings.is_subject_a_guess = subject.is_none() || !order.is_settled();
        standings
    }
}

impl Standings {
    /// Standings of these players, who have yet to play.
    #[cfg(feature = "play")]
    pub(crate) fn of_players(names: &[String]) -> Self {
        let mut standings = Self::default();
        names.iter().for_each(|name| _ = standings.enter(name));
        standings
    }

    /// Counts a game of one of our matches, and says whether it has a result.
    #[cfg(feature = "play")]
    pub(crate) fn add_own(&mut self, game: &Encounter) -> bool {
        self.add(game);
        game.outcome.is_some()
    }

    /// Counts a game, and gives it back if only all the games together can tell its partner. In our
    /// own matches a round is a pair.
    fn add(&mut self, game: &Encounter) -> Option<Single> {
        let winner = game.outcome?.winner();
        let players = game.names.as_ref().map(|name| self.enter(name));
        if game.identity.is_some_and(|identity| !self.identities.insert(identity)) {
            players.into_iter().for_each(|player| self.players[player].repeats += 1);
            return None;
        }
        if let Some(winner) = winner.filter(|_| game.is_forfeit) {
            self.players[players[!winner]].forfeits += 1;
        }
        let half_points = |side| winner.map_or(DRAW, |it| if it == side { WIN } else { LOSS });
        for side in Color::ALL {
            let (player, opponent) = (players[side], players[!side]);
            let results = &mut self.players[player].results;
            match half_points(side) {
                WIN => results.wins += 1,
                DRAW => results.draws += 1,
                _ => results.losses += 1,
            }
            if player < opponent {
                self.meetings.entry((player, opponent)).or_default()[half_points(side)] += 1;
            }
        }

        let (opening, round) = (game.opening.clone(), game.round);
        let single =
            Single { players, whites_half_points: half_points(Color::White), opening, round };
        let Some(own_round) = game.match_id.zip(round) else { return Some(single) };
        match self.waiting.remove(&own_round) {
            Some(partner) if partner.players == players.into_swapped() => {
                self.add_pair([&partner, &single]);
            }
            _ => _ = self.waiting.insert(own_round, single),
        }
        None
    }

    fn add_pair(&mut self, [first, second]: [&Single; 2]) {
        let ByColor { white, black } = first.players;
        let whites = first.whites_half_points + WIN - second.whites_half_points;
        self.players[white].results.pairs[whites] += 1;
        self.players[black].results.pairs[2 * WIN - whites] += 1;
    }

    /// The player's index, after adding it if it is new.
    fn enter(&mut self, name: &str) -> usize {
        self.indexes.get(name).copied().unwrap_or_else(|| {
            self.indexes.insert(name.into(), self.players.len());
            let results = Results::default();
            self.players.push(Standing { name: name.into(), results, forfeits: 0, repeats: 0 });
            self.players.len() - 1
        })
    }

    /// The players in the order in which they appeared.
    pub fn players(&self) -> &[Standing] {
        &self.players
    }

    /// The player whose figures are asked for: the [chosen](Self::choose_player) one, and otherwise
    /// White of the first game.
    pub fn player(&self) -> Option<&Standing> {
        self.players.get(self.subject)
    }

    /// Whether that is surely the engine under test. It is not if the games may have been written
    /// as they ended, as fastchess does. A verdict could then be the reverse of the truth.
    pub fn is_player_known(&self) -> bool {
        !self.is_subject_a_guess
    }

    /// Says whose figures are asked for. Case matters only where it tells two names apart.
    ///
    /// # Errors
    /// If the name fits no player, or several.
    pub fn choose_player(&mut self, name: &str) -> Result<(), UnknownPlayer> {
        let (name, folded) = (name.trim(), name.trim().to_lowercase());
        let mut alike = self.players.iter().filter(|it| it.name.to_lowercase() == folded);
        let only_alike = alike.next().filter(|_| alike.next().is_none());
        let Some(&index) = self.indexes.get(only_alike.map_or(name, |it| &it.name)) else {
            let shown = self.players.iter().take(NAMES_SHOWN).map(|it| format!("{:?}", it.name));
            let more = (self.players.len() > NAMES_SHOWN).then(|| "and more".into());
            let known = Vec::from_iter(shown.chain(more)).join(", ");
            return Err(UnknownPlayer { name: name.into(), known });
        };
        (self.subject, self.is_subject_a_guess) = (index, false);
        Ok(())
    }

    /// How many games count.
    pub fn games(&self) -> u64 {
        self.players.iter().map(|player| player.results.games()).sum::<u64>() / 2
    }

    /// How many more games repeated an earlier one.
    pub fn repeats(&self) -> u64 {
        self.players.iter().map(|player| player.repeats).sum::<u64>() / 2
    }
}
