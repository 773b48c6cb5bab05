//! The rules of `-o`: no run loses a user's file.

mod growing;
mod sequences;

use crate::{BAD, GOOD, Scratch, tabiya, tabiya_with};

#[test]
fn the_input_is_replaced_only_if_no_game_is_lost() {
    let dir = Scratch::new();
    let (good, mixed) = (GOOD.replace(". ", ".") + "1.d4 *", GOOD.to_owned() + BAD);
    for (text, flags, code) in [
        (&good, &["--to", "jsonl"][..], 2),
        (&good, &["--to", "pgn", "--player", "Ada"], 2),
        (&good, &["--to", "original", "--limit", "1"], 2),
        (&mixed, &["--to", "pgn"], 1),
    ] {
        let path = dir.write("games.pgn", text);
        let run = tabiya(&[&["export", &dir.path(""), "-o", &path], flags].concat());
        assert!(run.code == code && run.stderr.contains("would lose games"), "{run:?}");
        assert_eq!((&dir.read("games.pgn"), dir.names().len()), (text, 1));
    }
    let path = dir.write("games.pgn", &good);
    assert_eq!(tabiya(&["export", &path, "--to", "pgn", "--rejects", &path]).code, 2);
    assert_eq!(tabiya_with(&["export", "-", "--to", "pgn", "-o", &path], "junk").code, 1);
    assert_eq!(tabiya(&["export", &path, "--to", "pgn", "-o", &path]).code, 0);
    assert_eq!(dir.read("games.pgn"), GOOD.to_owned() + "1. d4 *\n\n");
}

#[cfg(unix)]
#[test]
fn the_output_keeps_its_link_and_its_mode() {
    use std::{
        fs,
        os::unix::fs::{PermissionsExt, symlink},
    };
    let dir = Scratch::new();
    let (real, link) = (dir.write("real.pgn", "old"), dir.path("link.pgn"));
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&real, &link).unwrap();
    assert_eq!(tabiya_with(&["export", "-", "--to", "pgn", "-o", &link], GOOD).code, 0);
    assert_eq!(
        (dir.read("real.pgn").as_str(), fs::metadata(real).unwrap().permissions().mode() & 0o777),
        (GOOD, 0o640)
    );
    assert_eq!(tabiya_with(&["export", "-", "--to", "pgn", "-o", "/dev/null"], GOOD).code, 0);
}

#[test]
fn an_export_of_several_files_reads_back_as_the_same_games() {
    let dir = Scratch::new();
    let second = dir.write("b.pgn", "1. d4 d5 *");
    for first in ["[White \"a\"]\n\n1. e4 e5", "[White \"a\"]\n"] {
        let first = dir.write("a.pgn", first);
        let export = |form| tabiya(&["export", &first, &second, "--to", form]).stdout;
        let back = tabiya_with(&["export", "-", "--to", "pgn"], export("original")).stdout;
        assert!(back == export("pgn") && back.matches('*').count() == 2, "{back}");
    }
}

#[test]
fn a_run_that_chooses_no_game_leaves_the_old_file() {
    let dir = Scratch::new();
    for name in ["old.pgn", "old.csv", "old.parquet"] {
        let path = dir.write(name, "old");
        for (text, says) in [(GOOD, "no game was chosen"), (BAD, "no game could be read")] {
            let run = tabiya_with(&["export", "-", "--player", "Bo", "-o", &path], text);
            assert!(run.code == 1 && run.stderr.contains("chose 0 of 1 game"), "{run:?}");
            assert!(run.stderr.ends_with(&format!("{says}, so {path} is left as it was\n")));
            assert_eq!(dir.read(name), "old");
        }
    }
}

#[test]
fn an_output_among_the_inputs_gives_a_warning() {
    let dir = Scratch::new();
    dir.write("a.pgn", GOOD);
    let run = || tabiya(&["export", &dir.path(""), "--to", "pgn", "-o", &dir.path("all.pgn")]);
    assert!(!run().stderr.contains("warning"));
    assert!(run().stderr.contains("all.pgn is both the output and one of the inputs"));
}

#[test]
fn a_write_protected_file_is_refused() {
    let dir = Scratch::new();
    let path = dir.write("old.pgn", "old");
    let mut permissions = std::fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&path, permissions).unwrap();
    let run = tabiya_with(&["export", "-", "-o", &path], GOOD);
    assert!(run.code == 1 && run.stderr.contains("write-protected"), "{run:?}");
    assert_eq!(dir.read("old.pgn"), "old");
}

#[cfg(unix)]
#[test]
fn the_rejects_are_finished_when_the_reader_leaves() {
    let dir = Scratch::new();
    dir.write("in.pgn", GOOD.repeat(20_000) + BAD);
    let run = dir.shell("tabiya export in.pgn --to pgn --rejects bad.pgn | head -1");
    assert_eq!((run.stdout.as_str(), dir.read("bad.pgn").as_str()), ("[White \"Ada\"]\n", BAD));
}

#[cfg(unix)]
#[test]
fn dev_stdout_is_appended_to() {
    let dir = Scratch::new();
    dir.write("in.pgn", GOOD);
    dir.write("log", "old\n");
    assert_eq!(dir.shell("tabiya export in.pgn --to pgn -o /dev/stdout >> log").code, 0);
    assert_eq!(dir.read("log"), format!("old\n{GOOD}"));
}

#[cfg(unix)]
#[test]
fn a_stream_into_an_input_is_refused() {
    let dir = Scratch::new();
    dir.write("in.pgn", GOOD);
    for args in [
        "export in.pgn --to pgn",
        "export . --to pgn -o /dev/stdout",
        "export - --to original < in.pgn",
        "export in.pgn --to pgn -o /dev/null --rejects -",
    ] {
        let run = dir.shell(&format!("tabiya {args} >> in.pgn"));
        assert!(run.code == 2 && dir.read("in.pgn") == GOOD, "{args}: {run:?}");
    }
}

#[cfg(unix)]
impl Scratch {
    /// Runs a line of `sh` in this folder, with `tabiya` as the program under test.
    pub(crate) fn shell(&self, line: &str) -> crate::Run {
        let output = std::process::Command::new("sh")
            .args(["-c", &format!("tabiya() {{ \"$TABIYA\" \"$@\"; }}; {line}")])
            .envs([("TABIYA", env!("CARGO_BIN_EXE_tabiya")), ("NO_COLOR", "1")])
            .current_dir(self.path(""))
            .output()
            .unwrap();
        crate::Run {
            code: output.status.code().unwrap(),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }
}
