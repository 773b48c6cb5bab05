//! A player's report as tables for a terminal.

use tabiya::{
    review::{DecidedGames, Figures, Report, ReportedGame, ReportedMove, ThemeCounts},
    shakmaty::Color,
};

use super::{
    list::{list, more, side_name},
    plan,
};
use crate::{
    review::summary::{Marked, fitted, whole},
    terminal::{BOLD, DIM, count, escape},
};

const NAME_WIDTH: usize = 30;
const MOST_OPENINGS: usize = 15;
const RESULTS: &str = " games    won  drawn   lost  score";
const MARKS: &str = "  accuracy   moves    ?!     ?    ??  ?? per 100";

pub(super) fn report(report: &Report) -> String {
    let table = |title, rows: &mut dyn Iterator<Item = (String, Figures)>| {
        table(title, rows, report.scored > 0)
    };
    let mut colors =
        Color::ALL.into_iter().map(|side| (side_name(side).into(), report.by_color[side]));
    let mut openings = report.by_opening.iter().take(MOST_OPENINGS).map(|row| {
        let name = row.name.unwrap_or("No named opening");
        (format!("{} {name}", row.color.fold_wb("W", "B")), row.figures)
    });
    let controls = report.by_time_control.iter();
    let mut controls = controls.map(|row| (row.name.unwrap_or("not known").into(), row.figures));
    let mut phases = report.by_phase.iter().map(|(phase, figures)| (phase.to_string(), *figures));
    let mut clocks = report.by_clock.iter().map(|row| (row.name.into(), row.figures));
    let mut periods = report.trend.iter().map(|row| (row.name.clone(), row.figures));
    [
        heading(report),
        plan::advice(report),
        plan::repertoire(report),
        table("By colour", &mut colors),
        table("By opening, as White or Black", &mut openings),
        more(report.by_opening.len(), MOST_OPENINGS),
        table("By time control", &mut controls),
        table("By phase", &mut phases),
        table("By time left", &mut clocks),
        table("Over time", &mut periods),
        themes(&report.by_theme),
        list("Marks and chances", marks_and_chances(report)),
        list("Worst games", report.worst_games.iter().map(worst_game)),
        list("Worst moves", report.worst_moves.iter().map(worst_move)),
    ]
    .concat()
}

fn heading(report: &Report) -> String {
    let Figures { games, wins, draws, losses, accuracy, .. } = report.total;
    let (players, games) = (escape(report.players.join(" / ")), count(games, "game"));
    let accuracy = accuracy.map(|_| format!(", accuracy {}", whole(accuracy, "%")));
    let accuracy = accuracy.unwrap_or_default();
    format!("{BOLD}{players}: {games}, +{wins} ={draws} -{losses}{accuracy}{BOLD:#}\n")
}

fn table(title: &str, rows: impl Iterator<Item = (String, Figures)>, has_scores: bool) -> String {
    let line = |(name, figures): (String, Figures)| {
        let marks = if has_scores { marks(&figures) } else { String::new() };
        format!("  {}{}{marks}\n", fitted(&name, NAME_WIDTH), results(&figures))
    };
    let rows: String = rows.filter(|(_, figures)| figures.games > 0).map(line).collect();
    titled(title, &format!("{RESULTS}{}", if has_scores { MARKS } else { "" }), rows)
}

fn titled(title: &str, headings: &str, rows: String) -> String {
    if rows.is_empty() {
        return rows;
    }
    format!("\n{BOLD}{title:NAME_WIDTH$}{BOLD:#}  {DIM}{headings}{DIM:#}\n{rows}")
}

fn results(figures: &Figures) -> String {
    let (Figures { games, wins, draws, losses, .. }, score) =
        (figures, whole(figures.score(), "%"));
    format!("{games:>6} {wins:>6} {draws:>6} {losses:>6} {score:>6}")
}

fn marks(figures: &Figures) -> String {
    let Figures { moves, inaccuracies, mistakes, blunders, .. } = figures;
    let accuracy = whole(figures.accuracy, "%");
    let rate =
        figures.per_100_moves.map_or(whole(None, ""), |rates| format!("{:.1}", rates.blunders));
    format!(" {accuracy:>9} {moves:>7} {inaccuracies:>5} {mistakes:>5} {blunders:>5} {rate:>11}")
}

fn themes(rows: &[ThemeCounts]) -> String {
    let line = |ThemeCounts { words, allowed, missed, .. }: &ThemeCounts| {
        format!("  {words:NAME_WIDTH$}{allowed:>7} {missed:>7}\n")
    };
    titled("Tactics", "allowed  missed", rows.iter().map(line).collect())
}

fn marks_and_chances(report: &Report) -> impl Iterator<Item = String> {
    let rates = report.total.per_100_moves.map(|rates| {
        format!(
            "Per 100 moves: {:.1} inaccuracies (?!), {:.1} mistakes (?), {:.1} blunders (??)",
            rates.inaccuracies, rates.mistakes, rates.blunders
        )
    });
    let line = |what: &str, games: DecidedGames, done: u64| {
        let percent = games.percent?;
        Some(format!("{what}: {done} of {} ({percent:.0}%)", games.results.games))
    };
    let (won, lost) = (report.won_positions, report.lost_positions);
    let converted = line("Won positions converted", won, won.results.wins);
    let saved = line("Lost positions saved", lost, lost.results.wins + lost.results.draws);
    [rates, converted, saved].into_iter().flatten()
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
