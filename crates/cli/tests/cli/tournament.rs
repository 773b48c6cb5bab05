use std::{fs, thread, time::Duration};

use serde_json::{Value, json};

use crate::{Run, Scratch, command, tabiya, tabiya_with};

const ENGINE: &str = env!("CARGO_BIN_EXE_tabiya-engine");
const BOOK: &str = "--book=fixtures/tournament/openings.pgn";

fn play(args: &[&str]) -> Run {
    tabiya(&[&["match", BOOK, "--depth=1", "--max-moves=10"], args].concat())
}

fn figures(run: &Run) -> Value {
    assert_eq!((run.code, run.stdout.lines().count()), (0, 1), "{run:?}");
    serde_json::from_str(&run.stdout).unwrap()
}

/// Games of New against Old, with so many pairs of each kind.
fn games_of(pairs: [usize; 5]) -> String {
    let (win, draw, loss) = ("1-0", "1/2-1/2", "0-1");
    let kinds = [(loss, win), (loss, draw), (win, win), (draw, loss), (win, loss)];
    let rounds = kinds.into_iter().zip(pairs).flat_map(|(kind, count)| vec![kind; count]);
    let game = |round, white, black, result| {
        format!("[Round \"{round}\"]\n[White \"{white}\"]\n[Black \"{black}\"]\n\n{result}\n\n")
    };
    let pair = |(round, (first, second))| {
        game(round, "New", "Old", first) + &game(round, "Old", "New", second)
    };
    rounds.enumerate().map(pair).collect()
}

#[test]
fn elo_gives_the_published_figures() {
    let games = games_of([50, 287, 610, 387, 73]);
    insta::assert_snapshot!(tabiya_with(&["elo", "-", "--sprt", "0,5"], &games).stdout);

    let json = figures(&tabiya_with(&["elo", "-", "--sprt", "0,5", "--json"], &games));
    assert_eq!(json["pairs"], json!([50, 287, 610, 387, 73]));
    let rounded =
        ["elo", "elo_error", "llr"].map(|key| format!("{:.2}", json[key].as_f64().unwrap()));
    assert_eq!(rounded, ["18.04", "8.23", "2.97"]);
    assert_eq!(json["sprt"]["accepted"], "H1");
}

#[test]
fn elo_reads_what_fastchess_wrote() {
    let json = figures(&tabiya(&["elo", "fixtures/tournament/fastchess-pair.pgn", "--json"]));
    assert_eq!((&json["name"], &json["pairs"]), (&json!("A"), &json!([0, 0, 1, 0, 0])));
    assert_eq!(json["llr"], Value::Null);
}

#[test]
fn a_verdict_needs_to_know_the_engine_under_test() {
    let base_first = "[White \"Old\"]\n[Black \"New\"]\n\n0-1\n\n".repeat(2);
    let games = base_first + &games_of([0, 1, 3, 8, 20]);
    let run = tabiya_with(&["elo", "-", "--sprt", "0,50"], &games);
    assert!(run.stderr.contains("--player") && !run.stdout.contains("accepted"), "{run:?}");
    let run = tabiya_with(&["elo", "-", "--sprt", "0,50", "--player", "New"], &games);
    assert!(run.stdout.starts_with("New against Old") && run.stdout.contains("H1 accepted"));
    assert_eq!(tabiya_with(&["elo", "-", "--player", "Nobody"], &games).code, 2);
}

#[test]
fn repeated_games_are_played_but_count_once() {
    let run = play(&["builtin", "builtin", "--book-plies=0", "--games=6", "--json"]);
    let json = figures(&run);
    assert_eq!(json!([json["games"], json["repeats"], json["elo_error"]]), json!([2, 4, null]));
    assert!(run.stderr.contains("1 different opening ") && run.stderr.contains("4 repeats"));
}

#[test]
fn elo_ranks_more_players_and_says_what_it_left_out() {
    let games = games_of([1, 2, 3, 4, 5]);
    let games = games.replace("Old", "Ölder") + &games + "[White \"New\"]\n[Black \"Old\"]\n\n*\n";
    let run = tabiya_with(&["elo", "-"], games);
    assert!(run.code == 0 && run.stderr.contains("left out 1 game "), "{run:?}");
    insta::assert_snapshot!(run.stdout);

    let run = tabiya_with(&["elo", "-"], "1. e4 1-0");
    assert!(run.code == 1 && run.stdout.is_empty() && run.stderr.contains("names"), "{run:?}");
}

