//! The results of all players, with the games matched into pairs.

use std::collections::HashMap;

use tabiya_pgn::{
    Tags,
    shakmaty::{Color, KnownOutcome, Outcome},
};

use super::Results;

/// The results of all players in any games, from a match or from a file.
///
/// A pair is two games of one round between the same players, with the colours swapped. They may
/// come in any order, and with other games between them.
#[derive(Clone, Debug, Default)]
pub struct Standings {
    players: Vec<Standing>,
    indexes: HashMap<String, usize>,
    /// White's half points in the games that still lack their partner.
    unpaired: HashMap<Pairing, Vec<usize>>,
    /// White of the first game, even if that game has no result.
    first_white: Option<String>,
}

/// A round, White and Black.
type Pairing = (String, usize, usize);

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
}

const FORFEITS: [&str; 4] = ["time forfeit", "illegal move", "stalled connection", "abandoned"];

/// Half points in a game.
const WIN: usize = 2;
const DRAW: usize = 1;
const LOSS: usize = 0;

impl Standings {
    /// Standings with no player.
    pub fn new() -> Self {
        Self::default()
    }

    /// Counts a game by its `White`, `Black` and `Round` tags. Gives `false` and leaves it out if it
    /// has no result, or not two different players.
    pub fn add_game(&mut self, tags: Tags<'_>, result: Outcome) -> bool {
        let named = |tag| tags.get(tag).map(str::trim).filter(|v| !matches!(*v, "" | "?" | "-"));
        let (Some(white), Some(black)) = (named("White"), named("Black")) else { return false };
        self.first_white.get_or_insert_with(|| white.into());
        let Outcome::Known(outcome) = result else { return false };
        if !self.add(white, black, named("Round"), outcome) {
            return false;
        }
        let termination = named("Termination").unwrap_or_default();
        if let Some(winner) = outcome.winner()
            && FORFEITS.iter().any(|forfeit| forfeit.eq_ignore_ascii_case(termination))
        {
            let loser = self.enter(winner.fold_wb(black, white));
            self.players[loser].forfeits += 1;
        }
        true
    }

    /// Counts a game. One with no round is in no pair. Gives `false` and leaves the game out if both
    /// players have the same name.
    pub fn add(
        &mut self,
        white: &str,
        black: &str,
        round: Option<&str>,
        outcome: KnownOutcome,
    ) -> bool {
        if white == black {
            return false;
        }
        if self.players.is_empty() && self.first_white.as_deref() == Some(black) {
            self.enter(black);
        }
        let (white, black) = (self.enter(white), self.enter(black));
        let whites = match outcome.winner() {
            Some(Color::White) => WIN,
            Some(Color::Black) => LOSS,
            None => DRAW,
        };
        for (player, half_points) in [(white, whites), (black, WIN - whites)] {
            let results = &mut self.players[player].results;
            match half_points {
                WIN => results.wins += 1,
                DRAW => results.draws += 1,
                _ => results.losses += 1,
            }
        }
        if let Some(round) = round {
            self.pair(round, white, black, whites);
        }
        true
    }

    fn pair(&mut self, round: &str, white: usize, black: usize, whites: usize) {
        let swapped = (round.to_owned(), black, white);
        let Some(blacks_earlier) = self.unpaired.get_mut(&swapped).and_then(Vec::pop) else {
            self.unpaired.entry((swapped.0, white, black)).or_default().push(whites);
            return;
        };
        if self.unpaired.get(&swapped).is_some_and(Vec::is_empty) {
            self.unpaired.remove(&swapped);
        }
        let whites_in_both = whites + WIN - blacks_earlier;
        self.players[white].results.pairs[whites_in_both] += 1;
        self.players[black].results.pairs[2 * WIN - whites_in_both] += 1;
    }

    /// The player's index, after adding it if it is new.
    pub(crate) fn enter(&mut self, name: &str) -> usize {
        self.indexes.get(name).copied().unwrap_or_else(|| {
            self.indexes.insert(name.into(), self.players.len());
            self.players.push(Standing {
                name: name.into(),
                results: Results::default(),
                forfeits: 0,
            });
            self.players.len() - 1
        })
    }

    /// The players in the order in which they appeared, so White of the first game is first.
    pub fn players(&self) -> &[Standing] {
        &self.players
    }

    /// The players from the best to the worst, each by its Elo against the opponents that it met.
    /// Of equals, the one with more points is first.
    pub fn ranking(&self) -> Vec<&Standing> {
        let merit = |results: &Results| (results.elo().map(|elo| elo.elo), results.points());
        let mut ranked: Vec<_> = self.players.iter().map(|it| (merit(&it.results), it)).collect();
        ranked.sort_by(|(a, _), (b, _)| b.partial_cmp(a).unwrap_or(std::cmp::Ordering::Equal));
        ranked.into_iter().map(|(_, player)| player).collect()
    }

    /// How many games have been counted.
    pub fn games(&self) -> u64 {
        self.players.iter().map(|player| player.results.games()).sum::<u64>() / 2
    }
}
