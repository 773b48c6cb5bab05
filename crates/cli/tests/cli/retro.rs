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
