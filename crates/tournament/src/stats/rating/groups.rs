//! Which players can share a scale.
//!
//! Draw an arrow from each player to everyone that it took points from. Two players' difference has
//! a finite best fit only if arrows lead from each to the other. So the groups are the strongly
//! connected parts of that graph, which Kosaraju's two passes find.

use std::cmp::Reverse;

use super::Meeting;

/// The members of each group. A group comes before those that it beat.
pub(super) struct Groups(Vec<Vec<usize>>);

type Arrows = Vec<Vec<usize>>;

impl Groups {
    pub(super) fn new(players: usize, meetings: &[Meeting]) -> Self {
        let mut scored_against: Arrows = vec![Vec::new(); players];
        let mut conceded_to = scored_against.clone();
        let mut link = |from: usize, to: usize| {
            scored_against[from].push(to);
            conceded_to[to].push(from);
        };
        for meeting in meetings {
            if meeting.points() > 0.0 {
                link(meeting.first, meeting.second);
            }
            if meeting.points() < meeting.games() {
                link(meeting.second, meeting.first);
            }
        }

        let mut seen = vec![false; players];
        let finished: Vec<_> =
            (0..players).rev().flat_map(|from| reach(from, &scored_against, &mut seen)).collect();
        seen.fill(false);
        let found = finished.iter().rev().map(|&from| reach(from, &conceded_to, &mut seen));

        // The longest chain of groups that each won every game against the next, down to a player.
        let mut depths = vec![0; players];
        let mut groups = Vec::new();
        for mut members in found.filter(|members| !members.is_empty()) {
            let above = members.iter().flat_map(|&member| &conceded_to[member]);
            let depth = 1 + above.map(|&player| depths[player]).max().unwrap_or(0);
            members.iter().for_each(|&member| depths[member] = depth);
            members.sort_unstable();
            let has_no_point = scored_against[members[0]].is_empty();
            groups.push(((has_no_point, depth, Reverse(members.len())), members));
        }
        groups.sort_unstable();
        Self(groups.into_iter().map(|(_, members)| members).collect())
    }

    /// Each group with the meetings within it, whose players are numbered by their seats in it.
    pub(super) fn with_meetings(self, all: &[Meeting]) -> Vec<(Vec<usize>, Vec<Meeting>)> {
        let mut places = vec![(0, 0); self.0.iter().map(Vec::len).sum()];
        for (group, members) in self.0.iter().enumerate() {
            members.iter().enumerate().for_each(|(seat, &player)| places[player] = (group, seat));
        }
        let mut groups = Vec::from_iter(self.0.into_iter().map(|members| (members, Vec::new())));
        for meeting in all {
            let ((group, first), (other, second)) = (places[meeting.first], places[meeting.second]);
            if group == other {
                groups[group].1.push(Meeting { first, second, ..*meeting });
            }
        }
        groups
    }
}

/// The players not yet `seen` that arrows lead to from `from`, each after all that it leads to.
fn reach(from: usize, arrows: &Arrows, seen: &mut [bool]) -> Vec<usize> {
    let mut enter = |player: usize| {
        let is_new = !std::mem::replace(&mut seen[player], true);
        is_new.then(|| (player, arrows[player].iter()))
    };
    let (mut path, mut finished) = (Vec::from_iter(enter(from)), Vec::new());
    while let Some((player, onward)) = path.last_mut() {
        match onward.next() {
            Some(&next) => path.extend(enter(next)),
            None => {
                finished.push(*player);
                path.pop();
            }
        }
    }
    finished
}
