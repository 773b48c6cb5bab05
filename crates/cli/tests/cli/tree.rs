//! `tabiya tree`.

use serde_json::{Value, json};

use crate::{BAD, Run, Scratch, tabiya, tabiya_with};

const GAMES: &str = r#"[White "Smith, Ada"] [Black "Bo"] [WhiteElo "2000"] [BlackElo "1900"] [Date "2024.03.09"]

1. e4 c5 2. Nf3 d6 3. d4 1-0

[White "Cy"] [Black "Smith, Ada"] [WhiteElo "2200"] [BlackElo "2010"] [Date "2025.??.??"] [Event "Club"]

1. Nf3 c5 2. e4 d6 3. d4 1/2-1/2

[White "Bo"] [Black "Smith, Ada"]

1. e4 c5 2. Nf3 e6 0-1

[White "Bo"] [Black "Cy"]

1. e4 e5 *
"#;

const AFTER_NF3: &str = "rnbqkbnr/pp1ppppp/8/2p5/4P3/5N2/PPPP1PPP/RNBQKB1R";

fn tree(flags: &[&str]) -> Run {
    tabiya_with(&[&["tree", "-"], flags].concat(), GAMES)
}

/// An archive of these games many times over, which lacks its end.
pub(crate) fn cut_off(scratch: &Scratch, games: &str) -> String {
    let path = scratch.path("cut.pgn.gz");
    let many = format!("{games}\n").repeat(500);
    assert_eq!(tabiya_with(&["export", "-", "-o", &path], many).code, 0);
    let bytes = std::fs::read(path).unwrap();
    scratch.write("cut.pgn.gz", &bytes[..bytes.len() - 20])
}

fn json_of(run: &Run) -> Value {
    assert_eq!(run.code, 0, "{run:?}");
    serde_json::from_str(&run.stdout).unwrap()
}

/// The root's games, and each of its moves with its own.
fn counts(flags: &[&str]) -> Value {
    let root = json_of(&tree(&[&["--json"], flags].concat()));
    let moves = root["moves"].as_array().unwrap().iter();
    json!([root["games"], moves.map(|mv| json!([mv["uci"], mv["games"]])).collect::<Value>()])
}

#[test]
fn the_table() {
    insta::assert_snapshot!(
        tree(&["--depth", "4"]).stdout + &tree(&["--moves", "e4 c5 Nf3"]).stdout
    );
}

#[test]
fn the_json() {
    insta::assert_snapshot!(tree(&["--json", "--min-games", "2", "--moves", "e4 c5 Nf3"]).stdout);
}

#[test]
fn the_root_is_given_by_moves_or_by_any_part_of_a_fen() {
    let expected = json!([3, [["d7d6", 2], ["e7e6", 1]]]);
    assert_eq!(counts(&["--moves", "Nf3", "c5", "e4"]), expected);
    for fields in ["", " b", " b KQkq - 1 2"] {
        assert_eq!(counts(&["--position", &format!("{AFTER_NF3}{fields}")]), expected);
    }
    assert_eq!(counts(&["--moves", "a3"]), json!([0, []]));
}

#[test]
fn filters_choose_the_games_and_leave_the_root() {
    let ada = ["--moves", "e4", "--player", "Ada Smith"];
    assert_eq!(counts(&ada), json!([2, [["c7c5", 2]]]));
    assert_eq!(counts(&[&ada[..], &["--as", "black"]].concat()), json!([1, [["c7c5", 1]]]));
    assert_eq!(counts(&[&ada[..], &["--invert"]].concat()), json!([1, [["e7e5", 1]]]));
    assert_eq!(counts(&["--moves", "e4", "--limit", "2"]), json!([2, [["c7c5", 2]]]));
}

#[test]
fn a_bad_game_is_reported_and_left_out() {
    let run = tabiya_with(&["tree", "-"], format!("{BAD}{GAMES}"));
    assert!(run.code == 1 && run.stdout.contains("\n4 games: "), "{run:?}");
    assert!(run.stderr.contains("counted 4 of 5 games; 1 could not be read"), "{run:?}");
}

#[test]
fn a_repertoire_and_a_book_are_read_back() {
    let scratch = Scratch::new();
    let [pgn, book] = ["lines.pgn", "book.BIN"].map(|name| scratch.path(name));
    assert_eq!(tree(&["-o", &pgn, "--min-games", "2"]).code, 0);
    assert!(
        scratch.read("lines.pgn").contains("1. e4 { 3 games, +1 =0 -1; B00 King's Pawn Game }")
    );
    assert_eq!(tabiya(&["check", &pgn]).stdout, "1 game, 5 moves, 0 errors, 0 warnings\n");

    assert_eq!(tree(&["-o", &book]).code, 0);
    let root = json_of(&tabiya(&["tree", &book, "--json", "--moves", "e4 c5 Nf3"]));
    assert_eq!([&root["moves"][0]["san"], &root["moves"][0]["weight"]], [&json!("e6"), &json!(2)]);
    let run = tabiya(&["tree", &book, "--player", "Bo"]);
    assert!(run.code == 2 && run.stderr.contains("--player cannot be used"), "{run:?}");

    let run = tabiya(&["tree", &scratch.write("cut.bin", [1; 20])]);
    assert!(run.code == 1 && run.stderr.contains("cut.bin: the book is cut short"), "{run:?}");
}

