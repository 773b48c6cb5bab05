//! What a player's games say of their play.

mod advice;
mod decided;
mod deviations;
mod figures;
mod least;
#[cfg(feature = "json")]
mod names;
mod reporter;
mod side;
mod themes;
mod trend;
mod worst;

use std::collections::BTreeMap;

use shakmaty::{ByColor, Color};

pub(crate) use self::figures::{Sums, rounded};
pub use self::{
    advice::{Advice, AdviceKind, Example},
    decided::DecidedGames,
    deviations::{Deviation, RepertoireUse},
    figures::{Figures, MarkRates, Results},
    reporter::Reporter,
    side::UnscoredGame,
    themes::ThemeCounts,
    worst::{ReportedGame, ReportedMove},
};
use crate::Phase;

/// A player's results and accuracy over many games, from a [`Reporter`].
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "json", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Report {
    /// The player's name as the games spell it: the first ten, if they spell it in several ways.
    pub players: Vec<String>,
    /// Up to three things to work on, the dearest first. None, if chance could explain them all.
    pub advice: Vec<Advice>,
    /// Over all games.
    #[cfg_attr(feature = "json", serde(flatten))]
    pub total: Figures,
    /// How many of the games have scores.
    pub scored: u64,
    /// How many have none. They count only with their results.
    pub unscored: u64,
    /// With each colour.
    #[cfg_attr(feature = "json", serde(serialize_with = "by_color"))]
    pub by_color: ByColor<Figures>,
    /// By opening and colour, the most played first.
    pub by_opening: Vec<OpeningFigures>,
    /// By the class of the time control, the fastest first. Empty if no game names one.
    pub by_time_control: Vec<TimeControlFigures>,
    /// In each phase, over the games in which the player has a judged move in it.
    pub by_phase: BTreeMap<Phase, Figures>,
    /// By the time left after a move, the most time first. Empty if no move has a clock.
    pub by_clock: Vec<ClockFigures>,
    /// The tactics that the marked moves allowed and missed, the most frequent first.
    pub by_theme: Vec<ThemeCounts>,
    /// The games in which the player's winning chances reached 80 of 100.
    pub won_positions: DecidedGames,
    /// The games in which they fell to 20.
    pub lost_positions: DecidedGames,
    /// By day, month or year, the earliest first: whichever is the finest to give at most 36 rows.
    pub trend: Vec<PeriodFigures>,
    /// The ten games with the lowest accuracy, the worst first.
    pub worst_games: Vec<ReportedGame>,
    /// The ten moves that gave away the most, the worst first.
    pub worst_moves: Vec<ReportedMove>,
    /// Which games were held against a [repertoire](Reporter::repertoire), if there is one.
    pub repertoire: Option<RepertoireUse>,
    /// The player's moves that left it, the most frequent first.
    pub deviations: Vec<Deviation>,
    /// The opponents' moves that it has no answer to, the most frequent first.
    pub unanswered: Vec<Deviation>,
}

/// The games that a player had with one colour in one opening.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "json", derive(serde::Serialize))]
#[non_exhaustive]
pub struct OpeningFigures {
    /// The opening without its variation, such as `Sicilian Defense`. `None` if it has no name.
    /// The games of a variant have its name.
    pub name: Option<&'static str>,
    /// The variant, such as `Chess960`. `None` for standard chess.
    pub variant: Option<&'static str>,
    /// The player's colour.
    #[cfg_attr(feature = "json", serde(with = "crate::review::color"))]
    pub color: Color,
    /// How they went.
    #[cfg_attr(feature = "json", serde(flatten))]
    pub figures: Figures,
}

/// The games of one class of time control.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "json", derive(serde::Serialize))]
#[non_exhaustive]
pub struct TimeControlFigures {
    /// Such as `blitz`. `None` for the games whose time control is not known.
    pub name: Option<&'static str>,
    /// How they went.
    #[cfg_attr(feature = "json", serde(flatten))]
    pub figures: Figures,
}

/// The moves that left a player with a certain amount of time.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "json", derive(serde::Serialize))]
#[non_exhaustive]
pub struct ClockFigures {
    /// The amount in words, such as `10 to 30 s`.
    pub name: &'static str,
    /// The least time left, in seconds.
    pub min_seconds: u64,
    /// How they went. The results are those of the games that had such a move.
    #[cfg_attr(feature = "json", serde(flatten))]
    pub figures: Figures,
}

/// The games of one day, month or year.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "json", derive(serde::Serialize))]
#[non_exhaustive]
pub struct PeriodFigures {
    /// Such as `2024-12-07`, `2024-12` or `2024`.
    pub name: String,
    /// How they went.
    #[cfg_attr(feature = "json", serde(flatten))]
    pub figures: Figures,
}

#[cfg(feature = "json")]
impl Report {
    /// The report as `tabiya report --json` writes it, with no line end.
    pub fn to_json(&self) -> String {
        #[derive(serde::Serialize)]
        struct Versioned<'a> {
            version: u32,
            #[serde(flatten)]
            report: &'a Report,
        }
        crate::json::to_string(&Versioned { version: 1, report: self })
    }
}

#[cfg(feature = "json")]
fn by_color<S: serde::Serializer>(sides: &ByColor<Figures>, to: S) -> Result<S::Ok, S::Error> {
    to.collect_map([("white", sides.white), ("black", sides.black)])
}