#[test]
fn a_match_and_its_file_give_the_same_figures() {
    let scratch = Scratch::new();
    let path = scratch.path("games.pgn");
    let engines = ["builtin", "name=Deep", "depth=3", "option.Hash=1", ENGINE];
    let flags = ["--games=6", "-j2", "--resign=150,1", "--sprt", "-5,0", "--json", "-o", &path];
    let run = play(&[&engines[..], &flags].concat());
    let json = figures(&run);
    assert_eq!((&json["name"], &json["games"]), (&json!("Deep"), &json!(6)));
    assert_eq!(run.stderr.lines().filter(|line| line.starts_with("round ")).count(), 6);
    assert_eq!(json, figures(&tabiya(&["elo", &path, "--sprt", "-5,0", "--json"])));
    assert_eq!(tabiya(&["check", "--strict", &path]).code, 0);
    assert_eq!(scratch.read("games.pgn").matches("Limit \"depth 3\"").count(), 6);
}

#[test]
fn after_a_kill_the_same_command_carries_on() {
    let scratch = Scratch::new();
    let path = scratch.path("games.pgn");
    let args =
        ["match", "builtin", "builtin", BOOK, "--depth=2", "--max-moves=9", "-qj2", "-o", &path];
    let mut endless = command(&[&args[..], &["--games=1000000"]].concat()).spawn().unwrap();
    while !fs::read_to_string(&path).is_ok_and(|text| text.matches("[Event").count() > 2) {
        assert!(endless.try_wait().unwrap().is_none());
        thread::sleep(Duration::from_millis(2));
    }
    endless.kill().unwrap();
    endless.wait().unwrap();

    let before = scratch.read("games.pgn");
    // Room for the games that were still being played, and a few more.
    let pairs = before.matches("[Event").count() + 20;
    let run = tabiya(&[&args[..], &["--json", "--games", &(2 * pairs).to_string()]].concat());
    let json = figures(&run);
    assert!(run.stderr.contains("carrying on from"), "{run:?}");
    let paired: u64 = json["pairs"].as_array().unwrap().iter().filter_map(Value::as_u64).sum();
    let [games, repeats] = ["games", "repeats"].map(|key| json[key].as_u64().unwrap());
    assert_eq!((2 * paired, games + repeats), (games, 2 * pairs as u64));
    assert_eq!(json, figures(&tabiya(&["elo", &path, "--json"])));
    assert!(scratch.read("games.pgn").starts_with(&before[..before.rfind("[Event").unwrap()]));
}

#[test]
fn the_games_can_go_to_stdout() {
    let run = play(&["builtin", "builtin", "--games=2", "--chess960", "-qo-"]);
    assert_eq!((run.code, run.stdout.matches("[Variant \"Chess960\"]").count()), (0, 2), "{run:?}");
    assert!(run.stderr.contains("Games     2"), "{run:?}");
}

#[cfg(unix)]
#[test]
fn a_program_that_was_rebuilt_does_not_carry_on() {
    use std::os::unix::fs::PermissionsExt;

    let scratch = Scratch::new();
    let engine = scratch.write("engine", format!("#!/bin/sh\nexec '{ENGINE}'\n"));
    fs::set_permissions(&engine, fs::Permissions::from_mode(0o755)).unwrap();
    let args = [&engine, "builtin", "--games=1", "-o", &scratch.path("games.pgn")];
    assert_eq!(play(&args).code, 0);
    scratch.write("engine", format!("#!/bin/sh\n# Now stronger.\nexec '{ENGINE}'\n"));
    let run = play(&args);
    assert!(run.code == 1 && run.stderr.contains("another match"), "{run:?}");
}

#[test]
fn mistakes_are_named_before_a_file_is_made() {
    let scratch = Scratch::new();
    for (args, code, words) in [
        (&["builtin"][..], 2, "two players"),
        (&["name=A", "builtin", "builtin"], 2, "must follow"),
        (&["builtin", "builtin", "hash=1"], 2, "option.NAME="),
        (&["builtin", "builtin", "option.Hush=1"], 2, "Hush"),
        (&["builtin", "builtin", "tc=1+1:30"], 2, "needs a number of moves"),
        (&["builtin", "builtin", "tc=5", "nodes=5"], 2, "already plays with 5"),
        (&["builtin", "builtin", "--tc=5"], 2, "cannot be used with"),
        (&["builtin", "builtin", "--sprt=5,0"], 2, "below the second"),
        (&["builtin", "builtin", "--resign=600"], 2, "2 whole numbers"),
        (&["builtin", "builtin", "--syzygy=docs"], 1, "no Syzygy tables"),
        (&["builtin", "./missing"], 1, "missing"),
    ] {
        let run = play(&[args, &["-o", &scratch.path("games.pgn")]].concat());
        assert!(run.code == code && run.stderr.contains(words), "{run:?}");
        assert!(scratch.names().is_empty());
    }
}
