//! The tests of the main line.
//!
//! One walk serves them all, and ends as soon as the game is settled. Pawns do not go back and men do
//! not return, so for most games that is after a few plies.

use std::ops::ControlFlow;

use tabiya_pgn::{Error, Ply, Record, shakmaty::Bitboard};

use crate::{Ending, Material, PawnStructure, PositionPattern};

#[derive(Clone, Debug, Default)]
pub(crate) struct MoveTests {
    pub(crate) min_moves: Option<usize>,
    pub(crate) max_moves: Option<usize>,
    pub(crate) has_evals: bool,
    /// The positions that were given as moves.
    pub(crate) openings: Vec<PositionPattern>,
    pub(crate) positions: Vec<PositionPattern>,
    pub(crate) materials: Vec<Material>,
    pub(crate) structures: Vec<PawnStructure>,
    pub(crate) endings: Vec<Ending>,
}

/// What the board has yet to show. Of each list, one is enough, and it is then empty.
struct Sought<'a> {
    openings: &'a [PositionPattern],
    positions: &'a [PositionPattern],
    materials: &'a [Material],
    structures: &'a [PawnStructure],
    /// A ply needs a closer look only if it has left one of these squares, or has few enough men.
    home_pawns: Bitboard,
    men_of_positions: usize,
    /// That holds for the material and the pawns only after a move that can change them.
    men_of_others: usize,
}

impl MoveTests {
    pub(crate) fn is_empty(&self) -> bool {
        self.sought().is_found()
            && !self.has_evals
            && self.min_moves.or(self.max_moves).is_none()
            && self.endings.is_empty()
    }

    fn sought(&self) -> Sought<'_> {
        let MoveTests { openings, positions, materials, structures, .. } = self;
        let patterns = || openings.iter().chain(positions);
        let men =
            materials.iter().map(Material::most_men).chain(structures.iter().map(|_| usize::MAX));
        Sought {
            home_pawns: patterns().fold(Bitboard::EMPTY, |all, it| all | it.home_pawns()),
            men_of_positions: patterns().map(PositionPattern::men).max().unwrap_or(0),
            men_of_others: men.max().unwrap_or(0),
            openings,
            positions,
            materials,
            structures,
        }
    }

    /// Whether the game passes. Moves after the one that settles it are not checked.
    pub(crate) fn pass(&self, record: &Record, needs_positions: bool) -> Result<bool, Error> {
        let mut sought = self.sought();
        if !needs_positions {
            (sought.openings, sought.positions) = (&[], &[]);
        }
        let needs_end = !self.endings.is_empty() || self.min_moves.or(self.max_moves).is_some();
        let (mut lacks_eval, mut ends_well) = (self.has_evals, self.endings.is_empty());
        let (mut plies, mut is_found) = (0, sought.is_found());
        // A skimmed record has no comments, and does not know its last move.
        let record = if needs_end || lacks_eval { &*record.with_moves()? } else { record };
        record.try_for_each_ply(
            #[inline(always)]
            |ply| {
                plies = ply.index();
                let mut may_pass = true;
                if sought.is_near(ply) {
                    may_pass = sought.look(ply);
                    is_found = sought.is_found();
                }
                if lacks_eval || !ends_well {
                    lacks_eval = lacks_eval && (plies == 0 || !has_score(ply));
                    ends_well = ends_well || ply.is_last() && self.has_ending(ply);
                }
                go_on_if(may_pass && (!is_found || needs_end || lacks_eval))
            },
        )?;
        Ok(sought.is_found() && !lacks_eval && ends_well && self.has_length(plies))
    }

    pub(crate) fn hit(&self, record: &Record) -> Option<usize> {
        let (mut sought, mut hit) = (self.sought(), 0);
        if sought.is_found() {
            return None;
        }
        let walk = record.try_for_each_ply(|ply| {
            hit = ply.index();
            go_on_if(sought.look(ply) && !sought.is_found())
        });
        (walk.is_ok() && sought.is_found()).then_some(hit)
    }

    #[inline(never)]
    fn has_ending(&self, last: &Ply<'_>) -> bool {
        self.endings.iter().any(|ending| ending.fits(last))
    }

    fn has_length(&self, plies: usize) -> bool {
        let moves = plies.div_ceil(2);
        self.min_moves.is_none_or(|min| moves >= min)
            && self.max_moves.is_none_or(|max| moves <= max)
    }
}

impl Sought<'_> {
    #[inline]
    fn is_found(&self) -> bool {
        self.openings.is_empty()
            && self.positions.is_empty()
            && self.materials.is_empty()
            && self.structures.is_empty()
    }

    #[inline(always)]
    fn is_near(&self, ply: &Ply<'_>) -> bool {
        let occupied = ply.occupied();
        occupied.count() <= self.men_of_positions
            || !occupied.is_superset(self.home_pawns)
            || occupied.count() <= self.men_of_others
                && ply.mv().is_none_or(|mv| mv.is_zeroing() || mv.is_put())
    }

    /// Strikes off what this ply shows, and says whether the rest may still come.
    #[inline(never)]
    fn look(&mut self, ply: &Ply<'_>) -> bool {
        let occupied = ply.occupied();
        let mut may_come = true;
        for patterns in [&mut self.openings, &mut self.positions] {
            may_come &= settle(patterns, |it| it.matches(ply), |it| it.may_follow(occupied));
        }
        // Most moves change neither the material nor the pawns.
        let changes = |is_zeroing_enough: bool| {
            ply.mv().is_none_or(|mv| {
                mv.is_capture()
                    || mv.is_promotion()
                    || mv.is_put()
                    || is_zeroing_enough && mv.is_zeroing()
            })
        };
        if !self.materials.is_empty() && changes(false) {
            let board = ply.board();
            may_come &=
                settle(&mut self.materials, |it| it.is_on(&board), |it| it.may_follow(&board));
        }
        if !self.structures.is_empty() && changes(true) {
            let board = ply.board();
            may_come &=
                settle(&mut self.structures, |it| it.is_on(&board), |it| it.may_follow(&board));
        }
        // In some variants, men do return.
        may_come || !ply.is_chess()
    }
}

#[inline(never)]
fn has_score(ply: &Ply<'_>) -> bool {
    ply.score().is_some()
}

#[inline(always)]
fn go_on_if(is_open: bool) -> ControlFlow<()> {
    if is_open { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}

/// Empties the list if one of it is found. `false` if none can be any more.
#[inline(always)]
fn settle<T>(
    list: &mut &[T],
    is_found: impl Fn(&T) -> bool,
    may_come: impl Fn(&T) -> bool,
) -> bool {
    if list.iter().any(is_found) {
        *list = &[];
    }
    list.is_empty() || list.iter().any(may_come)
}
