//! Advice from results alone, which needs no scores.

use super::{
    Advice, AdviceKind,
    chance::{can_compare, shortfall},
};
use crate::{OpeningFigures, Report, Results};

pub(super) fn of_openings(report: &Report) -> Vec<Advice> {
    let is_candidate =
        |row: &&OpeningFigures| row.variant.is_none() && can_compare(&row.figures.results());
    let candidates: Vec<_> = report.by_opening.iter().filter(is_candidate).collect();
    let advice = |row: &&OpeningFigures| {
        let (name, these) = (row.name?, row.figures.results());
        let side = row.color.fold_wb("White", "Black");
        // White scores more than Black, so the same colour is the fairer measure.
        let same_color = report.by_color[row.color].results().without(&these);
        let (others, which) = match can_compare(&same_color) {
            true => (same_color, format!("your other games with {side}")),
            false => (report.total.results().without(&these), "your other games".into()),
        };
        let points = shortfall(&these, &others, candidates.len())?;
        let text = format!(
            "With {side} in the {name} you scored {:.0}% in {} games, against {:.0}% in {which}.",
            these.score()?,
            these.finished(),
            others.score()?
        );
        let practice =
            "Go through these games to see where they turn, and prepare that line or another.";
        let advice = Advice::new(AdviceKind::Opening, text, practice, points, these.finished());
        Some(Advice { opening: Some(name), color: Some(row.color), ..advice })
    };
    candidates.iter().filter_map(advice).collect()
}

pub(super) fn of_repertoire(report: &Report) -> Option<Advice> {
    let these =
        report.deviations.iter().fold(Results::default(), |sum, row| sum.with(&row.results));
    let others = report.repertoire.as_ref()?.results.without(&these);
    let points = shortfall(&these, &others, 1)?;
    let text = format!(
        "You left your repertoire in {} games and scored {:.0}% in them, against {:.0}% in the others.",
        these.finished(),
        these.score()?,
        others.score()?
    );
    let practice = "Drill the positions in which you played another move than you had prepared.";
    Some(Advice::new(AdviceKind::Repertoire, text, practice, points, these.finished()))
}
