use std::str::FromStr;

use tabiya_pgn::{
    Ply,
    shakmaty::{ByRole, Role},
};

use crate::FilterError;

const SQUARES: usize = 64;

/// All the men on the board, as in `KRPvKR`. Either colour may have either half.
///
/// The letters may be in any case and order, and the kings may be left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Material {
    sides: [ByRole<u8>; 2],
    men: usize,
}

impl Material {
    pub(crate) fn men(&self) -> usize {
        self.men
    }

    #[inline(always)]
    pub(crate) fn is_at(&self, ply: &Ply<'_>) -> bool {
        if ply.occupied().count() != self.men {
            return false;
        }
        let found = ply.board().material();
        self.sides == [found.white, found.black] || self.sides == [found.black, found.white]
    }
}

fn side(letters: &str) -> Option<ByRole<u8>> {
    let mut counts = ByRole::<u8>::default();
    for letter in letters.trim().chars() {
        let count = counts.get_mut(Role::from_char(letter)?);
        *count = count.checked_add(1)?;
    }
    counts.king = counts.king.max(1);
    Some(counts)
}

fn parse(text: &str) -> Option<Material> {
    let text = text.to_ascii_lowercase();
    let (first, second) = text.split_once("vs").or(text.split_once('v'))?;
    let sides = [side(first)?, side(second)?];
    let men = sides.into_iter().flatten().map(usize::from).sum();
    (men <= SQUARES).then_some(Material { sides, men })
}

impl FromStr for Material {
    type Err = FilterError;

    fn from_str(text: &str) -> Result<Material, FilterError> {
        parse(text).ok_or_else(|| {
            FilterError::new("write each side's men with the letters KQRBNP, as in KRPvKR")
        })
    }
}
