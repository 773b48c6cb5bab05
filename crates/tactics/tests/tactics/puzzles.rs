//! Agreement with the labels of the Lichess puzzle database.
//!
//! The rules were tuned on the even rows. The odd rows are only ever scored.

use std::{env, fs, path::Path};

use tabiya_tactics::{
    Line, Theme,
    shakmaty::{Chess, Move, Position, uci::UciMove},
    themes,
};

use crate::position;

struct Puzzle {
    row: String,
    start: Chess,
    line: Vec<Move>,
    labels: Vec<Theme>,
}

fn puzzle(row: &str) -> Puzzle {
    let cells: Vec<&str> = row.split(',').collect();
    let start = position(cells[1]);
    let mut now = start.clone();
    let play = |uci: &str| {
        let mv = uci.parse::<UciMove>().unwrap().to_move(&now).unwrap();
        now.play_unchecked(mv);
        mv
    };
    let line = cells[2].split(' ').map(play).collect();
    let labels = cells[4].split(' ').filter_map(|label| label.parse().ok()).collect();
    Puzzle { row: row.into(), start, line, labels }
}

/// Every second puzzle, from the first or the second.
fn half(first: usize) -> Vec<Puzzle> {
    let shared = env::var_os("TABIYA_SHARED").expect("TABIYA_SHARED must be set");
    let csv = fs::read_to_string(Path::new(&shared).join("tactics/puzzles.csv")).unwrap();
    csv.lines().skip(1 + first).step_by(2).map(puzzle).collect()
}

/// Prints a theme's scores, and gives its F1 and the puzzles on which we and Lichess differ.
fn score(puzzles: &[Puzzle], theme: Theme) -> (f64, Vec<&Puzzle>) {
    let is_found = |p: &&Puzzle| themes(&p.start, &p.line).iter().any(|t| t.theme == theme);
    let is_labelled = |p: &&Puzzle| p.labels.contains(&theme);
    let found = puzzles.iter().filter(is_found).count();
    let labelled = puzzles.iter().filter(is_labelled).count();
    let both = puzzles.iter().filter(is_labelled).filter(is_found).count();
    let f1 =
        if found + labelled == 0 { 1.0 } else { (2 * both) as f64 / (found + labelled) as f64 };
    println!("{theme:18} labelled {labelled:4}  found {found:4}  both {both:4}  F1 {f1:.3}");
    (f1, puzzles.iter().filter(|p| is_found(p) != is_labelled(p)).collect())
}

fn assert_agreement(puzzles: &[Puzzle], shows_rows: bool) {
    let mut short = Vec::new();
    for theme in Theme::ALL {
        let (f1, differing) = score(puzzles, theme);
        for puzzle in differing.iter().filter(|_| shows_rows) {
            println!("    {}", puzzle.row);
        }
        let least = match theme {
            Theme::Deflection | Theme::Attraction | Theme::Sacrifice => 0.8,
            Theme::Intermezzo => 0.8,
            // Lichess gives this label to longer mates too, and each half has only one.
            Theme::MateIn5 => 0.0,
            _ => 0.9,
        };
        short.extend((f1 < least).then_some(theme));
    }
    assert_eq!(short, []);
}

#[test]
#[ignore = "needs TABIYA_SHARED"]
fn agrees_on_the_tuning_half() {
    assert_agreement(&half(0), true);
}

#[test]
#[ignore = "needs TABIYA_SHARED"]
fn agrees_on_the_held_out_half() {
    assert_agreement(&half(1), false);
}

/// The review stores only the cut line, so that must prove the same again.
#[test]
#[ignore = "needs TABIYA_SHARED"]
fn a_solution_proves_its_gain_also_when_cut() {
    let puzzles = half(0);
    let (mut gains, mut same) = (0, 0);
    for puzzle in &puzzles {
        let gain = Line::after_mistake(&puzzle.start, &puzzle.line).gain();
        let is_mate = puzzle.labels.iter().any(|theme| theme.is_mate());
        assert_eq!(gain.as_ref().is_some_and(|g| g.mate.is_some()), is_mate, "{}", puzzle.row);
        if let Some(gain) = gain {
            let again = Line::after_mistake(&puzzle.start, &puzzle.line[..gain.len]).gain();
            gains += 1;
            same += usize::from(again == Some(gain));
        }
    }
    println!("{gains} of {} prove a gain, and {same} the same when cut", puzzles.len());
    assert!(gains * 100 >= puzzles.len() * 75 && same * 100 >= gains * 99);
}
