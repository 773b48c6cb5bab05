//! Gives each position one place in a listing.
//!
//! Many lines lead to the same position, and some lead in a circle. A listing that followed them all
//! would never end, so a position's moves are listed after one of them only: the shortest, which
//! leaves the most depth, and of those the one whose last move has the most games.

use std::cmp::Reverse;

use tabiya_pgn::shakmaty::{Chess, Move, san::SanPlus};

use crate::{Tree, after, book::decode_move, key_of};

const NOT_LISTED: u32 = 0;
const ROOT: u32 = u32::MAX;

pub(super) struct Outline {
    /// At the number of a position's first edge: one more than the number of the edge that its
    /// moves are listed after, or one of the constants above.
    way_in: Vec<u32>,
    /// How many moves the listing has.
    pub(super) len: usize,
}

/// Where the moves of the position after an edge are listed.
pub(super) enum Place {
    Nowhere,
    Here,
    Elsewhere,
}

/// A move from one level to a position that has moves of its own.
struct Way {
    parent: u32,
    mv: Move,
    edge: u32,
    /// The first edge of the position that it leads to.
    target: u32,
    popularity: u32,
}

impl Outline {
    pub(super) fn of(tree: &Tree) -> Outline {
        let mut outline = Outline { way_in: vec![NOT_LISTED; tree.table.len()], len: 0 };
        let Some(root) = tree.first_edge(tree.root()) else { return outline };
        outline.way_in[root] = ROOT;
        let mut level = vec![tree.root().clone()];
        for depth in 1..=tree.depth {
            let mut ways = Vec::new();
            for (parent, position) in (0..).zip(&level) {
                for (edge, mv) in tree.ranked(position) {
                    outline.len += 1;
                    if depth < tree.depth
                        && let Some(target) = tree.first_edge(&after(position, mv))
                    {
                        let popularity = tree.table.popularity(tree.table.edge(edge));
                        let (edge, target) = (edge as u32, target as u32);
                        ways.push(Way { parent, mv, edge, target, popularity });
                    }
                }
            }
            ways.sort_by_key(|way| Reverse(way.popularity));
            let mut next = Vec::with_capacity(ways.len());
            for way in ways {
                if outline.way_in[way.target as usize] == NOT_LISTED {
                    outline.way_in[way.target as usize] = way.edge + 1;
                    next.push(after(&level[way.parent as usize], way.mv));
                }
            }
            level = next;
        }
        outline
    }

    pub(super) fn place(&self, tree: &Tree, edge: usize, after: &Chess) -> Place {
        match tree.first_edge(after).map(|first| self.way_in[first]) {
            None | Some(NOT_LISTED) => Place::Nowhere,
            Some(way_in) if way_in as usize == edge + 1 => Place::Here,
            Some(_) => Place::Elsewhere,
        }
    }

    /// The moves from the root to the place where a position is listed.
    pub(super) fn line_to(&self, tree: &Tree, position: &Chess) -> Vec<SanPlus> {
        let way_in = |key| {
            let number = self.way_in[tree.table.position(key).0];
            (number != ROOT).then(|| tree.table.edge(number as usize - 1))
        };
        let last = way_in(key_of(position));
        let backwards: Vec<_> = std::iter::successors(last, |edge| way_in(edge.key)).collect();
        let mut position = tree.root().clone();
        let play = |edge: &&super::Edge| {
            let mv = decode_move(edge.mv, &position)?;
            Some(SanPlus::from_move_and_play_unchecked(&mut position, mv))
        };
        backwards.iter().rev().map_while(play).collect()
    }
}

impl Tree {
    /// The number of a position's first edge, if it has a move to show.
    fn first_edge(&self, position: &Chess) -> Option<usize> {
        let (first, edges) = self.table.position(key_of(position));
        edges.iter().any(|edge| self.shows(edge)).then_some(first)
    }
}
