//! Sums a player's games, one at a time.

use std::{cmp::Reverse, collections::BTreeMap};

use shakmaty::{ByColor, Color};
use tabiya_openings::Repertoire;
use tabiya_pgn::Speed;

use super::{
    ClockFigures, OpeningFigures, Report, Sums, TimeControlFigures, UnscoredGame,
    advice::{self, Advisor},
    decided::Decided,
    deviations::Deviations,
    side::Side,
    themes::Themes,
    trend::Trend,
    worst::Worst,
};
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
/// use tabiya_review::{Reporter, ReviewedGame, UnscoredGame, shakmaty::Color};
///
/// let game = "1. f3 {[%eval -0.6]} e5 {[%eval -0.5]} 2. g4 {[%eval #-1]} Qh4# 0-1".parse()?;
/// let mut reporter = Reporter::new();
/// reporter.add(&ReviewedGame::from_evals(game).unwrap().with_focus([Color::White]));
/// reporter.add_unscored(&UnscoredGame::new("1. e4 1-0".parse()?, 2, [Color::White]));
/// let report = reporter.report();
/// assert_eq!((report.total.score(), report.worst_moves[0].number), (Some(50.0), 2));
/// # Ok::<(), tabiya_review::pgn::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reporter {
    added: u64,
    unscored: u64,
    players: Vec<String>,
    colors: ByColor<Sums>,
    openings: BTreeMap<OpeningRow, Sums>,
    speeds: BTreeMap<Option<Speed>, Sums>,
    phases: [Sums; Phase::ALL.len()],
    clocks: [Sums; CLOCKS.len()],
    themes: Themes,
    decided: Decided,
    trend: Trend,
    worst: Worst,
    advisor: Advisor,
    deviations: Option<Deviations>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct OpeningRow {
    name: Option<&'static str>,
    variant: Option<&'static str>,
    is_black: bool,
}

impl Reporter {
    /// A reporter that has no games yet.
    pub fn new() -> Reporter {
        Reporter::default()
    }

    /// Also lists where the games that follow leave this repertoire.
    #[must_use]
    pub fn repertoire(self, repertoire: Repertoire) -> Reporter {
        Reporter { deviations: Some(Deviations::new(repertoire)), ..self }
    }

    /// Counts a game, once for each of its [sides](ReviewedGame::sides) of interest.
    pub fn add(&mut self, game: &ReviewedGame) {
        for color in game.sides() {
            let side = Side::of_reviewed(game, color, self.added);
            let summary = game.review().summary(color);
            self.add_side(side, &summary);
            self.add_moves(side, game, &summary);
        }
        self.added += 1;
    }

    /// Counts a game that has no scores, in all the figures that need none.
    pub fn add_unscored(&mut self, game: &UnscoredGame) {
        for color in game.sides() {
            self.add_side(Side::of_unscored(game, color, self.added), &Summary::of(&[], None));
            self.unscored += 1;
        }
        self.added += 1;
    }

    fn add_side(&mut self, side: Side<'_>, summary: &Summary) {
        let tags = side.game.tags();
        if let Some(name) = tags.player(side.color)
            && self.players.len() < MOST_NAMES
            && !self.players.iter().any(|known| known == name)
        {
            self.players.push(name.into());
        }

        let sums = Sums::of_game(side.game.result(), side.color, summary);
        self.colors[side.color].add(&sums);
        let variant = side.game.start().variant();
        let name = variant.or(side.opening.map(|opening| opening.family()));
        let opening = OpeningRow { name, variant, is_black: side.color.is_black() };
        self.openings.entry(opening).or_default().add(&sums);
        self.speeds.entry(tags.speed()).or_default().add(&sums);
        self.trend.add(tags.date().unwrap_or_default(), &sums);
        if let Some(deviations) = &mut self.deviations {
            deviations.add(side);
        }
    }

    fn add_moves(&mut self, side: Side<'_>, game: &ReviewedGame, summary: &Summary) {
        let (result, color) = (side.game.result(), side.color);
        self.worst.add(game, side.index, color, summary);
        self.themes.add(game, color);
        self.decided.add(side, game.review());
        self.advisor.add(side, game);
        for (phase, sums) in Phase::ALL.into_iter().zip(&mut self.phases) {
            let summary = game.review().summary_of(color, game.context().plies(phase));
            if summary.moves > 0 {
                sums.add(&Sums::of_game(result, color, &summary));
            }
        }
        // With days for a move, the time left says nothing of the move.
        if side.game.tags().is_correspondence() {
            return;
        }
        for (judged, sums) in by_clock(game, color).iter().zip(&mut self.clocks) {
            if !judged.is_empty() {
                let of_game = Sums::of_game(result, color, &Summary::of(judged, None));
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
        let total = total.figures();
        let clocks = CLOCKS.into_iter().zip(&self.clocks).map(|((min_seconds, name), sums)| {
            ClockFigures { name, min_seconds, figures: sums.figures() }
        });
        let deviations = self.deviations.as_ref();
        let report = Report {
            players: self.players.clone(),
            advice: Vec::new(),
            total,
            scored: total.games - self.unscored,
            unscored: self.unscored,
            by_color: self.colors.map(|sums| sums.figures()),
            by_opening: self.by_opening(),
            by_time_control: self.by_time_control(),
            by_phase: Phase::ALL.into_iter().zip(self.phases.iter().map(Sums::figures)).collect(),
            by_clock: clocks.filter(|row| row.figures.moves > 0).collect(),
            by_theme: self.themes.rows(),
            won_positions: self.decided.won(),
            lost_positions: self.decided.lost(),
            trend: self.trend.periods(),
            worst_games: self.worst.games(),
            worst_moves: self.worst.moves(),
            repertoire: deviations.map(Deviations::used),
            deviations: deviations.map(Deviations::own).unwrap_or_default(),
            unanswered: deviations.map(Deviations::unanswered).unwrap_or_default(),
        };
        Report { advice: advice::of(&self.advisor, &report), ..report }
    }

    fn by_opening(&self) -> Vec<OpeningFigures> {
        let rows = self.openings.iter().map(|(&OpeningRow { name, variant, is_black }, sums)| {
            let color = Color::from_black(is_black);
            OpeningFigures { name, variant, color, figures: sums.figures() }
        });
        let mut rows: Vec<_> = rows.collect();
        rows.sort_by_key(|row| Reverse(row.figures.games));
        rows
    }

    fn by_time_control(&self) -> Vec<TimeControlFigures> {
        if self.speeds.keys().all(Option::is_none) {
            return Vec::new();
        }
        let rows = self.speeds.iter().map(|(speed, sums)| TimeControlFigures {
            name: speed.map(Speed::as_str),
            figures: sums.figures(),
        });
        let mut rows: Vec<_> = rows.collect();
        rows.sort_by_key(|row| row.name.is_none());
        rows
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
