//! The figures of a match or a tournament, for people.

use console::{Alignment, measure_text_width, pad_str};
use tabiya::tournament::{Hypothesis, Results, Sprt, Standing, Standings};

use crate::terminal::{count, escape};

/// With no final line end.
pub(super) fn figures(standings: &Standings, sprt: Option<&Sprt>) -> String {
    let mut lines = match standings.players() {
        [first, second] => of_match(first, second),
        _ => ranking(standings),
    };
    if let Some((sprt, first)) = sprt.zip(standings.players().first()) {
        lines.push(of_test(sprt, &first.results));
    }
    lines.join("\n")
}

/// `+18.0 ± 8.2`. Nothing but wins gives `+inf`, and too few games an error of `inf`.
pub(super) fn with_error(lead: f64, error: f64) -> String {
    format!("{lead:+.1} ± {error:.1}")
}

fn percent(results: &Results) -> f64 {
    100.0 * results.points() / results.games().max(1) as f64
}

fn of_match(first: &Standing, second: &Standing) -> Vec<String> {
    let results = &first.results;
    let Results { wins, draws, losses, pairs, .. } = *results;
    let mut lines = vec![
        format!("{} against {}", escape(&first.name), escape(&second.name)),
        format!(
            "Games     {}: {wins} won, {draws} drawn, {losses} lost ({:.1}%)",
            results.games(),
            percent(results)
        ),
    ];
    if results.uses_pairs() {
        let mut line = format!("Pairs     {pairs:?} with 0, ½, 1, 1½ and 2 points");
        let unpaired = results.games() - results.paired_games();
        if unpaired > 0 {
            line += &format!("; the figures leave out {}", count(unpaired, "unpaired game"));
        }
        lines.push(line);
    } else if results.games() > 0 {
        lines.push("Pairs     too few, so the figures rest on single games".into());
    }
    if first.forfeits + second.forfeits > 0 {
        let [first, second] =
            [first, second].map(|it| format!("{} by {}", it.forfeits, escape(&it.name)));
        lines.push(format!("Forfeits  {first}, {second}"));
    }
    if let Some(elo) = results.elo() {
        lines.push(format!("Elo       {} (95%)", with_error(elo.elo, elo.elo_error)));
        lines.push(format!("nElo      {}", with_error(elo.nelo, elo.nelo_error)));
        lines.push(format!("LOS       {:.1}%", 100.0 * elo.los));
    }
    lines
}

fn of_test(sprt: &Sprt, results: &Results) -> String {
    let (elo0, elo1) = sprt.elo_bounds();
    let (lower, upper) = sprt.llr_bounds();
    let verdict = match sprt.accepted(results) {
        Some(Hypothesis::H1) => "passed, H1 accepted",
        Some(Hypothesis::H0) => "failed, H0 accepted",
        None => "not decided",
    };
    format!(
        "LLR       {:.2} ({lower:.2}, {upper:.2}) for {} Elo [{elo0}, {elo1}]: {verdict}",
        sprt.llr(results),
        sprt.model()
    )
}

const HEADINGS: [&str; 11] =
    ["#", "Name", "Elo", "nElo", "LOS", "Games", "Points", "Score", "W-D-L", "Pairs", "Forfeits"];
const NAME_COLUMN: usize = 1;

fn ranking(standings: &Standings) -> Vec<String> {
    let mut rows = vec![HEADINGS.map(String::from)];
    rows.extend((1..).zip(standings.ranking()).map(|(rank, player)| row(rank, player)));
    let widths: [usize; HEADINGS.len()] = std::array::from_fn(|column| {
        rows.iter().map(|row| measure_text_width(&row[column])).max().unwrap_or(0)
    });
    let line = |row: &[String; HEADINGS.len()]| {
        let cells = row.iter().zip(widths).enumerate().map(|(column, (cell, width))| {
            let side = if column == NAME_COLUMN { Alignment::Left } else { Alignment::Right };
            pad_str(cell, width, side, None)
        });
        Vec::from_iter(cells).join("  ")
    };
    rows.iter().map(line).collect()
}

fn row(rank: usize, player: &Standing) -> [String; HEADINGS.len()] {
    let results = &player.results;
    let elo = results.elo();
    [
        rank.to_string(),
        escape(&player.name),
        elo.map_or("-".into(), |it| with_error(it.elo, it.elo_error)),
        elo.map_or("-".into(), |it| format!("{:+.1}", it.nelo)),
        elo.map_or("-".into(), |it| format!("{:.1}%", 100.0 * it.los)),
        results.games().to_string(),
        format!("{:.1}", results.points()),
        format!("{:.1}%", percent(results)),
        format!("{}-{}-{}", results.wins, results.draws, results.losses),
        results.pairs.map(|pairs| pairs.to_string()).join(","),
        player.forfeits.to_string(),
    ]
}
