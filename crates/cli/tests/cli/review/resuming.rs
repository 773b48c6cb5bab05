//! Interrupted runs, and the file that they resume from.

use std::{fs, os::unix::fs::PermissionsExt, process::Command, thread, time::Duration};

use serde_json::{Value, json};

use super::{QUICK, many};
use crate::{Run, Scratch, command, tabiya, tabiya_with};

/// Reviews `many` into `out.pgn`, through an engine that runs the file `trap`, if there is one,
/// when it is asked to search in the third game of its life.
fn args(dir: &Scratch) -> Vec<String> {
    let (trap, engine) = (dir.path("trap"), env!("CARGO_BIN_EXE_tabiya-engine"));
    let script = format!(
        "n=0; while read -r line; do case $line in ucinewgame) n=$((n+1));; \
         go*) [ $n = 3 ] && [ -f '{trap}' ] && . '{trap}';; esac; echo \"$line\"; done | '{engine}'"
    );
    let (input, output) = (dir.path("in.pgn"), dir.path("out.pgn"));
    let args = [
        "review",
        &input,
        "-o",
        &output,
        "--jobs",
        "1",
        "--engine",
        "sh",
        "--engine-arg=-c",
        "--engine-arg",
        &script,
    ];
    [&args[..], &["--nodes", "2000"]].concat().into_iter().map(Into::into).collect()
}

fn strs(args: &[String]) -> Vec<&str> {
    args.iter().map(String::as_str).collect()
}

fn review(dir: &Scratch) -> Run {
    tabiya(&strs(&args(dir)))
}

/// A folder with the input and an old output, and what an unbroken run writes.
fn prepare() -> (Scratch, String) {
    let dir = Scratch::new();
    dir.write("in.pgn", many());
    assert_eq!(review(&dir).code, 0);
    let unbroken = dir.read("out.pgn");
    dir.write("out.pgn", "old");
    (dir, unbroken)
}

fn kill_in_third_game(dir: &Scratch) {
    dir.write("trap", format!("rm '{}'; cat >/dev/null", dir.path("trap")));
    let mut child = command(&strs(&args(dir))).spawn().unwrap();
    while fs::exists(dir.path("trap")).unwrap() {
        assert!(child.try_wait().unwrap().is_none());
        thread::sleep(Duration::from_millis(5));
    }
    assert!(review(dir).stderr.contains("another run is writing it"));
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(dir.read("out.pgn"), "old");
}

#[test]
fn a_killed_run_carries_on() {
    let (dir, unbroken) = prepare();
    kill_in_third_game(&dir);
    dir.write("out.pgn.tabiya-resume", dir.read("out.pgn.tabiya-resume") + "{\"game\":\"torn");
    let run = review(&dir);
    assert!(run.code == 0 && run.stderr.contains("resuming: 2 games"), "{run:?}");
    assert_eq!((dir.read("out.pgn"), dir.names().len()), (unbroken, 2));
}

#[test]
fn changed_input_or_settings_are_noticed() {
    let (dir, _) = prepare();
    kill_in_third_game(&dir);
    let journal = dir.read("out.pgn.tabiya-resume");
    dir.write("in.pgn", many().replacen("Qh4", "Qg5", 1));
    assert!(review(&dir).stderr.contains("the input has changed"));
    assert!(dir.read("out.pgn").contains("Qg5"));

    dir.write("out.pgn.tabiya-resume", journal.replacen(":2000", ":3000", 1));
    assert!(review(&dir).stderr.contains("settings have changed"));
    dir.write("out.pgn.tabiya-resume", journal.replacen("\"version\":1", "\"version\":2", 1));
    assert!(review(&dir).stderr.contains("a newer release") && dir.names().len() == 3);
}

#[test]
fn a_full_disk_loses_nothing() {
    let (dir, unbroken) = prepare();
    let mut full = Command::new("sh");
    full.args(["-c", "trap '' XFSZ; ulimit -f 4; exec \"$@\"", "sh", env!("CARGO_BIN_EXE_tabiya")]);
    assert_eq!(full.args(args(&dir)).output().unwrap().status.code(), Some(1));
    assert_eq!(dir.read("out.pgn"), "old");
    assert!(review(&dir).stderr.contains("resuming"));
    assert_eq!(dir.read("out.pgn"), unbroken);
}

#[test]
fn an_engine_that_dies_is_started_again() {
    let (dir, unbroken) = prepare();
    dir.write("trap", format!("rm '{}'; exit", dir.path("trap")));
    let run = review(&dir);
    assert!(run.code == 0 && run.stderr.contains("game 3: starting the engine again"), "{run:?}");
    assert_eq!(dir.read("out.pgn"), unbroken);

    // One that dies at every search reviews nothing. An old output stays, and a new one has the games.
    let args: Vec<_> = args(&dir).iter().map(|arg| arg.replace("= 3", "= 1")).collect();
    dir.write("trap", "exit");
    assert_eq!((tabiya(&strs(&args)).code, dir.read("out.pgn")), (1, unbroken));
    fs::remove_file(dir.path("out.pgn")).unwrap();
    assert_eq!((tabiya(&strs(&args)).code, dir.read("out.pgn")), (1, many()));
}

