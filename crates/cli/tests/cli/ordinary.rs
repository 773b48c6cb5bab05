//! Files as people really have them, and how their warnings are shown.

use serde_json::Value;

use crate::{tabiya, tabiya_with};

/// Whether the text fits one of the few patterns that the expected values use: alternatives in
/// brackets, and `.*` between parts.
fn fits(text: &str, pattern: &str) -> bool {
    let pattern = pattern.trim_start_matches("(?i)").replace('\\', "").to_lowercase();
    let text = text.to_lowercase();
    let after = |rest, part: &str| {
        let mut choices = part.trim_matches(['(', ')']).split('|');
        choices.find_map(|choice| str::split_once(rest, choice)).map(|(_, rest)| rest)
    };
    pattern.split(".*").try_fold(text.as_str(), after).is_some()
}

#[test]
fn ordinary_files_give_what_is_expected() {
    let expected = include_str!("../../../../fixtures/pgn/ordinary/expected.json");
    let texts = |value: &Value| -> Vec<String> {
        serde_json::from_value(value.clone()).unwrap_or_default()
    };
    for case in serde_json::from_str::<Vec<Value>>(expected).unwrap() {
        let path = format!("fixtures/pgn/ordinary/{}", case["file"].as_str().unwrap());
        let flags = texts(&case["flags"]);
        let flags: Vec<_> = flags.iter().map(String::as_str).collect();
        let run = tabiya(&[&["export", &path, "--to", "jsonl"], &flags[..]].concat());
        if let Some(uci) = case["uci"].as_str() {
            let game: Value = serde_json::from_str(&run.stdout).unwrap();
            let moves = game["moves"].as_array().unwrap().iter();
            let moves: Vec<_> = moves.map(|ply| ply["uci"].as_str().unwrap()).collect();
            assert_eq!((run.code, moves.join(" ").as_str()), (0, uci), "{path}");
        }
        for text in texts(&case["text"]) {
            assert!(run.stdout.contains(&text), "{path}: {run:?}");
        }
        assert!(case["says"].as_str().is_none_or(|it| fits(&run.stderr, it)), "{path}: {run:?}");
        let shown = run.stderr.matches("warning:").count() as u64;
        assert!(case["most_warnings"].as_u64().is_none_or(|most| shown <= most), "{path}: {run:?}");
    }
}

#[test]
fn a_habit_is_shown_for_twenty_games_and_then_counted() {
    let text = "e2e4 e7e5 g1f3 *\n".repeat(30) + "1. e4 e4 *\n";
    let run = |flags: &[&str]| tabiya_with(&[&["check", "-"], flags].concat(), &text);
    for (flags, shown) in [(&[][..], 20), (&["--all-warnings"], 90), (&["--quiet"], 0)] {
        let run = run(flags);
        assert_eq!(run.stdout, "31 games, 90 moves, 1 error, 90 warnings\n");
        assert_eq!(run.stderr.matches("warning:").count(), shown, "{flags:?}");
        assert_eq!(run.stderr.matches("error:").count(), 1, "{flags:?}");
    }
    assert!(run(&[]).stderr.ends_with("30           90  move not in standard notation\n"));
}
