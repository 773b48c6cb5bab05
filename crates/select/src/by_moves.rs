//! The tests of the main line. One walk serves them all, and checks the game too.

use tabiya_pgn::{Error, Ply, Record, Warning};

use crate::{Ending, Material, PositionPattern};

#[derive(Clone, Debug, Default)]
pub(crate) struct MoveTests {
    pub(crate) min_moves: Option<usize>,
    pub(crate) max_moves: Option<usize>,
    pub(crate) has_evals: bool,
    /// The positions that were given as moves.
    pub(crate) openings: Vec<PositionPattern>,
    pub(crate) positions: Vec<PositionPattern>,
    pub(crate) materials: Vec<Material>,
    pub(crate) endings: Vec<Ending>,
}

/// What the main line has yet to show.
struct Missing {
    eval: bool,
    opening: bool,
    position: bool,
    material: bool,
}

impl Missing {
    fn is_any(&self) -> bool {
        self.eval || self.opening || self.position || self.material
    }
}

impl MoveTests {
    pub(crate) fn is_empty(&self) -> bool {
        !self.missing().is_any()
            && self.min_moves.or(self.max_moves).is_none()
            && self.endings.is_empty()
    }

    fn missing(&self) -> Missing {
        Missing {
            eval: self.has_evals,
            opening: !self.openings.is_empty(),
            position: !self.positions.is_empty(),
            material: !self.materials.is_empty(),
        }
    }

    /// One bit for each number of men at which a test could pass. Most plies have another number,
    /// and cost no more than that look. A full board shares the bit of an empty one.
    fn men(&self) -> u64 {
        let patterns = self.openings.iter().chain(&self.positions);
        let of_patterns = patterns.map(|pattern| pattern.occupied().count());
        of_patterns
            .chain(self.materials.iter().map(Material::men))
            .fold(0, |all, men| all | 1 << (men % 64))
    }

    /// Whether the game passes, and its warnings.
    pub(crate) fn pass(&self, record: &Record) -> Result<(bool, Vec<Warning>), Error> {
        let (mut missing, men) = (self.missing(), self.men());
        let (mut plies, mut ends_well) = (0, self.endings.is_empty());
        // Few runs ask for these, and one test a ply then rules both out.
        let reads_more = self.has_evals || !self.endings.is_empty();
        let warnings = record.for_each_ply(
            #[inline(always)]
            |ply| {
                if men >> (ply.occupied().count() % 64) & 1 == 1 {
                    self.look_at_board(ply, &mut missing);
                }
                plies = ply.index();
                if reads_more {
                    missing.eval = missing.eval && (plies == 0 || ply.score().is_none());
                    ends_well = ends_well || ply.is_last() && self.has_ending(ply);
                }
            },
        )?;
        Ok((ends_well && !missing.is_any() && self.has_length(plies), warnings))
    }

    #[inline(always)]
    fn look_at_board(&self, ply: &Ply<'_>, missing: &mut Missing) {
        let has_material = |material: &Material| material.is_at(ply);
        missing.opening = missing.opening && !self.openings.iter().any(|it| it.matches(ply));
        missing.position = missing.position && !self.positions.iter().any(|it| it.matches(ply));
        missing.material = missing.material && !self.materials.iter().any(has_material);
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
