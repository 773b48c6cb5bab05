use std::fs;

use tabiya_tournament::{
    Error, Openings,
    client::{History, shakmaty::Position},
};

use crate::{fixture, script::after};

fn open(name: &str, bytes: impl AsRef<[u8]>) -> Result<Openings, Error> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, bytes).unwrap();
    Openings::open(path)
}

fn all(openings: &Openings) -> Vec<History> {
    openings.distinct().map(Result::unwrap).collect()
}

#[test]
fn pgn_is_taken_in_order_or_by_a_seed() {
    let book = Openings::open(fixture("openings.pgn")).unwrap();
    let (in_order, shuffled) = (all(&book), all(&book.clone().seed(1)));
    assert!(in_order != shuffled && in_order.iter().all(|opening| shuffled.contains(opening)));
    assert_eq!(shuffled, all(&book.clone().seed(1)));
    assert_ne!(shuffled, all(&book.seed(2)));
}

#[test]
fn each_position_is_taken_once() {
    let book = open("a.pgn", "1. e4 e6 2. d4 *\n\n1. d4 e6 2. e4 *\n\n1. e4 e6 2. d3 *").unwrap();
    assert_eq!(all(&book), [after("e4 e6 d4"), after("e4 e6 d3")]);
    assert_eq!(all(&book.max_plies(2)), [after("e4 e6"), after("d4 e6")]);
}

#[test]
fn stale_rights_make_no_chess960_unless_it_is_declared() {
    let book = open("a.epd", "4rkr1/4p1p1/8/8/8/8/8/5K1R w K -").unwrap();
    let can_castle = |book: &Openings| all(book)[0].position().castles().any();
    assert!(!can_castle(&book) && book.loses_chess960_rights());
    assert!(can_castle(&book.chess960()));
}

#[test]
fn a_line_stops_short_of_its_mate() {
    let book = open("mate.pgn", "1. f3 e5 2. g4 Qh4# 0-1").unwrap();
    assert_eq!(all(&book), [after("f3 e5 g4")]);
}

#[test]
fn epd_is_read_as_people_save_it() {
    let fen = "7k/8/8/8/8/8/8/KR6 b - -";
    let book = open("Book.EPD", format!("\u{feff}# Rooks\r\n\r\n{fen} id \"a\";\r\n")).unwrap();
    assert_eq!(all(&book), [History::from_fen(fen).unwrap()]);
}

#[test]
fn a_polyglot_book_is_followed_by_its_weights() {
    const START: u64 = 0x463b_9618_1691_fc9c;
    let entry = |from: u16, to: u16, weight: u16| {
        [&START.to_be_bytes()[..], &(from << 6 | to).to_be_bytes(), &weight.to_be_bytes(), &[0; 4]]
            .concat()
    };
    let book = open("book.bin", [entry(12, 28, 3), entry(11, 27, 1)].concat()).unwrap();
    let lines = Vec::from_iter((0..400).map(|seed| all(&book.clone().seed(seed))));
    let count = |moves: [&str; 2]| lines.iter().filter(|it| **it == moves.map(after)).count();
    assert!((270..330).contains(&count(["e4", "d4"])));
    assert_eq!(count(["e4", "d4"]) + count(["d4", "e4"]), 400);
}

#[test]
fn a_bad_book_is_refused_with_the_place() {
    for (name, text, words) in [
        ("a.epd", "7k/8/8/8/8/8/8/KR6 w - -\n\nnonsense\n", "a.epd:3: "),
        ("a.epd", "7k/8/8/8/8/8/8/K7 w - -\n", "a.epd:1: the game is already over"),
        ("a.epd", "", "no opening"),
        ("a.txt", "[Event \"?\"]", "this is PGN"),
        ("a.pgn", "1. e4 *\n\n1. e5 *", "a.pgn:3:"),
        ("a.pgn", "", "no opening"),
        ("a.bin", "short", "a.bin: "),
    ] {
        let error = open(name, text).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}
