//! One scale for all players, fitted to all their games.

mod fit;
mod groups;
mod precision;

use std::cmp::Reverse;

use self::groups::Groups;
use super::{Standing, Standings};

/// A player's place on the scale of its group.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rating<'a> {
    /// The player and its results.
    pub player: &'a Standing,
    /// The group, from 1. Only the ratings of one group compare. Players are in different groups if
    /// no chain of games links them, or if one side won every game between the two.
    pub group: usize,
    /// Elo above the group's mean. A player that is alone in its group has none.
    pub elo: Option<f64>,
    /// Half the width of its 95% interval. It is not worked out in a group of over 3,000.
    pub elo_error: Option<f64>,
}

/// All the games between two players.
#[derive(Clone, Copy, Debug)]
struct Meeting {
    first: usize,
    second: usize,
    /// The first one's losses, draws and wins.
    results: [f64; 3],
}

impl Meeting {
    fn games(&self) -> f64 {
        self.results.iter().sum()
    }

    /// Of the first player.
    fn points(&self) -> f64 {
        self.results[2] + self.results[1] / 2.0
    }
}

impl Standings {
    /// The ratings that make all the games most likely, paired or not, as Ordo fits them. A draw is
    /// half a win, and White has no advantage.
    ///
    /// Each group runs from its best player to its worst, and comes before the groups that it beat.
    pub fn ratings(&self) -> Vec<Rating<'_>> {
        let meeting = |(&(first, second), results): (&(usize, usize), &[u64; 3])| Meeting {
            first,
            second,
            results: results.map(|count| count as f64),
        };
        let meetings = Vec::from_iter(self.meetings.iter().map(meeting));
        let groups = Groups::new(self.players().len(), &meetings);
        let mut ratings = Vec::new();
        for (group, (members, meetings)) in (1..).zip(groups.with_meetings(&meetings)) {
            let fitted = (members.len() > 1).then(|| fit::elo(members.len(), &meetings));
            let errors = fitted.as_ref().and_then(|elo| precision::errors(elo, &meetings));
            ratings.extend(members.iter().enumerate().map(|(seat, &player)| Rating {
                player: &self.players()[player],
                group,
                elo: fitted.as_ref().map(|elo| elo[seat]),
                elo_error: errors.as_ref().map(|errors| errors[seat]),
            }));
        }
        // Ratings that differ only by rounding are equal.
        ratings.sort_by_key(|it| (it.group, Reverse(it.elo.map(|elo| (elo * 1e3).round() as i64))));
        ratings
    }

    /// The players in the order of their [`ratings`](Self::ratings).
    pub fn ranking(&self) -> Vec<&Standing> {
        self.ratings().into_iter().map(|rating| rating.player).collect()
    }
}
