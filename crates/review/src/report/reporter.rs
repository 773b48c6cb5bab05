//! Sums a player's games, one at a time.

use std::{cmp::Reverse, collections::BTreeMap};

use shakmaty::{ByColor, Color};

use super::{ClockFigures, OpeningFigures, Report, Sums, trend::Trend, worst::Worst};
use crate::{Judgement, Phase, ReviewedGame, Summary};

const MOST_NAMES: usize = 10;
/// The least seconds left of each row, and its name.
const CLOCKS: [(u64, &str); 6] = [
    (600, "10 min or more"),
    (180, "3 to 10 min"),
    (60, "1 to 3 min"),
    (30, "30 to 60 s"),
    (10, "10 to 30 s"),
    (0, "under 10 s"),
];

/// Makes a [`Report`] from any number of games. It keeps sums and not games, so its memory does
/// not grow with them.
///
/// ```
/// use tabiya_review::{Reporter, ReviewedGame, shakmaty::Color};
///
/// let game = "1. f3 {[%eval -0.6]} e5 {[%eval -0.5]} 2. g4 {[%eval #-1]} Qh4# 0-1".parse()?;
/// let mut reporter = Reporter::new();
/// match ReviewedGame::from_evals(game) {
///     Some(game) => reporter.add(&game.with_focus([Color::White])),
///     None => reporter.add_unscored(),
/// }
/// let report = reporter.report();
/// assert_eq!((report.total.losses, report.worst_moves[0].number), (1, 2));
/// # Ok::<(), tabiya_review::pgn::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reporter {
    added: u64,
    unscored: u64,
    players: Vec<String>,
    colors: ByColor<Sums>,
    openings: BTreeMap<(Option<&'static str>, bool), Sums>,
    phases: [Sums; Phase::ALL.len()],
    clocks: [Sums; CLOCKS.len()],
    trend: Trend,
    worst: Worst,
}

impl Reporter {
    /// A reporter that has no games yet.
    pub fn new() -> Reporter {
        Reporter::default()
    }

    /// Counts a game, once for each of its [sides](ReviewedGame::sides) of interest.
    pub fn add(&mut self, game: &ReviewedGame) {
        for side in game.sides() {
            self.add_side(game, side);
        }
        self.added += 1;
    }

    /// Counts a game that has no scores, and so is in no figure.
    pub fn add_unscored(&mut self) {
        self.unscored += 1;
    }

    fn add_side(&mut self, game: &ReviewedGame, side: Color) {
        let (tags, result) = (game.game().tags(), game.game().result());
        if let Some(name) = tags.player(side)
            && self.players.len() < MOST_NAMES
            && !self.players.iter().any(|known| known == name)
        {
            self.players.push(name.into());
        }

        let summary = game.review().summary(side);
        let sums = Sums::of_game(result, side, &summary);
        self.colors[side].add(&sums);
        let opening = game.context().opening.map(|opening| opening.family());
        self.openings.entry((opening, side.is_black())).or_default().add(&sums);
        self.trend.add(tags.date().unwrap_or_default(), &sums);
        self.worst.add(game, self.added, side, &summary);

        for (phase, sums) in Phase::ALL.into_iter().zip(&mut self.phases) {
            let summary = game.review().summary_of(side, game.context().plies(phase));
            if summary.moves > 0 {
                sums.add(&Sums::of_game(result, side, &summary));
            }
        }
        for (judged, sums) in by_clock(game, side).iter().zip(&mut self.clocks) {
            if !judged.is_empty() {
                let of_game = Sums::of_game(result, side, &Summary::of(judged, None));
                sums.add(
                    &of_game.with_accuracies(judged.iter().map(|judgement| judgement.accuracy)),
                );
            }
        }
    }

    /// The report of the games so far.
    pub fn report(&self) -> Report {
        let mut total = self.colors.white;
        total.add(&self.colors.black);
        let openings = self.openings.iter().map(|(&(name, is_black), sums)| OpeningFigures {
            name,
            color: Color::from_black(is_black),
            figures: sums.figures(),
        });
        let mut by_opening: Vec<_> = openings.collect();
        by_opening.sort_by_key(|row| Reverse(row.figures.games));
        let clocks = CLOCKS.into_iter().zip(&self.clocks).map(|((min_seconds, name), sums)| {
            ClockFigures { name, min_seconds, figures: sums.figures() }
        });
        Report {
            players: self.players.clone(),
            total: total.figures(),
            unscored: self.unscored,
            by_color: self.colors.map(|sums| sums.figures()),
            by_opening,
            by_phase: Phase::ALL.into_iter().zip(self.phases.iter().map(Sums::figures)).collect(),
            by_clock: clocks.filter(|row| row.figures.moves > 0).collect(),
            trend: self.trend.periods(),
            worst_games: self.worst.games(),
            worst_moves: self.worst.moves(),
        }
    }
}

/// A side's judged moves, for each row of [`CLOCKS`].
fn by_clock(game: &ReviewedGame, side: Color) -> [Vec<Judgement>; CLOCKS.len()] {
    let mut rows: [Vec<_>; CLOCKS.len()] = Default::default();
    for (mv, context) in game.review().moves.iter().zip(&game.context().moves) {
        if let Some((judgement, clock)) =
            mv.judgement.zip(context.clock).filter(|_| mv.mover == side)
        {
            rows[CLOCKS.partition_point(|&(least, _)| clock.as_secs() < least)].push(judgement);
        }
    }
    rows
}
