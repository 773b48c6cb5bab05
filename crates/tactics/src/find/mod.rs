//! Finds the themes of a line.
//!
//! Each finder looks at one of the solver's moves, and says whether it is the key move of its
//! theme. Most look ahead too: a pattern is a tactic only if the line goes on to use it.

mod attacks;
mod guards;
mod lines;
mod material;
mod mates;

use crate::{Line, Tactic, line::Step};

type Finder = fn(Step<'_>) -> Option<Tactic>;

/// In the order of their themes.
const FINDERS: [Finder; 16] = [
    mates::mate_in,
    mates::back_rank,
    mates::smothered,
    material::hanging_piece,
    attacks::fork,
    lines::skewer,
    attacks::double_check,
    lines::discovered_attack,
    attacks::trapped_piece,
    lines::pin,
    guards::attraction,
    guards::deflection,
    guards::capturing_defender,
    material::intermezzo,
    material::sacrifice,
    material::promotion,
];

pub(crate) fn all(line: &Line<'_>) -> Vec<Tactic> {
    FINDERS.iter().filter_map(|finder| line.solution().find_map(finder)).collect()
}
