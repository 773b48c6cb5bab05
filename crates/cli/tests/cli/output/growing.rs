//! The weekly update: `review new.pgn -o all.pgn --skip-reviewed`.

use crate::{BAD, Run, Scratch, tabiya};

const TWO: &str = include_str!("../../../../../fixtures/review/growing/two.pgn");
const NOTED: &str = include_str!("../../../../../fixtures/review/growing/skip-out-with-note.pgn");

fn update(dir: &Scratch, new: &str, output: &str, flags: &[&str]) -> Run {
    let (new, output) = (dir.write("new.pgn", new), dir.path(output));
    let args =
        ["review", &new, "-o", &output, "--skip-reviewed", "--engine", "builtin", "--nodes", "500"];
    tabiya(&[&args, flags].concat())
}

fn game(white: &str, moves: &str) -> String {
    format!("[White \"{white}\"]\n[Date \"2025.02.01\"]\n\n{moves}\n\n")
}

#[test]
fn the_old_games_and_their_notes_stay() {
    let dir = Scratch::new();
    let second = &TWO[TWO.rfind("[Event").unwrap()..];
    for (new, flags) in [(TWO, &[][..]), (second, &[]), (TWO, &["--since", "2025.01.05"])] {
        dir.write("all.pgn", NOTED);
        assert_eq!(update(&dir, new, "all.pgn", flags).code, 0);
        assert_eq!(dir.read("all.pgn"), NOTED);
    }
    let run = update(&dir, &game("Cy", "1. d4 *"), "all.pgn", &[]);
    assert!(run.stderr.contains("keeps 2 games"), "{run:?}");
    let all = dir.read("all.pgn");
    assert!(all.starts_with(NOTED) && all.matches("[TabiyaReview").count() == 3, "{all}");
}

#[test]
fn a_game_in_both_gets_the_notes_and_the_moves_of_both() {
    let dir = Scratch::new();
    update(&dir, &game("Cy", "1. d4 *"), "all.pgn", &[]);
    dir.write("all.pgn", dir.read("all.pgn").replace("1. d4", "{mine} 1. d4"));
    for new in ["1. d4 {theirs} *", "1. d4 d5 2. c4 1-0", "1. d4 *"] {
        assert_eq!(update(&dir, &game("Cy", new), "all.pgn", &[]).code, 0);
    }
    let all = dir.read("all.pgn");
    let count = |text| all.matches(text).count();
    assert_eq!([count("[White"), count("mine"), count("theirs"), count("[%eval")], [1, 1, 1, 3]);
    assert!(all.trim_end().ends_with("1-0"), "{all}");
}

#[test]
fn equal_moves_by_others_are_another_game_and_nothing_comes_twice() {
    let dir = Scratch::new();
    let new = [game("Cy", "1. d4 1-0"), game("Di", "1. d4 1-0"), BAD.into()];
    for week in [&new[..1], &new[1..], &new] {
        update(&dir, &week.concat(), "all.pgn", &[]);
        update(&dir, &week.concat(), "all.jsonl", &[]);
    }
    assert_eq!(dir.read("all.pgn").matches("[White").count(), 3);
    assert_eq!(dir.read("all.jsonl").lines().count(), 2);
    assert_eq!(update(&dir, &new[0], "all.jsonl", &[]).code, 0);
    assert!(dir.read("all.jsonl").contains("Di"));
}

#[test]
fn an_output_that_cannot_be_read_whole_is_left() {
    let dir = Scratch::new();
    let path = dir.write("all.pgn.gz", b"\x1f\x8b\x08");
    assert_eq!(update(&dir, TWO, "all.pgn.gz", &[]).code, 1);
    assert_eq!(std::fs::read(path).unwrap().len(), 3);
}
