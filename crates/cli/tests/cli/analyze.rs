use serde_json::{Value, json};

use crate::{Run, Scratch, tabiya, tabiya_with};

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

#[test]
fn moves_may_be_spelt_as_in_any_pgn() {
    let fen = |moves| report(builtin(&["--json", "--moves", moves]))["fen"].clone();
    let castled = fen("e4 e5 Nf3 Nf6 Bc4 Bc5 O-O");
    for moves in ["e2-e4 e7-e5 Ng1-f3 Ng8-f6 Bf1-c4 Bf8-c5 0-0", "e2e4 e5 Nf3 Nf6 Bc4 Bc5 e1h1"] {
        assert_eq!(fen(moves), castled);
    }
    assert_eq!(fen("e4 0000"), fen("e4 --"));
}

const SUITE: &str = "# A suite
r3k3/8/8/8/8/8/5PPP/6K1 b - - bm Ra1#; id \"mate\";

r3k3/8/8/8/8/8/5PPP/6K1 b - - am Ra1#;
6k1/8/8/8/8/8/4P3/4K3 w KQ - 0 1
no position
7k/5Q2/6K1/8/8/8/8/8 b - -
";

#[test]
fn every_line_gets_an_answer_in_order() {
    let args = ["analyze", "-", "--engine", "builtin", "--nodes", "5k", "--json", "-j", "3"];
    let answers = |input: Vec<u8>| {
        let run = tabiya_with(&args, input);
        assert_eq!(run.code, 1);
        assert!(run.stderr.contains("stdin:6: bad FEN"), "{run:?}");
        assert!(run.stderr.contains("Solved 1 of 2 (50.0%), missed 1"), "{run:?}");
        let facts = |line| {
            let it: Value = serde_json::from_str(line).unwrap();
            let lines = it["lines"].as_array().map(Vec::len);
            json!([
                it["line"],
                it["id"],
                it["solved"],
                it["found"]["depth"],
                lines,
                it["game_over"]
            ])
        };
        Value::from_iter(run.stdout.lines().map(facts))
    };
    let expected = json!([
        [2, "mate", true, 1, 1, null],
        [4, null, false, null, 1, null],
        [5, null, null, null, 3, null],
        [6, null, null, null, null, null],
        [7, null, null, null, 0, "stalemate"],
    ]);
    let windows = format!("\u{feff}{}", SUITE.replace('\n', "\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for input in [SUITE.into(), SUITE.replace('\n', "\r").into(), utf16, windows.into()] {
        assert_eq!(answers(input), expected);
    }
}

#[test]
fn a_file_of_positions_is_read_and_a_missing_or_endless_one_is_refused() {
    let scratch = Scratch::new();
    let run = builtin(&[&scratch.write("suite.epd", SUITE)]);
    let lines: Vec<_> = run.stdout.lines().collect();
    assert!(lines[0].starts_with("solved  mate             Ra1#     found in "), "{run:?}");
    assert_eq!(lines[1], "missed  line 4           Ra1#     avoid Ra1#");
    for (path, words) in [
        (scratch.path("none.epd"), "no such file"),
        (scratch.write("empty.epd", "\n"), "has no position"),
        (scratch.write("long.epd", "x".repeat(70_000)), "more than 64 KiB"),
    ] {
        let run = builtin(&[&path]);
        assert!(run.code == 1 && run.stderr.contains(words), "{run:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_solution_is_found_when_the_engine_takes_to_it_for_good() {
    let on_go = "echo info depth 1 time 1 score cp 1 pv e2e4
        echo info depth 2 time 2 score cp 1 pv d2d4
        echo info depth 3 time 30 nodes 9 score cp 2 lowerbound pv e2e4
        echo info depth 4 time 40 score cp 1 pv e2e4; echo bestmove e2e4";
    let test = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - bm e4;";
    let answer: Value = serde_json::from_str(&scripted(on_go, &[test, "--json"]).stdout).unwrap();
    assert_eq!(answer["found"], json!({"time_ms": 30, "depth": 3, "nodes": 9}));
}

#[cfg(unix)]
#[test]
fn lines_show_their_depths_when_these_differ() {
    let on_go = "echo info depth 8 multipv 2 score cp 1 pv d2d4
        echo info depth 9 multipv 1 score cp 5 pv e2e4; echo bestmove e2e4";
    let shown = scripted(on_go, &[]).stdout;
    assert!(shown.ends_with("  +0.05  depth 9   1. e4\n  +0.01  depth 8   1. d4\n"), "{shown}");
}

#[cfg(unix)]
#[test]
fn the_engine_runs_in_its_folder() {
    let scratch = Scratch::new();
    scratch.write("answer", "bestmove h2h3\n");
    let run = scripted("cat answer", &["--engine-dir", &scratch.path(""), "--json"]);
    assert_eq!(report(run)["best_move"]["san"], "h3");
}

/// The engine holds the pipe that is read here, so the reading ends only when it has gone.
#[cfg(unix)]
#[test]
fn an_engine_behind_a_wrapper_ends_with_the_program() {
    use std::{io::Read, process::Command};

    for signal in ["INT", "KILL"] {
        let scratch = Scratch::new();
        let fifo = scratch.path("alive");
        assert!(Command::new("mkfifo").arg(&fifo).status().unwrap().success());
        let wrapper = format!("--engine-arg=sleep 600 > '{fifo}'; exit");
        let args = ["analyze", "--engine", "sh", "--engine-arg=-c", &wrapper];
        let mut program = crate::command(&args).spawn().unwrap();
        let mut alive = std::fs::File::open(&fifo).unwrap();
        let kill = format!("kill -s {signal} {}", program.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert_eq!(alive.read(&mut [0]).unwrap(), 0);
        assert!(!program.wait().unwrap().success());
    }
}

#[test]
fn a_suite_counts_mates_and_points_and_says_what_it_leaves_out() {
    let rook = "6k1/5ppp/8/8/8/8/8/R3K3 w - -";
    let suite = [
        format!("{rook} dm 1; id \"K?ln\";"),
        format!("{rook} bm Ra7; c0 \"Ra7=10, Ra8#=6\";"),
        format!("{rook} id \"nothing\";"),
        "4k3/8/8/8/8/P7/PPPPPPPP/4K3 w - - bm a4;\0".into(),
    ];
    let latin1 =
        Vec::from_iter(suite.join("\n").bytes().map(|it| if it == b'?' { 0xf6 } else { it }));
    let args = ["analyze", "-", "--engine", "builtin", "--depth", "3", "--json"];
    let run = tabiya_with(&args, latin1);
    let facts = run.stdout.lines().map(|line| {
        let it: Value = serde_json::from_str(line).unwrap();
        json!([it["id"], it["solved"], it["points"]])
    });
    let expected = json!([
        ["Köln", true, null],
        [null, false, 6],
        ["nothing", null, null],
        [null, null, null]
    ]);
    assert_eq!(Value::from_iter(facts), expected);
    for words in
        ["stdin:3: it tests nothing", "1 of 2 (50.0%), missed 1, left out 2 lines; 6 of 10"]
    {
        assert!(run.stderr.contains(words), "{run:?}");
    }
}

#[test]
fn games_are_refused_once() {
    let run = builtin(&["fixtures/tournament/openings.pgn"]);
    assert_eq!((run.code, run.stderr.lines().count()), (1, 1), "{run:?}");
    assert!(run.stderr.contains("is PGN"));
}

#[test]
fn a_suite_or_a_book_may_be_compressed() {
    let scratch = Scratch::new();
    let packed = scratch.path("s.epd.gz");
    let game = format!("[FEN \"{BACK_RANK}\"]\n\n30... Kd8 *");
    assert_eq!(tabiya_with(&["export", "-", "--to", "epd", "-o", &packed], game).code, 0);
    assert_eq!(builtin(&[&packed, "--json"]).code, 0);
    let args = ["match", "builtin", "builtin", "--depth=1", "--max-moves=1", "--games=1", "-o-"];
    let run = tabiya(&[&args[..], &["--book", &packed]].concat());
    assert!(run.stdout.contains("5PPP/6K1"), "{run:?}");
}

#[test]
fn a_mate_is_looked_for() {
    let args = ["analyze", "7k/8/5K2/8/8/8/8/6R1 w - -", "--engine", "builtin", "--json"];
    assert_eq!(
        report(tabiya(&[&args[..], &["--mate", "2"]].concat()))["score"],
        json!({"mate": 2})
    );
    assert!(builtin(&["--mate", "1"]).stderr.contains("no mate in 1 was found"));
}

#[test]
fn a_stale_right_is_dropped_with_a_warning() {
    let run = builtin(&["4rkr1/4p1p1/8/8/8/8/8/5K1R w K -"]);
    assert!(run.stdout.contains("5K1R w - -") && run.stderr.contains("Chess960"), "{run:?}");
}