const JOURNAL: &str = "out.pgn.tabiya-resume";

/// The usual command with another limit, and more flags.
fn review_with(dir: &Scratch, nodes: &str, flags: &[&str]) -> Run {
    let mut args = args(dir);
    args.pop();
    tabiya(&[&strs(&args), &[nodes][..], flags].concat())
}

#[test]
fn a_mistyped_command_or_a_trial_keeps_the_work() {
    let (dir, unbroken) = prepare();
    kill_in_third_game(&dir);
    let journal = dir.read(JOURNAL);
    let missing = dir.path("missing/page.html");
    for (nodes, flags, code) in [
        ("3000", &["--html", &missing][..], 1),
        ("3000", &["--option", "Missing=1"], 2),
        ("3000", &["--limit", "1"], 0),
        ("2000", &["--limit", "1"], 0),
        ("2000", &["--player", "Nobody"], 0),
    ] {
        let run = review_with(&dir, nodes, flags);
        assert_eq!((run.code, dir.read(JOURNAL)), (code, journal.clone()), "{flags:?}: {run:?}");
    }
    assert!(review(&dir).stderr.contains("resuming: 2 games"));
    assert_eq!((dir.read("out.pgn"), dir.names().len()), (unbroken, 2));
}

#[test]
fn start_over_drops_it() {
    let (dir, _) = prepare();
    kill_in_third_game(&dir);
    let run = review_with(&dir, "3000", &["--start-over", "--limit", "1"]);
    assert!(run.code == 0 && !run.stderr.contains("interrupted"), "{run:?}");
    assert_eq!(dir.names(), ["in.pgn", "out.pgn"]);
}

#[test]
fn a_changed_or_cut_line_is_reviewed_again() {
    let (dir, unbroken) = prepare();
    kill_in_third_game(&dir);
    let journal = dir.read(JOURNAL);
    let lines: Vec<Value> = journal.lines().map(|line| line.parse().unwrap()).collect();
    let changes: [fn(&mut Value); 3] = [
        |review| _ = review["moves"].as_array_mut().unwrap().pop(),
        |review| review["moves"][1]["score"] = json!({"cp": 777}),
        |review| review["moves"][0]["san"] = json!("a3"),
    ];
    for change in changes {
        // A line need not have a check.
        for is_checked in [true, false] {
            let mut line = lines[1].clone();
            change(&mut line["review"]);
            if !is_checked {
                line.as_object_mut().unwrap().remove("check");
            }
            dir.write(JOURNAL, format!("{}\n{line}\n", lines[0]));
            assert_eq!((review(&dir).code, dir.read("out.pgn")), (0, unbroken.clone()), "{line}");
        }
    }
}

#[test]
fn the_resume_file_is_as_private_as_the_output() {
    let (dir, _) = prepare();
    fs::set_permissions(dir.path("out.pgn"), fs::Permissions::from_mode(0o600)).unwrap();
    kill_in_third_game(&dir);
    assert_eq!(fs::metadata(dir.path(JOURNAL)).unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn an_endless_line_is_refused() {
    let (dir, _) = prepare();
    fs::File::create(dir.path(JOURNAL)).unwrap().set_len(1 << 32).unwrap();
    let run = review(&dir);
    assert!(run.code == 1 && run.stderr.contains("over 16 MiB"), "{run:?}");
    assert_eq!(dir.read("out.pgn"), "old");
}

/// Version 1 of the journal, which every later release must still resume.
#[test]
fn the_stored_journal() {
    let dir = Scratch::new();
    let name = tabiya_with(&[&QUICK[..], &["-", "--json"]].concat(), "[A \"b\"] *").stdout;
    let name = &serde_json::from_str::<serde_json::Value>(&name).unwrap()["engine"];
    let journal = r#"{"version":1,"engine":NAME,"command":[],"options":[],"limit":{"nodes":2000}}
{"game":"1c7f21cf684ff78cdca794997bfec201","review":{"engine":"Kept","limit":{"nodes":2000},"limit_ignored":false,"start_score":{"cp":15},"moves":[{"number":1,"mover":"white","san":"e4","uci":"e2e4","score":{"cp":777},"judgement":null,"best_move":null,"best_line":[]}]}}
"#;
    dir.write("out.pgn.tabiya-resume", journal.replace("NAME", &name.to_string()));
    assert_eq!(
        tabiya_with(&[&QUICK[..], &["-", "-o", &dir.path("out.pgn")]].concat(), "1. e4 *\n").code,
        0
    );
    assert!(dir.read("out.pgn").contains("1. e4 { [%eval 7.77] }"));
}