#[test]
fn a_book_or_a_repertoire_is_converted_whole() {
    let scratch = Scratch::new();
    let lines =
        "a3 (d4 d5 c4 (Bf4)) a6 b3 b6 c3 c6 d3 d6 e3 e6 f3 f6 g3 g6 h3 h6 a4 a5 b4 b5 c4 c5 *";
    let repertoire = scratch.write("lines.pgn", lines);
    let entries = |input: &str, name: &str, flags: &[&str]| {
        let path = scratch.path(name);
        assert_eq!(tabiya(&[&["tree", input, "-o", &path], flags].concat()).code, 0);
        std::fs::read(path).unwrap().len() / 16
    };
    assert_eq!(entries(&repertoire, "a.bin", &[]), 26);
    assert_eq!(entries(&scratch.path("a.bin"), "b.bin", &[]), 26);
    assert_eq!(entries(&scratch.path("a.bin"), "b.bin", &["--depth", "2"]), 4);
    // The root is in a variation, where the filter alone would not find it.
    assert_eq!(entries(&repertoire, "b.bin", &["--moves", "d4 d5"]), 2);
    let board = "rnbqkbnr/ppp1pppp/8/3p4/3P4/8/PPP1PPPP/RNBQKBNR";
    assert_eq!(entries(&repertoire, "b.bin", &["--position", board]), 2);

    let played = scratch.write("game.pgn", lines.replace('*', "1-0"));
    assert_eq!(entries(&played, "b.bin", &[]), 20);
    assert_eq!(entries(&played, "b.bin", &["--variations"]), 24);
}

#[test]
fn a_root_is_read_as_a_games_fen_is() {
    let fen = "r3k3/8/8/8/8/8/4P3/4K3 w KQkq - 0 1";
    let pgn = format!("[FEN \"{fen}\"]\n\n1. e4 *");
    let root = json_of(&tabiya_with(&["tree", "-", "--json", "--position", fen], pgn));
    assert_eq!([&root["games"], &root["moves"][0]["san"]], [&json!(1), &json!("e4")]);
}

#[test]
fn two_people_are_not_added_up() {
    let pgn = GAMES.replace("Cy", "Smith, Cy");
    let run = tabiya_with(&["tree", "-", "--player", "Smith"], pgn);
    assert!(run.code != 0 && run.stdout.is_empty(), "{run:?}");
    assert!(run.stderr.contains("Smith, Ada") && run.stderr.contains("Smith, Cy"), "{run:?}");
}

#[test]
fn names_stay_text_in_the_table_and_the_page() {
    let scratch = Scratch::new();
    let pgn = "[White \"</script><b>\u{1b}[2J\"]\n\n1. e4 *";
    let run = tabiya_with(&["tree", "-", "--html", &scratch.path("tree.html")], pgn);
    assert!(run.stdout.contains("</script><b>\\u001b[2J"), "{run:?}");
    assert!(scratch.read("tree.html").contains("\\u003c/script>\\u003cb>"));
}

#[test]
fn no_file_is_lost() {
    let scratch = Scratch::new();
    let games = scratch.write("games.pgn", GAMES);
    for flag in ["-o", "--html"] {
        assert_eq!(tabiya(&["tree", &games, flag, &games]).code, 2);
    }
    let run = tree(&["-o", &games, "--player", "Nobody"]);
    assert!(run.code == 1 && run.stderr.contains("is left as it was"), "{run:?}");
    assert_eq!((scratch.read("games.pgn"), scratch.names().len()), (GAMES.to_owned(), 1));

    let run = tabiya(&["tree", &cut_off(&scratch, GAMES), "-o", &games]);
    assert!(run.code == 1 && run.stderr.contains("is left as it was"), "{run:?}");
    assert_eq!(scratch.read("games.pgn"), GAMES);
}

#[test]
fn refusals_say_what_to_do() {
    let refusals: [(&[&str], i32, &str); 6] = [
        (&["--depth", "9", "--max-size", "3"], 1, "more than 3 moves; a lower --depth"),
        (&["--moves", "e4", "--moves", "d4"], 2, "one root"),
        (&["--moves", "e4", "--invert"], 2, "needs another filter"),
        (&["--position", "8/8/8/8/8/8/8/8"], 2, "cannot be a root"),
        (&["-o", "tree.txt"], 2, "end its name in .pgn"),
        (&["--json", "--html", "-"], 2, "only one output"),
    ];
    for (flags, code, says) in refusals {
        let run = tree(flags);
        assert!(run.code == code && run.stderr.contains(says), "{run:?}");
    }
}
