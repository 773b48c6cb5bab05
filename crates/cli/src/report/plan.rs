//! The parts of a report that say what to do: the advice, and where the repertoire was left.

use std::fmt::Write as _;

use tabiya::{
    review::{Advice, AdviceKind, Deviation, Example, Report},
    shakmaty::Color,
};

use super::list::{list, more, side_name};
use crate::terminal::{BOLD, DIM, count};

const MOST_DEVIATIONS: usize = 10;

pub(super) fn advice(report: &Report) -> String {
    let mut text = format!("\n{BOLD}What to work on{BOLD:#}\n");
    for (number, advice) in (1..).zip(&report.advice) {
        _ = writeln!(text, "  {number}. {} That cost about {}.", advice.text, points(advice));
        _ = writeln!(text, "     {}", advice.practice);
        let examples: Vec<_> = advice.examples.iter().map(example).collect();
        if !examples.is_empty() {
            _ = writeln!(text, "     {DIM}See {}.{DIM:#}", examples.join(", "));
        }
        _ = writeln!(text, "     {DIM}Practise: {}{DIM:#}", way_in(advice));
    }
    if report.advice.is_empty() && report.scored > 0 {
        text += "  Nothing stands out from what chance could give in these games.\n";
    }
    if report.unscored > 0 {
        let games = count(report.unscored, "game");
        let counts =
            if report.unscored == 1 { "counts only with its" } else { "count only with their" };
        _ = writeln!(
            text,
            "  {games} with no scores {counts} result. `tabiya review` finds the mistakes."
        );
    }
    text
}

fn points(advice: &Advice) -> String {
    count(advice.points.round() as u64, "point")
}

fn example(example: &Example) -> String {
    format!("game {} move {}", example.game, example.number)
}

/// What to add to the command.
fn way_in(advice: &Advice) -> String {
    let theme =
        advice.themes.first().map_or("", |it| if it.is_mate() { "mate" } else { it.name() });
    let choice = match (advice.kind, advice.phase) {
        (AdviceKind::Allowed, _) => format!(" --allowed {theme}"),
        (AdviceKind::Missed, _) => format!(" --theme {theme}"),
        (AdviceKind::Time, _) => ", and solve the positions against a clock".into(),
        (_, Some(phase)) => format!(" --phase {phase}"),
        (AdviceKind::Opening, _) => {
            return "add --html report.html, which opens these games".into();
        }
        (AdviceKind::Repertoire, _) => return "add --html report.html".into(),
        _ => String::new(),
    };
    format!("add --html report.html, or --puzzles puzzles.pgn{choice}")
}

pub(super) fn repertoire(report: &Report) -> String {
    let Some(used) = &report.repertoire else { return String::new() };
    let colors: Vec<_> = used.colors.iter().copied().map(side_name).collect();
    let games = |rows: &[Deviation]| rows.iter().map(|row| row.results.games).sum::<u64>();
    let summary = format!(
        "\n{BOLD}Repertoire for {}{BOLD:#}: of {}, you left it in {} and your opponents in {}\n",
        colors.join(" and "),
        count(used.results.games, "game"),
        games(&report.deviations),
        games(&report.unanswered),
    );
    let own = |row: &Deviation| {
        let expected: Vec<_> = row.expected.iter().map(ToString::to_string).collect();
        format!("{} instead of {}", deviation(row, row.color), expected.join(" or "))
    };
    let first = |title, rows: &[Deviation], line: &dyn Fn(&Deviation) -> String| {
        list(title, rows.iter().take(MOST_DEVIATIONS).map(line))
            + &more(rows.len(), MOST_DEVIATIONS)
    };
    summary
        + &first("Where you left it", &report.deviations, &own)
        + &first("What it has no answer to", &report.unanswered, &|row| deviation(row, !row.color))
}

fn deviation(row: &Deviation, mover: Color) -> String {
    let results = &row.results;
    let tally = format!("+{} ={} -{}", results.wins, results.draws, results.losses);
    let number = match mover {
        Color::White => format!("{}. ", row.number),
        Color::Black if row.line.is_empty() => format!("{}... ", row.number),
        Color::Black => String::new(),
    };
    let space = if row.line.is_empty() { "" } else { " " };
    let games = count(results.games, "game");
    format!("{games:>9}  {tally:<11} {DIM}{}{DIM:#}{space}{number}{}", row.line, row.san)
}
