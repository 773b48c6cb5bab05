//! The figures of a match or a tournament, for people.

use console::{Alignment, measure_text_width, pad_str};
use tabiya::tournament::{Hypothesis, Rating, Results, Sprt, Standing, Standings};

use crate::terminal::{count, escape};

const UNRATED_NAMED: usize = 10;

/// With no final line end.
pub(super) fn figures(standings: &Standings, sprt: Option<&Sprt>) -> String {
    let Some(player) = standings.player() else { return String::new() };
    let ratings = standings.ratings();
    let mut lines = match standings.players() {
        [first, second] => of_match(player, if player == first { second } else { first }),
        _ => ranking(&ratings),
    };
    if let Some(sprt) = sprt {
        lines.push(match standings.is_player_known() {
            true => of_test(sprt, &player.results),
            false => "LLR       no verdict without --player".into(),
        });
    }
    lines.extend(
        remarks(standings, &ratings).iter().map(|remark| format!("Note      {}", escape(remark))),
    );
    lines.join("\n")
}

/// What the figures leave out, or cannot say.
pub(super) fn remarks(standings: &Standings, ratings: &[Rating<'_>]) -> Vec<String> {
    let mut remarks = Vec::new();
    if standings.repeats() > 0 {
        let repeats = count(standings.repeats(), "repeat");
        remarks.push(format!("left out {repeats} of earlier games, the same move for move"));
    }
    if ratings.len() <= 2 {
        return remarks;
    }
    let mut unrated =
        Vec::from_iter(ratings.iter().filter(|it| it.elo.is_none()).map(|it| it.player));
    unrated.retain(|player| player.results.games() > 0);
    remarks.extend(unrated.iter().take(UNRATED_NAMED).map(|player| {
        let why = match player.results {
            Results { draws: 0, losses: 0, .. } => "won every game",
            Results { draws: 0, wins: 0, .. } => "lost every game",
            _ => "won every game against some, and lost every game against the rest",
        };
        format!("{} {why}, and so has no rating", player.name)
    }));
    if unrated.len() > UNRATED_NAMED {
        remarks.push(format!("{} players in all have no rating", unrated.len()));
    }
    if has_several_scales(ratings) {
        let why = "they never met, or one won every game against the other";
        remarks.push(format!("the ratings of different groups do not compare: {why}"));
    }
    remarks
}

fn has_several_scales(ratings: &[Rating<'_>]) -> bool {
    let mut groups = ratings.iter().filter(|it| it.elo.is_some()).map(|it| it.group);
    groups.next().is_some_and(|first| groups.any(|group| group != first))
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

const HEADINGS: [&str; 9] =
    ["#", "Name", "Elo", "Games", "Points", "Score", "W-D-L", "Forfeits", "Group"];
const NAME_COLUMN: usize = 1;

fn ranking(ratings: &[Rating<'_>]) -> Vec<String> {
    let mut rows = vec![HEADINGS.map(String::from)];
    rows.extend((1..).zip(ratings).map(|(rank, rating)| row(rank, rating)));
    let columns = HEADINGS.len() - usize::from(!has_several_scales(ratings));
    let width = |column: usize| rows.iter().map(|row| measure_text_width(&row[column])).max();
    let widths: Vec<usize> = (0..columns).filter_map(width).collect();
    let line = |row: &[String; HEADINGS.len()]| {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| {
            let side = if column == NAME_COLUMN { Alignment::Left } else { Alignment::Right };
            pad_str(cell, width, side, None)
        });
        Vec::from_iter(cells).join("  ")
    };
    rows.iter().map(line).collect()
}

fn row(rank: usize, rating: &Rating<'_>) -> [String; HEADINGS.len()] {
    let Standing { name, results, forfeits, .. } = rating.player;
    [
        rank.to_string(),
        escape(name),
        match (rating.elo, rating.elo_error) {
            (Some(elo), Some(error)) => with_error(elo, error),
            (Some(elo), None) => format!("{elo:+.1}"),
            (None, _) => "-".into(),
        },
        results.games().to_string(),
        format!("{:.1}", results.points()),
        format!("{:.1}%", percent(results)),
        format!("{}-{}-{}", results.wins, results.draws, results.losses),
        forfeits.to_string(),
        rating.group.to_string(),
    ]
}
