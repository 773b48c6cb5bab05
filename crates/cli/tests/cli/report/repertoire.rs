//! `report --repertoire`.

use serde_json::json;

use super::{column, json_of, report};
use crate::{Scratch, tabiya};

/// For Black, as its shape shows.
const LINES: &str = "1. e4 (1. d4 Nf6 2. c4 (2. Bf4 g6) g6 3. Nc3 Bg7) c5 2. Nf3 (2. c3 Nf6) Nc6 *";

fn games() -> String {
    let black = [
        "d4 Nf6 c4 g6 Nc3 d5 1-0",
        "e4 c5 Nf3 d6 1-0",
        "Nf3 c5 e4 d6 1/2-1/2",
        "e4 c5 Nf3 Nc6 d4 0-1",
        "b3 e5 0-1",
        "e4 c5 Nc3 Nc6 1-0",
        "e4 c5 Nc3 d6 0-1",
    ];
    let black = black.map(|moves| format!("[Black \"Ada\"]\n\n{moves}\n\n"));
    black.concat() + "[White \"Ada\"]\n\nc4 e5 1-0\n"
}

#[test]
fn lists_where_each_side_left_it_from_pgn_or_from_a_book() {
    let dir = Scratch::new();
    let (pgn, book) = (dir.write("lines.pgn", LINES), dir.path("lines.bin"));
    assert_eq!(tabiya(&["tree", &pgn, "-o", &book]).code, 0);
    for file in [&pgn, &book] {
        let json = json_of(&["--repertoire", file], games());
        let first = json!({
            "color": "black", "line": "1. e4 c5 2. Nf3", "number": 2, "san": "d6", "uci": "d7d6",
            "fen": "rnbqkbnr/pp1ppppp/8/2p5/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2",
            "expected": ["Nc6"], "games": 2, "wins": 0, "draws": 1, "losses": 1,
            "index": 1, "game": 2, "ply": 4
        });
        assert_eq!(json["deviations"][0], first);
        assert_eq!(column(&json["deviations"], "san"), json!(["d6", "d5"]));
        assert_eq!(column(&json["unanswered"], "san"), json!(["Nc3", "b3"]));
        assert_eq!(json["repertoire"]["colors"], json!(["black"]));
    }
    let both = json_of(&["--repertoire", &pgn, "--repertoire-for", "both"], games());
    assert_eq!(column(&both["deviations"], "san"), json!(["d6", "c4", "d5"]));
    insta::assert_snapshot!(report(&["--repertoire", &pgn], games()).stdout);
}

#[test]
fn one_that_cannot_be_read_whole_is_refused_and_none_is_overwritten() {
    let dir = Scratch::new();
    for (name, content, says) in [
        ("bad.pgn", "1. e4 (1. d4 Ke7) *", "Ke7"),
        ("empty.pgn", "", "no moves"),
        ("cut.bin", "short", "cut short"),
    ] {
        let run = report(&["--repertoire", &dir.write(name, content)], games());
        assert!(run.code == 1 && run.stderr.contains(name) && run.stderr.contains(says), "{run:?}");
    }
    let lines = dir.write("lines.pgn", LINES);
    assert_eq!(report(&["--repertoire", &lines, "--puzzles", &lines], games()).code, 2);
    assert_eq!(dir.read("lines.pgn"), LINES);
}
