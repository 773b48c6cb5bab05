//! What becomes of the files that a review writes.

use std::io::Write;

use super::{EVALS, SCHOLAR};
use crate::{BAD, Scratch, command, tabiya_with};

#[test]
fn a_run_that_reviews_nothing_replaces_nothing() {
    let dir = Scratch::new();
    let (output, page) = (dir.write("out.pgn", "old"), dir.write("page.html", "old page"));
    let args = ["review", "-", "--from-evals", "-o", &output, "--html", &page];
    for (input, flags) in [
        (SCHOLAR, &[][..]),
        (BAD, &[]),
        ("", &[]),
        (SCHOLAR, &["--json"]),
        (EVALS, &["--player", "Adda"]),
    ] {
        let run = tabiya_with(&[&args[..], flags].concat(), input);
        assert_eq!(run.stderr.matches("is left as it was").count(), 2, "{run:?}");
        assert_eq!([dir.read("out.pgn"), dir.read("page.html")], ["old", "old page"]);
        assert_eq!(dir.names().len(), 2);
    }
}

#[test]
fn the_page_is_finished_when_the_reader_of_stdout_leaves() {
    let dir = Scratch::new();
    let page = dir.path("page.html");
    for args in [["review", "--from-evals", "--json"], ["report", "--player", "Ada"]] {
        let mut child = command(&[&args[..], &["-", "--html", &page]].concat()).spawn().unwrap();
        drop(child.stdout.take());
        child.stdin.take().unwrap().write_all(EVALS.repeat(5).as_bytes()).unwrap();
        assert!(child.wait_with_output().unwrap().status.success());
        let text = dir.read("page.html");
        assert!(text.matches("class=\"game\"").count() == 5 && text.ends_with("</html>\n"));
        std::fs::remove_file(&page).unwrap();
    }
}

#[test]
fn a_write_protected_page_stops_the_run_before_it_starts() {
    let dir = Scratch::new();
    let page = dir.write("page.html", "old");
    let mut permissions = std::fs::metadata(&page).unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&page, permissions).unwrap();
    let run = tabiya_with(&["review", "-", "--from-evals", "--html", &page], EVALS);
    assert!(run.code == 1 && run.stderr.contains("write-protected") && run.stdout.is_empty());
    assert_eq!(dir.read("page.html"), "old");
}

#[test]
fn the_name_of_the_output_chooses_json() {
    let dir = Scratch::new();
    for args in [&["review", "-", "--from-evals"][..], &["report", "-", "--player", "Ada"]] {
        let json = tabiya_with(&[args, &["--json"]].concat(), EVALS).stdout;
        assert!(json.starts_with('{'));
        for name in ["out.json", "out.JSONL"] {
            tabiya_with(&[args, &["-o", &dir.path(name)]].concat(), EVALS);
            assert_eq!(dir.read(name), json);
        }
    }
}

#[test]
fn an_output_named_as_another_form_gets_a_warning() {
    let dir = Scratch::new();
    for args in [&["review", "-", "--from-evals"][..], &["report", "-", "--player", "Ada"]] {
        for (name, advice) in [("out.html", "--html"), ("out.csv.gz", "tabiya export")] {
            let run = tabiya_with(&[args, &["-o", &dir.path(name)]].concat(), EVALS);
            assert!(run.code == 0 && run.stderr.contains(advice), "{run:?}");
        }
    }
}

#[test]
fn the_totals_are_of_people_and_never_of_two_as_one() {
    let games = ["Smith, Ada", "Ada Smith", "Smith, Bo"].map(|name| EVALS.replace("Ada", name));
    let review = |flags: &[&str]| {
        tabiya_with(&[&["review", "-", "--from-evals"], flags].concat(), games.concat())
    };
    let run = review(&["--player", "Smith"]);
    assert!(run.code != 0 && run.stderr.contains("\"Smith, Bo\""), "{run:?}");
    let run = review(&["--player", "Ada Smith"]);
    let last_row = run.stderr.lines().rfind(|line| line.contains("Smith")).unwrap();
    assert!(last_row.split_whitespace().any(|word| word == "2"), "{run:?}");
}
