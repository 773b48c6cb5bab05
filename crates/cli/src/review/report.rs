//! The summary that people read on a terminal.

use std::{collections::HashMap, fmt::Write as _};

use tabiya::{
    analysis::WhiteScore,
    pgn::{Game, Nag, Tags},
    review::{Mark, Review, ReviewedMove, Summary, win_percent},
    shakmaty::{Color, san::Suffix},
};

use crate::terminal::{BOLD, DIM, RED, YELLOW, count, escape};

const HEADINGS: &str = "accuracy  avg loss   ?!    ?   ??";
const NAME_WIDTH: usize = 26;

fn name(tags: Tags<'_>, side: Color) -> String {
    escape(tags.player(side).unwrap_or(side.fold_wb("White", "Black")))
}

fn row(name: &str, accuracy: Option<f64>, acpl: Option<f64>, marks: [usize; 3]) -> String {
    let whole = |value: Option<f64>, unit| {
        value.map_or("-".into(), |value| format!("{}{unit}", value.round()))
    };
    let (accuracy, acpl, [a, b, c]) = (whole(accuracy, "%"), whole(acpl, ""), marks);
    let name = console::pad_str(name, NAME_WIDTH, console::Alignment::Left, Some("…"));
    format!("  {name} {accuracy:>8} {acpl:>9} {a:>4} {b:>4} {c:>4}")
}

pub(super) fn is_mate(mv: &ReviewedMove) -> bool {
    mv.san.suffix == Some(Suffix::Checkmate)
}

fn marks(summary: &Summary) -> [usize; 3] {
    [summary.inaccuracies, summary.mistakes, summary.blunders]
}

/// White's winning chances in two rows of blocks, so that an even game fills just the lower one.
fn graph(review: &Review) -> String {
    let mut last = 50.0;
    let chances = review.moves.iter().map(|mv| {
        last = match mv.score {
            None if is_mate(mv) => mv.mover.fold_wb(100.0, 0.0),
            score => score.map_or(last, win_percent),
        };
        last
    });
    let chances: Vec<_> = chances.collect();
    let columns = chances.len().min(60);
    let row = |floor: usize| -> String {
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

/// The three moves that gave away the most, in the order played.
fn worst(review: &Review) -> String {
    let before = [review.start_score].into_iter().chain(review.moves.iter().map(|mv| mv.score));
    let marked = review.moves.iter().zip(before).enumerate();
    let mut marked: Vec<_> = marked
        .filter_map(|(ply, (mv, before))| Some((ply, mv, mv.mark()?, before?, mv.score?)))
        .collect();
    let swing = |before: WhiteScore, after: WhiteScore| {
        ((win_percent(before) - win_percent(after)).abs() * 100.0) as u32
    };
    marked.sort_by_key(|&(_, _, mark, before, after)| {
        std::cmp::Reverse((mark, swing(before, after)))
    });
    marked.truncate(3);
    marked.sort_by_key(|entry| entry.0);

    let mut text = String::new();
    for (_, mv, mark, before, after) in marked {
        let sign = Nag::from(mark).sign().unwrap_or_default();
        let played = format!("{}{} {}{sign}", mv.number, mv.mover.fold_wb(".", "..."), mv.san);
        let best =
            mv.best_line.first().map(|best| format!(", {best} was best")).unwrap_or_default();
        let style = if mark == Mark::Blunder { RED } else { YELLOW };
        _ = writeln!(text, "  {style}{played:<15}{style:#} {before} → {after}{best}");
    }
    text
}

pub(super) fn game(game: &Game, number: u64, review: &Review) -> String {
    let [white, black] = Color::ALL.map(|side| name(game.tags(), side));
    let mut text = format!(
        "{BOLD}Game {number}: {white} – {black}, {}{BOLD:#}\n{}",
        game.result(),
        graph(review)
    );
    _ = writeln!(text, "  {DIM}{:NAME_WIDTH$} {HEADINGS}{DIM:#}", "");
    for (side, name) in Color::ALL.into_iter().zip([white, black]) {
        let summary = review.summary(side);
        _ = writeln!(text, "{}", row(&name, summary.accuracy, summary.acpl, marks(&summary)));
    }
    text + &worst(review) + "\n"
}

#[derive(Default)]
struct Total {
    games: usize,
    /// The sum of the games' accuracies, and how many had one.
    accuracy: (f64, f64),
    /// Centipawns lost, and over how many moves.
    loss: (f64, f64),
    marks: [usize; 3],
}

#[derive(Default)]
pub(super) struct Totals {
    games: u64,
    players: HashMap<String, Total>,
    overflowed: bool,
}

impl Totals {
    /// So that memory does not grow with the file.
    const MOST_KEPT: usize = 20_000;
    const MOST_SHOWN: usize = 50;

    /// Counts the sides in `focus`, or both if it is empty.
    pub(super) fn add(&mut self, tags: Tags<'_>, review: &Review, focus: &[Color]) {
        self.games += 1;
        for &side in if focus.is_empty() { &Color::ALL } else { focus } {
            let (name, summary) = (name(tags, side), review.summary(side));
            if self.players.len() == Totals::MOST_KEPT && !self.players.contains_key(&name) {
                self.overflowed = true;
                continue;
            }
            let total = self.players.entry(name).or_default();
            let add = |(sum, count): (f64, f64), mean: Option<f64>, weight: f64| {
                mean.map_or((sum, count), |mean| (sum + mean * weight, count + weight))
            };
            total.games += 1;
            total.accuracy = add(total.accuracy, summary.accuracy, 1.0);
            total.loss = add(total.loss, summary.acpl, summary.moves as f64);
            total.marks = std::array::from_fn(|index| total.marks[index] + marks(&summary)[index]);
        }
    }

    /// Nothing for one game, whose own summary says the same.
    pub(super) fn table(&self) -> String {
        if self.games < 2 {
            return String::new();
        }
        let mut players: Vec<_> = self.players.iter().collect();
        players.sort_by_key(|&(name, total)| (std::cmp::Reverse(total.games), name));
        let mut text = format!("{BOLD}Totals of {}{BOLD:#}\n", count(self.games, "game"));
        _ = writeln!(text, "  {DIM}{:NAME_WIDTH$} {HEADINGS}  games{DIM:#}", "");
        for (name, total) in players.iter().take(Totals::MOST_SHOWN) {
            let mean = |(sum, count): (f64, f64)| (count > 0.0).then(|| sum / count);
            _ = writeln!(
                text,
                "{} {:>6}",
                row(name, mean(total.accuracy), mean(total.loss), total.marks),
                total.games
            );
        }
        if let hidden @ 1.. = players.len().saturating_sub(Totals::MOST_SHOWN) {
            let over = if self.overflowed { "over " } else { "" };
            _ = writeln!(
                text,
                "  and {over}{}; --player shows any of them",
                count(hidden as u64, "more player")
            );
        }
        text
    }
}
