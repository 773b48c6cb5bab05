//! `report`.

use serde_json::{Value, json};
use tabiya::pgn::Nag;

use crate::{
    BAD, Scratch,
    review::{EVALS, QUICK, SCHOLAR, games},
    tabiya, tabiya_with,
};

/// Ada draws with Black, in time trouble.
const TIMED: &str = "[White \"Cy\u{1b}[31m\"]\n[Black \"Ada\"]\n[Date \"2024.12.07\"]\n\n\
    1. e4 {[%eval 0.2] [%clk 0:01:00]} c5 {[%eval 0.3] [%clk 0:01:00]} \
    2. a3 {[%eval 0.1] [%clk 0:00:50]} f6 {[%eval 1.5] [%clk 0:00:09]} 1/2-1/2\n\n";

fn report(flags: &[&str], input: impl AsRef<[u8]>) -> crate::Run {
    tabiya_with(&[&["report", "-", "-q", "--player", "Ada"], flags].concat(), input)
}

#[test]
fn on_the_terminal() {
    let run = report(&[], [EVALS, SCHOLAR, TIMED].concat());
    assert_eq!((run.code, &*run.stderr), (0, ""));
    insta::assert_snapshot!(run.stdout);
}

#[test]
fn as_json() {
    let others = EVALS.replace("Ada", "Di");
    let run = report(&["--json"], [EVALS, &others, BAD, SCHOLAR, TIMED].concat());
    assert_eq!(run.code, 1);
    let report: Value = run.stdout.parse().unwrap();
    for (pointer, expected) in [
        ("/games", json!(2)),
        ("/wins", json!(0)),
        ("/draws", json!(1)),
        ("/losses", json!(1)),
        ("/unscored", json!(1)),
        ("/by_color/white/accuracy", json!(25.1965)),
        ("/by_color/black/draws", json!(1)),
        ("/by_opening/1/name", json!("Sicilian Defense")),
        ("/by_phase/opening/moves", json!(4)),
        ("/by_clock/0/min_seconds", json!(60)),
        ("/by_clock/1/name", json!("under 10 s")),
        ("/by_clock/1/mistakes", json!(1)),
        ("/trend/0/name", json!("2024-12-07")),
        ("/worst_games/0/game", json!(1)),
        ("/worst_moves/0/san", json!("g4")),
        ("/worst_moves/1/game", json!(5)),
    ] {
        assert_eq!(report.pointer(pointer), Some(&expected), "{pointer}");
    }
}

#[test]
fn puzzles_are_the_players_mistakes_with_their_solutions() {
    let dir = Scratch::new();
    let path = dir.path("puzzles.pgn");
    let reviewed = tabiya_with(&[&QUICK[..], &["-"]].concat(), SCHOLAR).stdout;
    let run = tabiya_with(&["report", "-", "--player", "Bo", "--puzzles", &path], &reviewed);
    assert!(run.code == 0 && run.stderr.contains("wrote 1 puzzle"), "{run:?}");
    let text = dir.read("puzzles.pgn");
    let puzzle = games(&text).remove(0);
    let fen = "r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 3 3";
    assert_eq!(puzzle.tags().get("FEN"), Some(fen));
    let [solution, played] = puzzle.root().children().collect::<Vec<_>>()[..] else {
        panic!("{text}")
    };
    assert!(reviewed.replace('\n', " ").contains(&format!("{} was best", solution.san())));
    assert_eq!(
        (played.san().to_string(), played.nags().next()),
        ("Nf6".into(), Some(Nag::BLUNDER))
    );

    // Scores alone name no better move.
    let run = report(&["--puzzles", &path], EVALS);
    assert!(run.stderr.contains("for lack of a better move"), "{run:?}");
    assert_eq!(dir.read("puzzles.pgn"), text);
}

#[test]
fn with_nothing_to_report_no_file_is_touched() {
    let dir = Scratch::new();
    let [page, puzzles, output] = ["a", "b", "c"].map(|name| dir.write(name, "old"));
    for (input, says) in [(&*EVALS.replace("Ada", "Adam"), "\"Adam\""), (SCHOLAR, "tabiya review")]
    {
        let run = report(&["--html", &page, "--puzzles", &puzzles, "-o", &output], input);
        assert!(run.code == 1 && run.stderr.contains(says), "{run:?}");
        assert_eq!(["a", "b", "c"].map(|name| dir.read(name)), ["old"; 3]);
    }
}

#[test]
fn wrong_usage() {
    let dir = Scratch::new();
    let (input, other) = (dir.write("in.pgn", EVALS), dir.path("other"));
    assert_eq!(tabiya(&["report", &input]).code, 2);
    for flags in [
        &["-o", &input][..],
        &["--puzzles", &input],
        &["--html", &input],
        &["--html", &other, "--puzzles", &other],
        &["--invert"],
    ] {
        assert_eq!(
            tabiya(&[&["report", &input, "--player", "Ada"], flags].concat()).code,
            2,
            "{flags:?}"
        );
    }
    assert_eq!((dir.read("in.pgn"), dir.names().len()), (EVALS.into(), 1));
}
