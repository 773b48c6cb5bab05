//! The match and the book that a release stored open whole.

use std::fs;

use crate::{Scratch, tabiya};

const MATCH: &str = "fixtures/released/match.pgn";
const BOOK: &[u8] = include_bytes!("../../../../fixtures/released/book.bin");
const REPERTOIRE: &str = include_str!("../../../../fixtures/released/book.pgn");

#[test]
fn a_match_gives_its_results_and_its_book() {
    let figures = tabiya(&["elo", MATCH, "--json"]).stdout;
    assert!(figures.contains(r#""games":4,"#) && figures.contains("[0,0,2,0,0]"), "{figures}");
    let dir = Scratch::new();
    assert_eq!(tabiya(&["tree", MATCH, "--depth", "6", "-o", &dir.path("new.bin")]).code, 0);
    assert_eq!(fs::read(dir.path("new.bin")).unwrap(), BOOK);
}

#[test]
fn a_book_gives_all_its_moves() {
    let dir = Scratch::new();
    assert_eq!(tabiya(&["tree", &dir.write("old.bin", BOOK), "-o", &dir.path("new.pgn")]).code, 0);
    assert_eq!(dir.read("new.pgn"), REPERTOIRE);
}
