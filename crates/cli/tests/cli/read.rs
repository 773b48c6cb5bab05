//! `check` and `parse`, and what all subcommands that read games share.

use std::fs;

use crate::{BAD, GOOD, Scratch, command, tabiya, tabiya_with};

#[test]
fn check_counts_and_reports() {
    let run = tabiya(&["check", "fixtures/immortal-game.pgn"]);
    assert_eq!(
        (run.code, &*run.stdout, &*run.stderr),
        (0, "1 game, 45 moves, 0 errors, 0 warnings\n", "")
    );
    let run = tabiya(&[
        "check",
        "fixtures/pgn/invalid/illegal-move.pgn",
        "fixtures/pgn/valid/draw-spellings.pgn",
    ]);
    assert_eq!((run.code, &*run.stdout), (1, "5 games, 8 moves, 1 error, 2 warnings\n"));
    insta::assert_snapshot!(run.stderr);
}

#[test]
fn strict_and_the_limits_make_errors() {
    let long = format!("1. e4 {{{}}} *", "word ".repeat(2000));
    for (flags, text, cause) in [
        (&["--strict"][..], "1. e2e4 *", "not in standard notation"),
        (&["--max-depth", "1"], "1. e4 (1. d4 (1. c4)) *", "nested too deeply"),
        (&["--max-game-bytes", "2000"], &long, "too long"),
    ] {
        assert_eq!(tabiya_with(&["check", "-"], text).code, 0);
        let run = tabiya_with(&[&["check", "-"], flags].concat(), text);
        assert!(run.code == 1 && run.stderr.contains(cause), "{run:?}");
        assert_eq!(run.stdout, "1 game, 0 moves, 1 error, 0 warnings\n");
    }
}

#[test]
fn jobs_change_nothing() {
    let runs =
        ["1", "3"].map(|jobs| tabiya(&["export", "fixtures/pgn", "--to", "jsonl", "--jobs", jobs]));
    assert!(runs[0].stdout.lines().count() > 100);
    assert_eq!((&runs[0].stdout, &runs[0].stderr), (&runs[1].stdout, &runs[1].stderr));
}

#[test]
fn folders_and_archives_are_read_and_missing_files_refused() {
    let dir = Scratch::new();
    assert!(tabiya(&["check", &dir.path("")]).stderr.contains("holds no .pgn file"));
    fs::create_dir(dir.path("sub")).unwrap();
    dir.write("notes.txt", "not read");
    dir.write("a.PGN", GOOD);
    // zstd with one raw block.
    dir.write("sub/b.pgn.zst", b"\x28\xb5\x2f\xfd\x20\x07\x39\0\x001. d4 *");
    assert_eq!(
        tabiya(&["check", &dir.path("")]).stdout,
        "2 games, 3 moves, 0 errors, 0 warnings\n"
    );
    let run = tabiya(&["check", &dir.path("a.PGN"), "nowhere.pgn"]);
    assert!(run.code == 1 && run.stdout.is_empty() && run.stderr.contains("nowhere.pgn"));
}

#[test]
fn control_characters_never_reach_stderr() {
    let run =
        tabiya_with(&["check", "-"], "[Variant \"\x1b[2J\u{9b}\"]\n\n*\n\n1. e4 \x1b]0;x\x07 *");
    assert!(
        run.stderr.contains("unknown variant") && !run.stderr.contains(['\x1b', '\x07', '\u{9b}']),
        "{run:?}"
    );
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let dir = Scratch::new();
    let path = dir.write("many.pgn", GOOD.replace("e5", "{[%eval 0.1]}").repeat(20_000));
    for args in [&["export", "--to", "pgn"][..], &["parse", "-i"], &["review", "--from-evals"]] {
        let mut child = command(&[args, &[&path]].concat()).spawn().unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert!(
            output.status.success() && !String::from_utf8_lossy(&output.stderr).contains("error"),
            "{args:?}"
        );
    }
}

#[test]
fn parse_lists_each_game() {
    let set_up =
        "[FEN \"4k3/8/8/8/8/8/4P3/4K2R b K - 3 27\"]\n\n{Start} 27... Kd7 {One} {Two} 28. Rh7+ *";
    let run = tabiya_with(&["parse", "--input", "-"], [GOOD, BAD, set_up].concat());
    assert_eq!(run.code, 1);
    insta::assert_snapshot!(run.stdout.replace('\n', "¶\n"));
}

#[test]
#[ignore = "needs TABIYA_SHARED"]
fn parse_matches_pgn_parser_byte_for_byte() {
    let example = std::env::var("TABIYA_SHARED").unwrap() + "/pgn/parse-example";
    let run = tabiya(&["parse", "-i", &format!("{example}.pgn")]);
    assert_eq!(run.stdout, fs::read_to_string(example + ".txt").unwrap());
}
