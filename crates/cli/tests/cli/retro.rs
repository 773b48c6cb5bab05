use crate::{tabiya, tabiya_with};

const DOUBLE_CHECK: &str = "8/8/3Pk3/8/8/1B6/8/K3R3 b - - 0 1";

fn stdout(args: &[&str]) -> String {
    let run = tabiya(&[&["retro"], args].concat());
    assert_eq!((run.code, run.stderr.as_str()), (0, ""));
    run.stdout
}

#[test]
fn lists_in_byte_order() {
    let fen = "8/4k3/2N5/8/8/4Q3/8/4K3 b - - 0 1";
    assert_eq!(stdout(&[fen]), "Bc6e5\nNc6e5\nPc6e5\nQc6e5\nRc6e5\nc6e5\n");
    assert_eq!(stdout(&fen.split(' ').collect::<Vec<_>>()), stdout(&[fen]));
    assert_eq!(stdout(&["4k3/8/8/8/8/8/8/R3K2R b KQ"]), "");
}

#[test]
fn explains_and_counts() {
    let castled = stdout(&["5k2/8/8/8/8/8/8/5RK1 b", "--explain"]);
    assert!(castled.contains("\ng1e1\tO-O+\t5k2/8/8/8/8/8/8/4K2R w K - 0 1\n"), "{castled}");
    assert_eq!(stdout(&["4k3/8/8/8/3pP3/8/8/4K3 w", "--perft", "2"]), "2272\n");
    assert_eq!(tabiya(&["retro", DOUBLE_CHECK, "--perft", "1", "--explain"]).code, 2);
}

#[test]
fn json_forms() {
    let head = format!(r#"{{"version":1,"fen":"{DOUBLE_CHECK}","rules""#);
    let explained =
        r#"{"unmove":"Ed6e5","san":"exd6+","fen":"8/8/4k3/3pP3/8/1B6/8/K3R3 w - d6 0 1"}"#;
    for (flag, rest) in [
        ("--lenient", r#""lenient","unmoves":["Ed6e5"]"#),
        ("--perft=2", r#""exact","depth":2,"count":1"#),
        ("--explain", &format!(r#""exact","unmoves":["Ed6e5"],"explained":[{explained}]"#)),
    ] {
        assert_eq!(stdout(&[DOUBLE_CHECK, "--json", flag]), format!("{head}:{rest}}}\n"));
    }
}

#[test]
fn a_bad_fen_gets_its_reason() {
    let fen = "4k3/8/3N1N2/8/8/8/8/4K3 b";
    let run = tabiya(&["retro", fen]);
    assert_eq!((run.code, run.stdout.as_str()), (1, ""));
    assert_eq!(run.stderr, "error: illegal position: impossible check (--lenient allows this)\n");
    assert_eq!(stdout(&[fen, "--lenient"]), "");
}

#[test]
fn a_bad_line_of_stdin_costs_only_itself() {
    let input = format!("{DOUBLE_CHECK}\r\n\nnonsense\n4k3/8/8/8/3pP3/8/8/4K3 b - e3");
    let run = tabiya_with(&["retro", "-"], input);
    assert_eq!((run.code, run.stdout.as_str()), (1, "Ed6e5\n\ne4e2\n"));
    assert_eq!(run.stderr, "error: line 3: invalid board part in fen\n");
}

#[test]
fn past_keeps_the_unmoves_with_a_history() {
    let fen = "k1K5/8/8/8/8/8/7P/6B1 w";
    assert_eq!(stdout(&[fen]).lines().count(), 5);
    assert_eq!(stdout(&[fen, "--past", "20"]), "Na8a7\n");
    let explained = stdout(&[fen, "--past", "1", "--explain"]);
    assert!(
        explained.ends_with("\t2K5/k7/1N6/8/8/8/7P/6B1 w - - 0 1\t1. Na8+ Kxa8\n"),
        "{explained}"
    );
    let run = tabiya(&["retro", fen, "--past", "20", "--nodes", "3", "--json"]);
    assert!(
        run.stdout.ends_with("\"unmoves\":[],\"past\":20,\"undecided\":[\"Na8a7\"]}\n"),
        "{run:?}"
    );
    assert!(run.code == 1 && run.stderr.contains("gave up on Na8a7"), "{run:?}");
}

#[test]
fn proof_games_are_lines_of_pgn() {
    let orban = "rnbqkbnr/pp3ppp/2p1p3/8/4P3/8/PPPP1PPP/RNBQK1NR";
    let run = |args: &[&str]| tabiya(&[&["retro", orban], args].concat());
    let unique = run(&["--proof-game", "8"]);
    assert_eq!(unique.stdout, "1. e4 e6 2. Bb5 Ke7 3. Bxd7 c6 4. Be8 Kxe8 *\n");
    assert_eq!((unique.code, &*unique.stderr), (0, "note: exactly 1 game\n"));
    let some = run(&["--proof-game", "7", "--limit", "1", "--json"]);
    assert!(some.stdout.ends_with(" *\"],\"others\":\"more\"}\n"), "{some:?}");
    assert_eq!(run(&["--proof-game", "8", "--nodes", "50"]).code, 1);
    assert!(
        run(&["b", "--proof-game", "8"]).stderr.contains("white is to move, but the FEN has black")
    );
    assert_eq!(run(&["--proof-game", "8", "--past", "1"]).code, 2);
}
