//! A player's report as tables for a terminal.

use std::fmt::Write as _;

use tabiya::{
    review::{Figures, Report, ReportedGame, ReportedMove},
    shakmaty::Color,
};

use crate::{
    review::summary::{Marked, fitted, whole},
    terminal::{BOLD, DIM, count, escape},
};

const NAME_WIDTH: usize = 30;
const MOST_OPENINGS: usize = 15;
const HEADINGS: &str = " games    won  drawn   lost  score  accuracy   moves    ?!     ?    ??";

pub(super) fn report(report: &Report) -> String {
    let total = &report.total;
    let mut text = format!(
        "{BOLD}{}: {}, +{} ={} -{}, accuracy {}{BOLD:#}\n",
        escape(report.players.join(" / ")),
        count(total.games, "game"),
        total.wins,
        total.draws,
        total.losses,
        whole(total.accuracy, "%")
    );
    if report.unscored > 0 {
        _ = writeln!(text, "Left out: {} with no scores", count(report.unscored, "game"));
    }

    let colors = Color::ALL.map(|side| (side_name(side).into(), report.by_color[side]));
    text += &table("By colour", colors);
    let openings = report.by_opening.iter().take(MOST_OPENINGS).map(|row| {
        let name = row.name.unwrap_or("No named opening");
        (format!("{} {name}", row.color.fold_wb("W", "B")), row.figures)
    });
    text += &table("By opening, as White or Black", openings);
    if report.by_opening.len() > MOST_OPENINGS {
        let more = report.by_opening.len() - MOST_OPENINGS;
        _ = writeln!(text, "  and {more} more, which --json and --html list");
    }
    text += &table(
        "By phase",
        report.by_phase.iter().map(|(phase, figures)| (phase.to_string(), *figures)),
    );
    text +=
        &table("By time left", report.by_clock.iter().map(|row| (row.name.into(), row.figures)));
    text += &table("Over time", report.trend.iter().map(|row| (row.name.clone(), row.figures)));
    text += &list("Worst games", report.worst_games.iter().map(worst_game));
    text + &list("Worst moves", report.worst_moves.iter().map(worst_move))
}

fn side_name(side: Color) -> &'static str {
    side.fold_wb("White", "Black")
}

fn table(title: &str, rows: impl IntoIterator<Item = (String, Figures)>) -> String {
    let rows = rows.into_iter().filter(|(_, figures)| figures.games > 0);
    let rows: String = rows.map(|(name, figures)| row(&name, &figures)).collect();
    if rows.is_empty() {
        return rows;
    }
    format!("\n{BOLD}{title:NAME_WIDTH$}{BOLD:#}  {DIM}{HEADINGS}{DIM:#}\n{rows}")
}

fn row(name: &str, figures: &Figures) -> String {
    let Figures { games, wins, draws, losses, moves, inaccuracies, mistakes, blunders, .. } =
        figures;
    format!(
        "  {}{games:>6} {wins:>6} {draws:>6} {losses:>6} {:>6} {:>9} {moves:>7} {inaccuracies:>5} {mistakes:>5} {blunders:>5}\n",
        fitted(name, NAME_WIDTH),
        whole(figures.score(), "%"),
        whole(figures.accuracy, "%"),
    )
}

fn list(title: &str, lines: impl Iterator<Item = String>) -> String {
    let lines: String = lines.map(|line| format!("  {line}\n")).collect();
    if lines.is_empty() { lines } else { format!("\n{BOLD}{title}{BOLD:#}\n{lines}") }
}

fn game_name(game: &ReportedGame) -> String {
    let opponent = escape(game.opponent.as_deref().unwrap_or(side_name(!game.color)));
    let date = game.date.as_ref().map(|date| format!(", {date}")).unwrap_or_default();
    format!("game {} against {opponent}{date}", game.game)
}

fn worst_game(game: &ReportedGame) -> String {
    format!(
        "{:>4} in {:<10} {:<7} as {}  {}",
        whole(game.accuracy, "%"),
        count(game.moves as u64, "move"),
        game.result,
        side_name(game.color),
        game_name(game)
    )
}

fn worst_move(mv: &ReportedMove) -> String {
    const MOVE_WIDTH: usize = 48;
    let ReportedMove { number, san, mark, before, after, best, .. } = *mv;
    let marked = Marked { number, mover: mv.game.color, san, mark, before, after, best };
    let marked = marked.text();
    let marked = console::pad_str(&marked, MOVE_WIDTH, console::Alignment::Left, None);
    format!("{marked} {}", game_name(&mv.game))
}
