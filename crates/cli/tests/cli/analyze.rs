use serde_json::{Value, json};

use crate::{Run, tabiya, tabiya_with};

const BACK_RANK: &str = "r3k3/8/8/8/8/8/5PPP/6K1 b - - 0 30";

fn builtin(args: &[&str]) -> Run {
    tabiya(&[&["analyze", "--engine", "builtin", "--depth", "3"], args].concat())
}

fn report(run: Run) -> Value {
    assert_eq!((run.code, run.stderr.as_str(), run.stdout.lines().count()), (0, "", 1));
    serde_json::from_str(&run.stdout).unwrap()
}

#[test]
fn shows_the_board_and_lines_from_whites_side() {
    let run = builtin(&[BACK_RANK, "--lines", "2"]);
    let lines: Vec<_> = run.stdout.lines().collect();
    assert_eq!((run.code, lines.len(), lines[0]), (0, 16, "8 r . . . k . . ."), "{run:?}");
    assert_eq!((lines[11], lines[14]), ("Black to move", "    -M1  30... Ra1#"));
    assert!(!run.stdout.contains('\x1b'));
}

#[test]
fn the_position_comes_from_the_start_moves_or_stdin() {
    assert_eq!(report(builtin(&["--json"]))["lines"].as_array().unwrap().len(), 3);
    let fen = "rnbqkbnr/pp1ppppp/8/2p5/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2";
    assert_eq!(report(builtin(&["--json", "--moves", "e2e4", "c5", "g1f3"]))["fen"], fen);
    assert_eq!(report(builtin(&["--json", "--moves", "1. e4 1...c5! 2.Nf3"]))["fen"], fen);
    let args = ["analyze", "-", "--engine", "builtin", "--nodes", "2000", "--json"];
    let found = report(tabiya_with(&args, format!("{BACK_RANK}\r\n")));
    assert_eq!(found["best_move"], json!({"uci": "a8a1", "san": "Ra1#"}));
    assert_eq!(found["score"], json!({"mated": 1}));
}

#[test]
fn a_finished_game_needs_no_engine() {
    let args = ["analyze", "--engine", "./no-such-engine", "--moves", "f3 e5 g4 Qh4#"];
    let run = tabiya(&args);
    assert_eq!(run.code, 0);
    assert!(run.stdout.ends_with("Checkmate, Black wins: no legal moves\n"));
    let found = report(tabiya(&[&args[..], &["--json"]].concat()));
    assert_eq!((&found["game_over"], &found["lines"]), (&json!("checkmate"), &json!([])));
}

#[test]
fn bad_input_exits_1_and_wrong_usage_2() {
    for (run, code, words) in [
        (builtin(&["8/8/8/8/8/8/8/8 w - -"]), 1, "bad FEN"),
        (builtin(&["--moves", "e2e5"]), 1, "illegal move e2e5"),
        (builtin(&["--moves", "e4", "Nf3"]), 1, "cannot play \"Nf3\""),
        (tabiya(&["analyze", "--engine", "no-such-engine"]), 1, "no engine no-such-engine"),
        (tabiya(&["analyze", "--engine", "./no-such-engine"]), 1, "cannot start"),
        (builtin(&["--nodes", "5"]), 2, "cannot be used with"),
        (builtin(&["--lines", "0"]), 2, "--lines"),
        (builtin(&["--option", "Hash"]), 2, "NAME=VALUE"),
        (builtin(&["--option", "Hash=lots"]), 2, "a whole number"),
        (builtin(&["--option", "MoveOverhead=5"]), 2, "but it has \"Move Overhead\""),
        (builtin(&["--engine-arg=--uci"]), 2, "no --engine-arg"),
    ] {
        assert_eq!((run.code, run.stdout.as_str()), (code, ""), "{run:?}");
        assert!(run.stderr.contains(words), "{run:?}");
    }
}

/// A shell script as the engine, which runs `on_go` to search.
#[cfg(unix)]
fn scripted(on_go: &str, args: &[&str]) -> Run {
    let script = format!(
        r"--engine-arg=while read line; do case $line in
            uci) printf 'id name Red\033[31m\nuciok\n';; isready) echo readyok;; go*) {on_go};;
        esac; done"
    );
    tabiya(&[&["analyze", "--engine", "sh", "--engine-arg=-c", &script], args].concat())
}

#[cfg(unix)]
#[test]
fn the_stored_forms() {
    let on_go = "echo info depth 7 score cp 31 wdl 90 900 10 nodes 1234 time 56 pv c7c5 g1f3 d7d6
        echo 'info string c7c5 (P: 25.00%)'; echo bestmove c7c5";
    insta::assert_snapshot!("json", scripted(on_go, &["--moves", "e4", "--json"]).stdout);
    let run = scripted(on_go, &["--moves", "e4", "--nodes", "50000", "--lines", "2"]);
    insta::assert_snapshot!("text", run.stdout + &run.stderr);
}

#[cfg(unix)]
#[test]
fn a_dying_engine_is_reported_with_its_last_words_escaped() {
    let run = scripted(r"printf 'no \033[2Jnet\n' >&2; exit 3", &["--json"]);
    assert_eq!((run.code, run.stdout.as_str()), (1, ""));
    assert!(run.stderr.contains("it died (exit status: 3)"), "{run:?}");
    assert!(run.stderr.contains("2Jnet") && !run.stderr.contains('\x1b'));
}
