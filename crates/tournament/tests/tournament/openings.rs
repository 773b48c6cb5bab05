use std::fs;

use tabiya_tournament::{Error, Openings, client::History};

use crate::{fixture, script::after};

fn open(name: &str, bytes: impl AsRef<[u8]>) -> Result<Openings, Error> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, bytes).unwrap();
    Openings::open(path)
}

fn first(openings: &Openings, count: u64) -> Vec<History> {
    (0..count).map(|number| openings.get(number).unwrap()).collect()
}

#[test]
fn pgn_is_taken_in_order_or_by_a_seed() {
    let book = Openings::open(fixture("openings.pgn")).unwrap();
    assert_eq!(book.clone().max_plies(2).get(51).unwrap(), after("e4 c5"));
    let (in_order, shuffled) = (first(&book, 50), first(&book.clone().seed(1), 50));
    assert!(in_order != shuffled && in_order.iter().all(|opening| shuffled.contains(opening)));
    assert_eq!(shuffled, first(&book.clone().seed(1), 50));
    assert_ne!(shuffled, first(&book.seed(2), 50));
}

#[test]
fn a_line_stops_short_of_its_mate() {
    let book = open("mate.pgn", "1. f3 e5 2. g4 Qh4# 0-1").unwrap();
    assert_eq!(book.get(0).unwrap(), after("f3 e5 g4"));
}

#[test]
fn epd_is_read_as_people_save_it() {
    let fen = "7k/8/8/8/8/8/8/KR6 b - -";
    let book = open("Book.EPD", format!("\u{feff}# Rooks\r\n\r\n{fen} id \"a\";\r\n")).unwrap();
    assert_eq!((book.count(), book.get(0).unwrap()), (Some(1), History::from_fen(fen).unwrap()));
}

#[test]
fn a_polyglot_book_is_followed_by_its_weights() {
    const START: u64 = 0x463b_9618_1691_fc9c;
    let entry = |from: u16, to: u16, weight: u16| {
        [&START.to_be_bytes()[..], &(from << 6 | to).to_be_bytes(), &weight.to_be_bytes(), &[0; 4]]
            .concat()
    };
    let book = open("book.bin", [entry(12, 28, 3), entry(11, 27, 1)].concat()).unwrap();
    let lines = first(&book, 400);
    let count = |moves| lines.iter().filter(|line| **line == after(moves)).count();
    assert!((270..330).contains(&count("e4")) && count("e4") + count("d4") == 400);
}

#[test]
fn a_bad_book_is_refused_with_the_place() {
    for (name, text, words) in [
        ("a.epd", "7k/8/8/8/8/8/8/KR6 w - -\n\nnonsense\n", "a.epd:3: "),
        ("a.epd", "7k/8/8/8/8/8/8/K7 w - -\n", "a.epd:1: the game is already over"),
        ("a.epd", "", "no opening"),
        ("a.epd.zip", "", "unpack"),
        ("a.pgn", "1. e4 *\n\n1. e5 *", "a.pgn:3:"),
        ("a.pgn", "", "no opening"),
        ("a.bin", "short", "a.bin: "),
    ] {
        let error = open(name, text).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}
