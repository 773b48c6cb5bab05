//! Proof games: the games that reach a position in exactly so many plies.
//!
//! The search plays forwards from the start. It drops a line as soon as a side needs more moves
//! than it has left, and remembers the positions that led nowhere, since most are reached by many
//! orders of moves.

mod army;

use shakmaty::{ByColor, Chess, Color, EnPassantMode, Move, Position, zobrist::Zobrist64};

use self::army::Army;
use crate::{EnPassant, RetroPosition};

/// The table of dead ends has two to this power slots of eight bytes, at most.
const TABLE_BITS: u32 = 24;

/// What [`RetroPosition::proof_games`] found.
#[derive(Clone, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub struct ProofGames {
    /// Each is the moves from the start position.
    pub games: Vec<Vec<Move>>,
    /// Whether there are others.
    pub others: Others,
}

/// Whether a position has more [`ProofGames`] than those given.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Others {
    /// It has none.
    None,
    /// It has more than were asked for.
    More,
    /// The limit on the work was reached, so it may or may not.
    GaveUp,
}

impl RetroPosition {
    /// Up to `max_games` games that reach this position in exactly `plies` plies. It gives up after
    /// trying `max_work` moves.
    ///
    /// A game must leave the castling rights and the en passant capture that the position has, and
    /// may leave others.
    ///
    /// ```
    /// use tabiya_retro::{Others, RetroPosition};
    ///
    /// // Tibor Orbán, 1976. It takes six plies, but the task is to take eight.
    /// let position: RetroPosition = "rnbqkbnr/pp3ppp/2p1p3/8/4P3/8/PPPP1PPP/RNBQK1NR".parse()?;
    /// let found = position.proof_games(8, 10, 1_000_000);
    /// assert_eq!((found.games.len(), found.others), (1, Others::None));
    /// # Ok::<(), tabiya_retro::RetroPositionError>(())
    /// ```
    pub fn proof_games(&self, plies: u8, max_games: usize, max_work: u64) -> ProofGames {
        if self.turn.is_white() != plies.is_multiple_of(2) {
            return ProofGames { games: Vec::new(), others: Others::None };
        }
        let mut search = Search {
            goal: self,
            armies: ByColor::new_with(|color| Army::new(self, color)),
            dead_ends: vec![0; 1 << TABLE_BITS.min(2 * u32::from(plies))],
            line: Vec::new(),
            games: Vec::new(),
            max_games,
            work_left: max_work,
        };
        let others = search.extend(&Chess::default(), plies).err().unwrap_or(Others::None);
        ProofGames { games: search.games, others }
    }
}

struct Search<'a> {
    goal: &'a RetroPosition,
    armies: ByColor<Army>,
    /// Hashes of a position and the plies that were left.
    dead_ends: Vec<u64>,
    line: Vec<Move>,
    games: Vec<Vec<Move>>,
    max_games: usize,
    work_left: u64,
}

impl Search<'_> {
    /// Finds the games that go on from `position` for `plies` more. The error says why it stopped.
    fn extend(&mut self, position: &Chess, plies: u8) -> Result<(), Others> {
        if plies == 0 {
            if self.is_goal(position) {
                if self.games.len() == self.max_games {
                    return Err(Others::More);
                }
                self.games.push(self.line.clone());
            }
            return Ok(());
        }
        let key = position.zobrist_hash::<Zobrist64>(EnPassantMode::Legal).0 ^ u64::from(plies);
        let slot = key as usize & (self.dead_ends.len() - 1);
        if self.dead_ends[slot] == key {
            return Ok(());
        }
        let games_before = self.games.len();
        for (_, m, next) in self.hopeful_moves(position, plies - 1)? {
            self.line.push(m);
            self.extend(&next, plies - 1)?;
            self.line.pop();
        }
        if self.games.len() == games_before {
            self.dead_ends[slot] = key;
        }
        Ok(())
    }

    /// The moves after which the goal may be `plies` away, those that leave least to do first.
    fn hopeful_moves(
        &mut self,
        position: &Chess,
        plies: u8,
    ) -> Result<Vec<(u8, Move, Chess)>, Others> {
        let (us, moves) = (position.turn(), position.legal_moves());
        self.work_left = self.work_left.checked_sub(moves.len() as u64).ok_or(Others::GaveUp)?;
        let mut hopeful = Vec::new();
        for m in moves {
            let mut next = position.clone();
            next.play_unchecked(m);
            let needs = |side: Color, moves_left| {
                self.armies[side].moves_needed(
                    &next,
                    self.armies[!side].losses(next.board()),
                    moves_left,
                )
            };
            // A move adds to the other side's task only by a capture.
            if let Some(needed) = needs(us, plies / 2)
                && (!m.is_capture() || needs(!us, plies.div_ceil(2)).is_some())
            {
                hopeful.push((needed + 2 * u8::from(!m.is_capture()), m, next));
            }
        }
        hopeful.sort_by_key(|&(left, ..)| left);
        Ok(hopeful)
    }

    fn is_goal(&self, position: &Chess) -> bool {
        let has_capture = match self.goal.en_passant {
            EnPassant::Possible(square) => position.legal_ep_square() == Some(square),
            EnPassant::Impossible | EnPassant::Unknown => true,
        };
        *position.board() == self.goal.board
            && self.goal.castling_rights.is_subset(position.castles().castling_rights())
            && has_capture
    }
}
