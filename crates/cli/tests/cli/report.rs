//! `report`.

mod advice;
mod repertoire;

use serde_json::{Value, json};
use tabiya::pgn::Nag;

use crate::{
    BAD, Scratch,
    review::{EVALS, QUICK, SCHOLAR, games},
    tabiya, tabiya_with,
    tree::cut_off,
};

/// Ada draws with Black, in time trouble.
const TIMED: &str = "[White \"Cy\u{1b}[31m\"]\n[Black \"Ada\"]\n[Date \"2024.12.07\"]\n\n\
    1. e4 {[%eval 0.2] [%clk 0:01:00]} c5 {[%eval 0.3] [%clk 0:01:00]} \
    2. a3 {[%eval 0.1] [%clk 0:00:50]} f6 {[%eval 1.5] [%clk 0:00:09]} 1/2-1/2\n\n";

fn report(flags: &[&str], input: impl AsRef<[u8]>) -> crate::Run {
    tabiya_with(&[&["report", "-", "-q", "--player", "Ada"], flags].concat(), input)
}

fn json_of(flags: &[&str], input: impl AsRef<[u8]>) -> Value {
    let run = report(&[&["--json"], flags].concat(), input);
    assert_eq!(run.code, 0, "{run:?}");
    run.stdout.parse().unwrap()
}

/// One field of each row of a list.
fn column(rows: &Value, name: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[name].clone()).collect()
}

