use std::process::Command;

use crate::tabiya;

const ENGINE: &str = env!("CARGO_BIN_EXE_tabiya-engine");

// The long timeouts cost nothing when all is well, and allow for a busy machine.
#[test]
fn the_engine_program_passes_every_check() {
    let run = tabiya(&["probe", ENGINE, "--timeout", "90s"]);
    assert_eq!((run.code, run.stderr.as_str()), (0, ""), "{}", run.stdout);
    // The engine's name changes with its version and its network.
    let (checks, last_line) = run.stdout.split_once(env!("CARGO_PKG_VERSION")).unwrap();
    insta::assert_snapshot!(format!("{checks}VERSION:{}", last_line.split_once(':').unwrap().1));
}

#[test]
fn so_does_the_built_in_engine() {
    let run = tabiya(&["probe", "builtin", "--timeout", "90s", "--json"]);
    let report: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
    let checks = report["checks"].as_array().unwrap();
    assert!(checks.len() >= 40 && checks.iter().all(|c| c["verdict"] == "pass"), "{report}");
}

#[test]
fn a_program_that_is_no_engine_fails_with_its_output() {
    let args = ["probe", ENGINE, "--engine-arg=--version", "--timeout", "90s"];
    let run = tabiya(&args);
    assert_eq!(run.code, 1);
    assert!(run.stdout.contains("\n  > uci\n  < tabiya-engine "), "{}", run.stdout);

    let run = tabiya(&[&args[..], &["--json"]].concat());
    let start = r#"{"engine":null,"checks":[{"id":"uciok","description":"answers uci with uciok","level":"protocol","verdict":"fail","reason":"the engine "#;
    let second = r#""]},{"id":"id","description":"gives its name and author","level":"protocol","verdict":"skip","reason":"uciok failed","exchange":[]},"#;
    assert!(
        run.code == 1 && run.stdout.starts_with(start) && run.stdout.contains(second),
        "{run:?}"
    );
}

#[test]
fn a_missing_engine_is_an_error() {
    let run = tabiya(&["probe", "./no-such-engine"]);
    assert_eq!((run.code, run.stdout.as_str()), (1, ""));
    assert!(run.stderr.contains("no-such-engine"));
}

#[test]
fn bench_is_also_an_argument() {
    let output = Command::new(ENGINE).args(["bench", "4"]).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(matches!(text.split_whitespace().collect::<Vec<_>>()[..], [_, "nodes", _, "nps"]));
    assert_eq!(Command::new(ENGINE).args(["bench", "0"]).output().unwrap().status.code(), Some(2));
}
