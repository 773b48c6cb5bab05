//! The summary that people read on a terminal.

use std::{cmp::Reverse, fmt::Write as _};

use tabiya::{
    analysis::WhiteScore,
    pgn::{Nag, Tags},
    review::{Mark, Praise, Review, ReviewedGame, ReviewedMove, Summary, Totals, win_percent},
    shakmaty::{Color, san::SanPlus},
};

use crate::terminal::{BOLD, DIM, RED, YELLOW, count, escape};

const HEADINGS: &str = "accuracy  avg loss   ?!    ?   ??";
const NAME_WIDTH: usize = 26;
const GRAPH_WIDTH: usize = 60;
const WORST_MOVES: usize = 3;
const BEST_MOVES: usize = 2;
const MOVE_WIDTH: usize = 15;
const MOST_PLAYERS: usize = 50;

fn name(tags: Tags<'_>, side: Color) -> String {
    escape(tags.player(side).unwrap_or(side.fold_wb("White", "Black")))
}

/// A figure with no decimals, or a dash.
pub(crate) fn whole(value: Option<f64>, unit: &str) -> String {
    value.map_or("-".into(), |value| format!("{}{unit}", value.round()))
}

/// Padded or cut to so many columns of a terminal.
pub(crate) fn fitted(text: &str, width: usize) -> String {
    console::pad_str(text, width, console::Alignment::Left, Some("…")).into()
}

fn row(name: &str, accuracy: Option<f64>, acpl: Option<f64>, marks: [u64; 3]) -> String {
    let [inaccuracies, mistakes, blunders] = marks;
    format!(
        "  {} {:>8} {:>9} {inaccuracies:>4} {mistakes:>4} {blunders:>4}",
        fitted(name, NAME_WIDTH),
        whole(accuracy, "%"),
        whole(acpl, "")
    )
}

fn marks(summary: &Summary) -> [u64; 3] {
    [summary.inaccuracies, summary.mistakes, summary.blunders].map(|count| count as u64)
}

/// White's winning chances in two rows of blocks, so that an even game fills just the lower one.
fn graph(review: &Review) -> String {
    let mut last = 50.0;
    let chances = review.moves.iter().map(|mv| {
        last = match mv.score {
            None if mv.is_checkmate() => mv.mover.fold_wb(100.0, 0.0),
            score => score.map_or(last, win_percent),
        };
        last
    });
    let chances: Vec<_> = chances.collect();
    let columns = chances.len().min(GRAPH_WIDTH);
    let row = |floor: usize| -> String {
        // Each column shows the last of its moves, and both rows together are 16 eighths high.
        let eighths = |column: usize| {
            (chances[(column + 1) * chances.len() / columns - 1] * 0.16).round() as usize
        };
        let blocks = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
        (0..columns)
            .map(|column| blocks[eighths(column).max(1).saturating_sub(floor).min(8)])
            .collect()
    };
    match columns {
        0 => String::new(),
        _ => format!("{}\n  {}\n", format!("  {}", row(8)).trim_end(), row(0)),
    }
}

/// A marked move, as the summary and the report show it.
pub(crate) struct Marked {
    pub(crate) number: u32,
    pub(crate) mover: Color,
    pub(crate) san: SanPlus,
    pub(crate) mark: Mark,
    pub(crate) before: WhiteScore,
    pub(crate) after: WhiteScore,
    pub(crate) best: Option<SanPlus>,
}

impl Marked {
    fn of(review: &Review, index: usize) -> Option<Marked> {
        let mv = &review.moves[index];
        let (before, after) = review.judged_between(index)?;
        Some(Marked {
            number: mv.number,
            mover: mv.mover,
            san: mv.san,
            mark: mv.mark()?,
            before,
            after,
            best: mv.best_line.first().copied(),
        })
    }

