//! `review`, with the built-in engine.

use tabiya::pgn::{Game, Nag, Reader};

use crate::{BAD, Scratch, tabiya, tabiya_with};

const QUICK: [&str; 5] = ["review", "--engine", "builtin", "--nodes", "2000"];
const SCHOLAR: &str = "[White \"Ada\"]\n[Black \"Bo\"]\n\n1. e4 {[%clk 0:01:00]} e5 (1... c5) 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0\n\n";
const EVALS: &str = "[White \"Ada\"]\n[Black \"Bo\"]\n\n{Hi} 1. f3 {[%eval -0.6] Odd.} e5 {[%eval -0.5]} 2. g4 {[%eval #-1]} Qh4# 0-1\n\n";

fn games(text: &str) -> Vec<Game> {
    Reader::new(text.as_bytes()).strict().games().map(Result::unwrap).collect()
}

/// Games that differ, so that their order shows.
fn many() -> String {
    ["e4", "d4", "c4", "f4", "b3", "g3"]
        .map(|first| format!("[Round \"{first}\"]\n\n1. {first} e5 2. a3 Qh4 *\n\n"))
        .concat()
}

#[test]
fn every_move_is_scored_and_all_else_survives() {
    let others = "1. d4 -- 2. c4 *\n\n[Variant \"Chess960\"]\n[FEN \"rk4r1/pppppppp/8/8/8/8/PPPPPPPP/RK4R1 b KQkq - 0 1\"]\n\n1... O-O *\n\n[A \"b\"] *";
    let run = tabiya_with(&[&QUICK[..], &["-"]].concat(), SCHOLAR.to_owned() + others);
    assert_eq!(run.code, 0, "{run:?}");
    let games = games(&run.stdout);
    let unscored: Vec<_> = games
        .iter()
        .map(|game| game.main_line().filter(|node| node.eval().is_none()).count())
        .collect();
    assert_eq!(unscored, [1, 0, 0, 0]);
    let line: Vec<_> = games[0].main_line().collect();
    assert!(line[0].clock().is_some() && run.stdout.contains("(1... c5)"));
    assert_eq!((line[5].nags().next(), line[4].children().count()), (Some(Nag::BLUNDER), 2));
    assert!(
        run.stderr.contains("3... Nf6??") && run.stderr.contains("Totals of 4 games"),
        "{run:?}"
    );
    assert_eq!(tabiya_with(&[&QUICK[..], &["-"]].concat(), &run.stdout).stdout, run.stdout);
}

#[test]
fn jobs_change_nothing() {
    let [one, four] =
        ["1", "4"].map(|jobs| tabiya_with(&[&QUICK[..], &["-", "--jobs", jobs]].concat(), many()));
    assert_eq!(games(&one.stdout).len(), 6);
    assert_eq!((one.stdout, one.stderr), (four.stdout, four.stderr));
}

#[test]
fn what_cannot_be_reviewed_is_copied_through_even_in_place() {
    let dir = Scratch::new();
    let atomic = "[Variant \"Atomic\"]\n\n1.e4 *\n\n";
    let path = dir.write("games.pgn", [BAD, atomic, SCHOLAR].concat());
    assert_eq!(tabiya(&[&QUICK[..], &[&path, "-o", &path, "--player", "Ada"]].concat()).code, 2);
    assert_eq!(tabiya(&[&QUICK[..], &[&path, "-o", &path, "--json"]].concat()).code, 2);
    assert_eq!(tabiya(&[&QUICK[..], &[&path, "--html", &path]].concat()).code, 2);
    let run = tabiya(&[&QUICK[..], &[&path, "-o", &path]].concat());
    assert!(run.code == 1 && run.stderr.contains("game 2: not reviewed"), "{run:?}");
    let text = dir.read("games.pgn");
    assert!(text.starts_with(&[BAD, atomic].concat()) && text.contains("[%eval"));
    assert_eq!(dir.names(), ["games.pgn"]);
}

/// The JSON is a stored format.
#[test]
fn from_evals_as_json_and_on_the_terminal() {
    let run = tabiya_with(
        &["review", "-", "--from-evals", "--json", "--player", "ada"],
        [EVALS, SCHOLAR, EVALS].concat(),
    );
    assert_eq!((run.code, run.stdout.lines().count()), (1, 2));
    insta::assert_snapshot!(format!("{}\n\n{}", run.stdout.lines().next().unwrap(), run.stderr));
}

#[test]
fn the_page_keeps_markup_as_text() {
    let dir = Scratch::new();
    let run = tabiya_with(
        &["review", "-", "--from-evals", "--html", &dir.path("page.html")],
        EVALS.replace("Ada", "</script><b>"),
    );
    let page = dir.read("page.html");
    assert!(
        run.code == 0
            && page.contains("\\u003c/script>\\u003cb>")
            && page.trim_end().ends_with("</html>")
    );
}

#[cfg(unix)]
mod interruptions {
    use std::{fs, process::Command, thread, time::Duration};

    use super::*;
    use crate::{Run, command};

    /// Reviews `many` into `out.pgn`, through an engine that runs the file `trap`, if there is one,
    /// when it is asked for the 13th search of its life: in the middle of the third game.
    fn args(dir: &Scratch) -> Vec<String> {
        let (trap, engine) = (dir.path("trap"), env!("CARGO_BIN_EXE_tabiya-engine"));
        let script = format!(
            "n=0; while read -r line; do case $line in go*) n=$((n+1)); \
             [ $n = 13 ] && [ -f '{trap}' ] && . '{trap}';; esac; echo \"$line\"; done | '{engine}'"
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
        full.args([
            "-c",
            "trap '' XFSZ; ulimit -f 4; exec \"$@\"",
            "sh",
            env!("CARGO_BIN_EXE_tabiya"),
        ]);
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
        assert!(
            run.code == 0 && run.stderr.contains("game 3: starting the engine again"),
            "{run:?}"
        );
        assert_eq!(dir.read("out.pgn"), unbroken);

        // One that dies at every search costs the games, but they are all still there.
        let args: Vec<_> = args(&dir).iter().map(|arg| arg.replace("= 13", "= 1")).collect();
        dir.write("trap", "exit");
        assert_eq!((tabiya(&strs(&args)).code, dir.read("out.pgn")), (1, many()));
    }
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
    assert!(dir.read("out.pgn").contains("1. e4 { [%eval 7.77] } *"));
}
