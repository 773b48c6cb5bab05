//! When a game is over by the rules.

use shakmaty::Position;

use crate::{Game, GamePosition, Ply};

const FIFTY_MOVES_IN_PLIES: u32 = 100;
/// A position comes back after four plies at the soonest, and has to do so twice.
const SHORTEST_REPETITION: u32 = 8;

/// What the last position of a game is by the rules, whatever the result or the tags say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GameOver {
    /// The side to move is mated.
    Checkmate,
    /// The side to move has no move, and is not in check.
    Stalemate,
    /// Neither side has the material to mate.
    InsufficientMaterial,
    /// It stands for the third time or more.
    Repetition,
    /// Each side has made fifty moves with no capture or pawn move, and play could go on.
    FiftyMoves,
}

impl GameOver {
    /// Where several hold, the first counts.
    const ALL: [GameOver; 5] = [
        GameOver::Checkmate,
        GameOver::Stalemate,
        GameOver::InsufficientMaterial,
        GameOver::Repetition,
        GameOver::FiftyMoves,
    ];

    /// `times` counts how often the position has stood, which takes a replay and is seldom needed.
    fn holds(self, last: &GamePosition, times: impl FnOnce() -> usize) -> bool {
        let can_move = || !last.all_legal_moves().is_empty();
        match self {
            GameOver::Checkmate => last.is_check() && !can_move(),
            GameOver::Stalemate => !last.is_check() && !last.is_variant_end() && !can_move(),
            GameOver::InsufficientMaterial => last.is_insufficient_material(),
            GameOver::Repetition => {
                // In Crazyhouse a position can come back after a capture, which resets the count.
                (last.halfmoves() >= SHORTEST_REPETITION || last.pockets().is_some())
                    && times() >= 3
            }
            GameOver::FiftyMoves => last.halfmoves() >= FIFTY_MOVES_IN_PLIES && can_move(),
        }
    }
}

impl Game {
    /// Why the rules end the game at the end of its main line, if they do or a player could claim so.
    pub fn game_over(&self) -> Option<GameOver> {
        let (_, last) = self.positions().last()?;
        let times = || self.positions().filter(|(_, position)| *position == last).count();
        GameOver::ALL.into_iter().find(|why| why.holds(&last, times))
    }
}

impl Ply<'_> {
    /// For the [last](Ply::is_last) ply: whether this rule ends the game there.
    pub fn ends_by(&self, why: GameOver) -> bool {
        let last = self.position();
        // Keys would not do: a Polyglot key counts an en passant capture that is illegal.
        let count = |replay: crate::Replay| replay.positions().filter(|it| *it == last).count();
        why.holds(&last, || self.record().replay().map_or(0, count))
    }
}
