//! Names a game as its positions go by.

use tabiya_pgn::{Ply, shakmaty::Bitboard};

use super::{stock::Stock, table};
use crate::{Opening, is_chess};

/// Lichess looks for a name this far into a game, and while this many men are on the board.
const MAX_PLIES: usize = 40;
const MIN_MEN: usize = 20;

/// Finds a game's [`Opening`] during a walk that is made anyway. It stops looking once no named
/// position can follow, which in a usual game is after about 20 plies.
///
/// ```
/// use tabiya_openings::{Namer, pgn::{Reader, Record}};
///
/// let (mut record, mut namer) = (Record::new(), Namer::new());
/// Reader::new("1. e4 c5 2. Ba6 *".as_bytes()).read_record(&mut record)?;
/// record.for_each_ply(|ply| _ = namer.visit(ply))?;
/// assert_eq!(namer.opening().unwrap().name(), "Sicilian Defense");
/// # Ok::<(), tabiya_openings::pgn::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Namer {
    stock: Stock,
    is_looking: bool,
    /// The keys of the positions that may have a name. Only the last name counts, so they are
    /// looked up at the end, from the last one back.
    keys: [u64; MAX_PLIES + 1],
    len: usize,
}

impl Namer {
    /// A namer for one game.
    pub fn new() -> Namer {
        Namer { stock: Stock::FULL, is_looking: true, keys: [0; MAX_PLIES + 1], len: 0 }
    }

    /// Takes each ply of the game in turn, from the start position on. Says whether a later one can
    /// still change the name.
    #[inline(always)]
    pub fn visit(&mut self, ply: &Ply<'_>) -> bool {
        if ply.index() == 0 {
            self.is_looking = is_chess(ply.record());
        }
        self.is_looking && self.take(ply.occupied(), ply.castling_rights(), ply.key())
    }

    #[inline]
    pub(super) fn take(&mut self, occupied: Bitboard, castling_rights: Bitboard, key: u64) -> bool {
        self.is_looking = self.len <= MAX_PLIES
            && occupied.count() >= MIN_MEN
            && self.stock.allows_name(occupied, castling_rights);
        if self.is_looking {
            self.keys[self.len] = key;
            self.len += 1;
        }
        self.is_looking
    }

    /// The name of the plies so far.
    pub fn opening(&self) -> Option<Opening> {
        self.last_named().map(|(_, opening)| opening)
    }

    /// How many plies lead to the last name, and that name.
    pub(super) fn last_named(&self) -> Option<(usize, Opening)> {
        (0..self.len).rev().find_map(|plies| Some((plies, table::look_up(self.keys[plies])?)))
    }
}

impl Default for Namer {
    fn default() -> Namer {
        Namer::new()
    }
}
