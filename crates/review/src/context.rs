//! The circumstances of each move, which no score is needed for.

use std::{ops::Range, time::Duration};

use shakmaty::{ByColor, Position};
use tabiya_openings::Opening;
use tabiya_pgn::{Game, Period, TimeControl};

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
    /// The mover's time left after it, from `[%clk]`.
    pub clock: Option<Duration>,
    /// From `[%emt]`, or else from the mover's last two clocks and the `TimeControl` tag.
    pub time_spent: Option<Duration>,
}

impl GameContext {
    /// Replays the main line.
    pub fn of(game: &Game) -> GameContext {
        let periods = match game.tags().time_control() {
            Some(TimeControl::Periods(periods)) => periods,
            _ => Vec::new(),
        };
        let named_plies = Opening::named_plies(game);
        let mut position = game.start().clone();
        let mut phase = has_phases(game).then(|| Phase::Opening.after(position.board()));
        let mut clocks = ByColor::<Option<Duration>>::default();
        let mut moves = Vec::new();
        for node in game.main_line() {
            let forced = node.mv().is_some() && rules::only_move(&position).is_some();
            position.advance_unchecked(node.mv());
            phase = phase.map(|phase| phase.after(position.board()));
            let clock = node.clock();
            let earlier = std::mem::replace(&mut clocks[node.mover()], clock);
            let time_spent =
                node.elapsed().or_else(|| spent(earlier?, clock?, gain(&periods, node.number())));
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
    let variant = game.tags().get("Variant").unwrap_or_default().to_ascii_lowercase();
    game.start().as_chess().is_some()
        || ["check", "hill", "koth"].iter().any(|word| variant.contains(word))
}

/// The time that a clock gains with the move of this number: its increment, and the next period's
/// time if the move ends one. A last period with a number of moves repeats.
fn gain(periods: &[Period], number: u32) -> Duration {
    let mut left = number;
    for (index, period) in periods.iter().enumerate() {
        let Some(moves) = period.moves.filter(|&moves| moves > 0) else { return period.increment };
        let next = periods.get(index + 1);
        if left <= moves || next.is_none() {
            let added = if left.is_multiple_of(moves) {
                next.unwrap_or(period).time
            } else {
                Duration::ZERO
            };
            return period.increment.saturating_add(added);
        }
        left -= moves;
    }
    Duration::ZERO
}

/// `None` if the clock went up by more than rounding explains: someone added time.
fn spent(before: Duration, after: Duration, gain: Duration) -> Option<Duration> {
    const ROUNDING: Duration = Duration::from_secs(1);
    let available = before.saturating_add(gain);
    (after.saturating_sub(available) <= ROUNDING).then(|| available.saturating_sub(after))
}
