//! The circumstances of each move, which no score is needed for.

use std::{ops::Range, time::Duration};

use shakmaty::Position;
use tabiya_openings::Opening;
use tabiya_pgn::{Clocks, Game, MoveTimes};

use crate::{Phase, rules};

/// What a game says of itself: its opening, and each move's phase and time.
///
/// ```
/// use tabiya_review::{GameContext, Phase, pgn::Game};
///
/// let game: Game = "1. e4 c5 2. Ba6 *".parse()?;
/// let context = GameContext::of(&game);
/// assert_eq!(context.opening.unwrap().name(), "Sicilian Defense");
/// assert!(context.moves[1].book && !context.moves[2].book);
/// assert_eq!(context.plies(Phase::Opening), 0..3);
/// # Ok::<(), tabiya_review::pgn::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameContext {
    /// The last named position of the main line.
    pub opening: Option<Opening>,
    /// One for each move of the main line.
    pub moves: Vec<MoveContext>,
}

/// One move of a [`GameContext`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveContext {
    /// `None` in a variant that has no phases: any but Chess960, Three-check and King of the Hill.
    pub phase: Option<Phase>,
    /// It was the only legal move.
    pub forced: bool,
    /// The game is still in its named opening.
    pub book: bool,
    /// The mover's time left after it, as [`Clocks`] reads it.
    pub clock: Option<Duration>,
    /// The time that it took, likewise.
    pub time_spent: Option<Duration>,
}

impl GameContext {
    /// Replays the main line.
    pub fn of(game: &Game) -> GameContext {
        let named_plies = Opening::named_plies(game);
        let mut position = game.start().clone();
        let mut phase = has_phases(game).then(|| Phase::Opening.after(position.board()));
        let mut clocks = Clocks::new(game.tags());
        let mut moves = Vec::new();
        for node in game.main_line() {
            let forced = node.mv().is_some() && rules::only_move(&position).is_some();
            position.advance_unchecked(node.mv());
            phase = phase.map(|phase| phase.after(position.board()));
            let MoveTimes { clock, spent: time_spent, .. } = clocks.after_node(node);
            let book = moves.len() < named_plies;
            moves.push(MoveContext { phase, forced, book, clock, time_spent });
        }
        GameContext { opening: Opening::of_game(game), moves }
    }

    /// The indexes of the moves in a phase, for [`Review::summary_of`](crate::Review::summary_of).
    pub fn plies(&self, phase: Phase) -> Range<usize> {
        let start = self.moves.partition_point(|mv| mv.phase < Some(phase));
        start..self.moves.partition_point(|mv| mv.phase <= Some(phase))
    }
}

fn has_phases(game: &Game) -> bool {
    matches!(game.start().variant(), None | Some("Chess960" | "Three-check" | "King of the Hill"))
}
