//! Whether a position has a past of some length.

use std::{cmp::Reverse, collections::HashMap};

use shakmaty::Board;

use crate::{RetroPosition, UnMove};

/// The most dead ends that a search remembers, which take some 150 MB.
const MOST_DEAD_ENDS: usize = 900_000;

/// What [`RetroPosition::past`] found.
#[derive(Clone, Debug, Eq, PartialEq)]
pub enum Past {
    /// These unmoves can be made one after the other. They are as many as were asked for, or fewer
    /// if they lead to the start position.
    Found(Vec<UnMove>),
    /// Every way back ends too soon.
    None,
    /// The limit on the work was reached, so there may or may not be a past.
    GaveUp,
}

impl RetroPosition {
    /// Looks for `plies` unmoves in a row, or fewer that lead to the start position. It gives up
    /// after making `max_work` unmoves.
    ///
    /// ```
    /// use tabiya_retro::{Past, RetroPosition};
    ///
    /// // The black king came from a7. How could the bishop have given check there?
    /// let position: RetroPosition = "k1K5/8/8/8/8/8/7P/6B1 w".parse()?;
    /// assert_eq!(position.retract("a8a7".parse()?)?.past(1, 1000), Past::None);
    /// let Past::Found(unmoves) = position.past(2, 1000) else { panic!() };
    /// assert_eq!(unmoves, ["Na8a7".parse()?, "a8b6".parse()?]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn past(&self, plies: u8, max_work: u64) -> Past {
        let mut search =
            Search { line: Vec::new(), dead_ends: HashMap::new(), work_left: max_work };
        match search.goes_back(self, plies) {
            Some(true) => Past::Found(search.line),
            Some(false) => Past::None,
            None => Past::GaveUp,
        }
    }
}

struct Search {
    line: Vec<UnMove>,
    /// For each position, the fewest plies that it is known not to have behind it.
    dead_ends: HashMap<RetroPosition, u8>,
    work_left: u64,
}

impl Search {
    /// `None` once the work is used up.
    fn goes_back(&mut self, position: &RetroPosition, plies: u8) -> Option<bool> {
        if plies == 0 || position.turn.is_white() && position.board == Board::new() {
            return Some(true);
        } else if self.dead_ends.get(position).is_some_and(|&lacking| lacking <= plies) {
            return Some(false);
        }
        // Unmoves that use nothing up come first, since they can go on for ever. So does the one
        // that puts a man back where it stood in the start position.
        let (board, start) = (&position.board, Board::new());
        let mut unmoves = position.legal_unmoves();
        unmoves.sort_by_key(|unmove| {
            let is_lasting = unmove.is_unpromotion() || board.pawns().contains(unmove.from);
            let goes_home = start.piece_at(unmove.to) == board.piece_at(unmove.from);
            (unmove.is_uncapture(), is_lasting, Reverse(goes_home))
        });
        for unmove in unmoves {
            self.work_left = self.work_left.checked_sub(1)?;
            let mut earlier = position.clone();
            earlier.retract_unchecked(unmove);
            self.line.push(unmove);
            if self.goes_back(&earlier, plies - 1)? {
                return Some(true);
            }
            self.line.pop();
        }
        if self.dead_ends.len() < MOST_DEAD_ENDS {
            self.dead_ends.insert(position.clone(), plies);
        }
        Some(false)
    }
}