    pub(crate) fn text(&self) -> String {
        let Marked { number, mover, san, mark, before, after, best } = *self;
        let sign = Nag::from(mark).sign().unwrap_or_default();
        let played = format!("{number}{} {san}{sign}", mover.fold_wb(".", "..."));
        let best = best.map(|best| format!(", {best} was best")).unwrap_or_default();
        let style = if mark == Mark::Blunder { RED } else { YELLOW };
        format!("{style}{played:<MOVE_WIDTH$}{style:#} {before} → {after}{best}")
    }
}

/// The moves that gave away the most, in the order played.
fn worst(game: &ReviewedGame) -> String {
    let mut indexes = game.worst_moves();
    indexes.truncate(WORST_MOVES);
    indexes.sort_unstable();
    let mut text = String::new();
    for index in indexes {
        if let Some(mv) = Marked::of(game.review(), index) {
            _ = writeln!(text, "  {}", mv.text());
        }
        if let Some(why) = game.explanation(index).and_then(|it| it.why.as_ref()) {
            _ = writeln!(text, "  {:MOVE_WIDTH$} {why}", "");
        }
    }
    text
}

/// The most praised moves, in the order played.
fn best(game: &ReviewedGame) -> String {
    let own = game.review().moves.iter().filter(|mv| game.sides().any(|side| side == mv.mover));
    let mut praised: Vec<_> = own.filter_map(|mv| Some((mv, mv.praise?))).collect();
    praised.sort_by_key(|&(_, praise)| Reverse(praise));
    praised.truncate(BEST_MOVES);
    praised.sort_by_key(|(mv, _)| (mv.number, mv.mover.is_black()));
    let line = |(mv, praise): (&ReviewedMove, Praise)| {
        let (sign, words) = match praise {
            Praise::Great => ("!", "the only good move"),
            Praise::Brilliant => ("!!", "a sound sacrifice"),
        };
        let played = format!("{}{} {}{sign}", mv.number, mv.mover.fold_wb(".", "..."), mv.san);
        format!("  {BOLD}{played:<MOVE_WIDTH$}{BOLD:#} {praise}: {words}\n")
    };
    praised.into_iter().map(line).collect()
}

/// An engine scores every move, so a gap in its review is a change to the game.
fn changes(review: &Review) -> String {
    let unscored = review.moves.iter().find(|mv| mv.score.is_none() && !mv.is_checkmate());
    unscored.filter(|_| review.engine.is_some()).map_or(String::new(), |mv| {
        let number = mv.number;
        format!("  The game has changed since its review, which ends at move {number}. Review it again.\n")
    })
}

pub(super) fn game(game: &ReviewedGame) -> String {
    let [white, black] = Color::ALL.map(|side| name(game.game().tags(), side));
    let mut text = format!(
        "{BOLD}Game {}: {white} – {black}, {}{BOLD:#}\n{}",
        game.number(),
        game.game().result(),
        graph(game.review())
    );
    _ = writeln!(text, "  {DIM}{:NAME_WIDTH$} {HEADINGS}{DIM:#}", "");
    for (side, name) in Color::ALL.into_iter().zip([white, black]) {
        let summary = game.review().summary(side);
        _ = writeln!(text, "{}", row(&name, summary.accuracy, summary.acpl, marks(&summary)));
    }
    text + &worst(game) + &best(game) + &changes(game.review()) + "\n"
}

pub(super) fn totals(totals: &Totals) -> String {
    let players = totals.players();
    let mut text = format!("{BOLD}Totals of {}{BOLD:#}\n", count(totals.reviewed, "game"));
    _ = writeln!(text, "  {DIM}{:NAME_WIDTH$} {HEADINGS}  games{DIM:#}", "");
    for (name, figures) in players.iter().take(MOST_PLAYERS) {
        let marks = [figures.inaccuracies, figures.mistakes, figures.blunders];
        let row = row(&escape(name), figures.accuracy, figures.acpl, marks);
        _ = writeln!(text, "{row} {:>6}", figures.games);
    }
    if players.len() > MOST_PLAYERS {
        let over = if totals.has_more_players() { "over " } else { "" };
        let more = count((players.len() - MOST_PLAYERS) as u64, "more player");
        _ = writeln!(text, "  and {over}{more}; --player shows any of them");
    }
    text
}
