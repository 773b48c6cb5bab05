use std::str::FromStr;

use tabiya_pgn::shakmaty::{Board, ByColor, ByRole, Role};

use crate::FilterError;

const SQUARES: usize = 64;

/// All the men on the board, as in `KRPvKR`. Either colour may have either half.
///
/// A letter with `*` stands for any number of such men, or none: `KRP*vKRP*` is any rook ending.
/// The letters may be in any case and order, and the kings may be left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Material {
    sides: [Side; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Side {
    least: ByRole<u8>,
    may_have_more: ByRole<bool>,
}

impl Material {
    /// How many men it can stand for at most.
    pub(crate) fn most_men(&self) -> usize {
        let is_open = self.sides.iter().flat_map(|side| side.may_have_more).any(|it| it);
        if is_open { SQUARES } else { self.least_men() }
    }

    fn least_men(&self) -> usize {
        self.sides.iter().flat_map(|side| side.least).map(usize::from).sum()
    }

    pub(crate) fn is_on(&self, board: &Board) -> bool {
        self.either_way(board.material(), Side::fits)
    }

    /// Whether a game of chess with this board may still get there.
    pub(crate) fn may_follow(&self, board: &Board) -> bool {
        self.either_way(board.material(), Side::may_follow)
    }

    fn either_way(
        &self,
        men: ByColor<ByRole<u8>>,
        test: impl Fn(&Side, ByRole<u8>) -> bool,
    ) -> bool {
        let [first, second] = &self.sides;
        test(first, men.white) && test(second, men.black)
            || test(first, men.black) && test(second, men.white)
    }
}

impl Side {
    fn fits(&self, men: ByRole<u8>) -> bool {
        Role::ALL.into_iter().all(|role| {
            men[role] == self.least[role]
                || men[role] > self.least[role] && self.may_have_more[role]
        })
    }

    /// Each piece that is missing takes a pawn to promote.
    fn may_follow(&self, men: ByRole<u8>) -> bool {
        let pieces = Role::ALL.into_iter().filter(|&role| role != Role::Pawn);
        let missing: u8 = pieces.map(|role| self.least[role].saturating_sub(men[role])).sum();
        men.pawn >= self.least.pawn + missing
    }

    fn parse(letters: &str) -> Option<Side> {
        let (mut side, mut letters) = (Side::default(), letters.trim().chars().peekable());
        while let Some(letter) = letters.next() {
            let role = Role::from_char(letter)?;
            match letters.next_if_eq(&'*') {
                Some(_) => side.may_have_more[role] = true,
                None => side.least[role] = side.least[role].checked_add(1)?,
            }
        }
        side.least.king = side.least.king.max(1);
        Some(side)
    }
}

fn parse(text: &str) -> Option<Material> {
    let text = text.to_ascii_lowercase();
    let (first, second) = text.split_once("vs").or(text.split_once('v'))?;
    let sides = [Side::parse(first)?, Side::parse(second)?];
    Some(Material { sides }).filter(|material| material.least_men() <= SQUARES)
}

impl FromStr for Material {
    type Err = FilterError;

    fn from_str(text: &str) -> Result<Material, FilterError> {
        parse(text).ok_or_else(|| {
            FilterError::new(
                "write each side's men with the letters KQRBNP, as in KRPvKR or KRP*vKRP*",
            )
        })
    }
}