/// Ada leaves a queen that she could take in two ways.
fn missed_queen() -> String {
    let game = "[White \"Ada\"]\n[Black \"Bo\"]\n\
        [FEN \"r4rk1/pp3ppp/8/3q4/2P1P3/8/PP3PPP/R1Q2RK1 w - - 0 20\"]\n\n20. h3 Qxe4 *";
    tabiya_with(&[&QUICK[..], &["-"]].concat(), game).stdout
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
    let run =
        report(&["--json"], [EVALS, &others, &BAD.replace("Bo", "Ada"), SCHOLAR, TIMED].concat());
    assert_eq!(run.code, 1);
    let report: Value = run.stdout.parse().unwrap();
    for (pointer, expected) in [
        ("/games", json!(3)),
        ("/wins", json!(1)),
        ("/draws", json!(1)),
        ("/losses", json!(1)),
        ("/unscored", json!(1)),
        ("/by_color/white/accuracy", json!(25.1965)),
        ("/by_color/black/draws", json!(1)),
        ("/by_opening/2/name", json!("Sicilian Defense")),
        ("/per_100_moves/blunders", json!(25.0)),
        ("/lost_positions/percent", json!(0.0)),
        ("/advice", json!([])),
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
fn games_with_no_scores_have_their_results_openings_and_time_controls() {
    let game = |tags: &str, moves: &str| format!("[White \"Ada\"] {tags}\n\n{moves}\n\n");
    let shuffled =
        "[Variant \"Chess960\"] [FEN \"rk4r1/pppppppp/8/8/8/8/PPPPPPPP/RK4R1 w KQkq - 0 1\"]";
    let games = [
        game("[TimeControl \"600+0\"]", "1. e4 c5 1-0"),
        game("[TimeControl \"180+2\"]", "1. e4 c5 0-1"),
        game(shuffled, "1. e4 1/2-1/2"),
    ];
    let report = json_of(&[], games.concat());
    assert_eq!(json!([report["games"], report["wins"], report["unscored"]]), json!([3, 1, 3]));
    assert_eq!(json!([report["accuracy"], report["per_100_moves"]]), json!([null, null]));
    assert_eq!(column(&report["by_opening"], "name"), json!(["Sicilian Defense", "Chess960"]));
    assert_eq!(column(&report["by_time_control"], "name"), json!(["blitz", "rapid", null]));
    assert_eq!(column(&report["by_time_control"], "wins"), json!([0, 1, 0]));
}

#[test]
fn daily_games_have_no_time_left() {
    for control in ["1/86400", "1/259200"] {
        let report = json_of(&[], format!("[TimeControl \"{control}\"]\n{TIMED}"));
        assert_eq!(report["by_clock"], json!([]));
        assert_eq!(column(&report["by_time_control"], "name"), json!(["correspondence"]));
    }
}

#[test]
fn two_people_are_not_added_up() {
    let games = ["Smith, Ada", "Smith, Tom"].map(|name| EVALS.replace("Ada", name)).concat();
    let dir = Scratch::new();
    let run = tabiya_with(&["report", "-", "--player", "Smith", "--html", &dir.path("a")], games);
    assert!(run.code != 0 && run.stdout.is_empty() && dir.names().is_empty(), "{run:?}");
    assert!(run.stderr.contains("Smith, Ada") && run.stderr.contains("Smith, Tom"), "{run:?}");
}

#[test]
fn of_two_copies_the_scored_one_counts() {
    let bare = "[White \"Ada\"]\n[Black \"Bo\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n";
    let noted = bare.replace("e5", "e5 {A long note of my own, with more words than the scores have. I saw none of this coming.}");
    for copies in [[bare, EVALS], [EVALS, bare], [&noted, EVALS]] {
        let report = json_of(&["--unique"], copies.concat());
        assert_eq!(json!([report["games"], report["scored"]]), json!([1, 1]), "{copies:?}");
    }
}

#[test]
fn puzzles_are_chosen_and_written_in_the_form_of_their_name() {
    let (dir, reviewed) = (Scratch::new(), missed_queen().repeat(3));
    let written = |name: &str, flags: &[&str]| {
        let run = report(&[&["--puzzles", &dir.write(name, "")], flags].concat(), &reviewed);
        assert_eq!(run.code, 0, "{run:?}");
        dir.read(name)
    };
    let puzzles = games(&written("a.pgn", &[]));
    let moves =
        puzzles[0].root().children().map(|node| (node.san().to_string(), node.nags().next()));
    let mut moves: Vec<_> = moves.collect();
    moves.sort();
    let expected =
        [("cxd5".into(), None), ("exd5".into(), None), ("h3".into(), Some(Nag::BLUNDER))];
    assert_eq!((puzzles.len(), &moves[..]), (3, &expected[..]));

    let epd = written("a.epd", &[]);
    assert!(epd.starts_with("r4rk1/pp3ppp/8/3q4/2P1P3/8/PP3PPP/R1Q2RK1 w - - bm "), "{epd}");
    for (flags, lines) in [
        (&["--theme", "fork,hangingPiece", "--count", "2"][..], 2),
        (&["--theme", "fork"], 0),
        (&["--allowed", "mate"], 0),
        (&["--phase", "opening"], 0),
        (&["--phase", "middlegame,Endgame"], 3),
    ] {
        assert_eq!(written("a.epd", flags).lines().count(), lines, "{flags:?}");
    }

    // Scores alone name no better move.
    let run = report(&["--puzzles", &dir.path("a.epd")], EVALS);
    assert!(run.stderr.contains("for lack of a better move"), "{run:?}");
    assert_eq!(dir.read("a.epd"), epd);
}

#[test]
fn no_file_is_replaced_with_nothing_or_with_a_part() {
    let dir = Scratch::new();
    let [page, puzzles, output] = ["a", "b", "c"].map(|name| dir.write(name, "old"));
    let forfeit = "[White \"Ada\"]\n\n0-1\n";
    for (input, says) in [
        (dir.write("1.pgn", EVALS.replace("Ada", "Adam")), "\"Adam\""),
        (dir.write("2.pgn", SCHOLAR), "tabiya review"),
        (dir.write("3.pgn", forfeit), "tabiya review"),
        (cut_off(&dir, EVALS), "is left as it was"),
    ] {
        let outputs = ["--html", &page, "--puzzles", &puzzles, "-o", &output];
        let run = tabiya(&[&["report", &input, "--player", "Ada"][..], &outputs].concat());
        assert!(run.code == 1 && run.stderr.contains(says), "{run:?}");
        assert_eq!(["a", "b", "c"].map(|name| dir.read(name)), ["old"; 3]);
    }
}

#[test]
fn a_page_with_no_scores_replaces_only_its_like() {
    let dir = Scratch::new();
    let page = dir.path("report.html");
    let codes =
        [SCHOLAR, SCHOLAR, EVALS, SCHOLAR].map(|games| report(&["--html", &page], games).code);
    assert_eq!(codes, [0, 0, 0, 1]);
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
        &["--puzzles", &dir.path("puzzles.json")],
        &["--puzzles", &other, "--theme", "spoon"],
        &["--theme", "fork"],
    ] {
        assert_eq!(
            tabiya(&[&["report", &input, "--player", "Ada"], flags].concat()).code,
            2,
            "{flags:?}"
        );
    }
    assert_eq!((dir.read("in.pgn"), dir.names().len()), (EVALS.into(), 1));
}
