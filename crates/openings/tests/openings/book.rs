//! Polyglot books.

use tabiya_openings::{Book, BookError, Tree, TreeBuilder, TreeOptions, pgn::shakmaty::Chess};

use crate::{position, records, tree_of, written};

const START: u64 = 0x463b_9618_1691_fc9c;
const E2E4: u16 = 0o1434;
const D2D4: u16 = 0o1333;

/// A move is four octal digits: the rank and file that it leaves, and those that it reaches.
fn entry(key: u64, mv: u16, weight: u16) -> Vec<u8> {
    [&key.to_be_bytes()[..], &mv.to_be_bytes(), &weight.to_be_bytes(), &[0; 4]].concat()
}

#[test]
fn a_weight_is_twice_the_wins_and_the_draws_and_never_zero() {
    let pgn = "1. e4 1-0 \n\n 1. e4 1/2-1/2 \n\n 1. e4 0-1 \n\n 1. d4 0-1";
    let expected = [entry(START, E2E4, 3), entry(START, D2D4, 1)].concat();
    assert_eq!(written(&tree_of(pgn, TreeOptions::new())), expected);
    assert_eq!(written(&tree_of(pgn, TreeOptions::new().min_games(2))), expected[..16]);
}

#[test]
fn large_weights_are_scaled_down_together() {
    let options = TreeOptions::new();
    let mut builder = TreeBuilder::new(options.clone());
    for (pgn, games) in [("e4 1-0", 40_000), ("d4 1-0", 400)] {
        let (game, _) = options.read(&records(pgn.as_bytes())[0]).unwrap();
        (0..games).for_each(|_| assert!(builder.add(game.clone()).unwrap()));
    }
    let expected = [entry(START, E2E4, u16::MAX), entry(START, D2D4, 655)].concat();
    assert_eq!(written(&builder.finish().unwrap()), expected);
}

#[test]
fn castling_and_promotions_have_their_codes_both_ways() {
    let fen = "r3k2r/1P6/8/8/8/8/8/R3K2R w KQkq - 0 1";
    let codes = [
        ("O-O", 0o0407),
        ("O-O-O", 0o0400),
        ("b8=N", 0o16171),
        ("bxa8=Q+", 0o46170),
        ("b8=B", 0o26171),
    ];
    for (san, code) in codes {
        let options = TreeOptions::new().position(position(fen));
        let bytes = written(&tree_of(&format!("[FEN \"{fen}\"] {san} *"), options.clone()));
        assert_eq!(bytes[8..10], u16::to_be_bytes(code), "{san}");
        let tree = Tree::from_book(&Book::read(&bytes[..]).unwrap(), options).unwrap();
        assert_eq!(tree.moves(tree.root())[0].san().to_string(), san);
        assert_eq!(written(&tree), bytes);
    }
}

#[test]
fn a_key_counts_en_passant_for_a_pinned_pawn() {
    let fen = "8/3p4/8/K3P2r/8/8/8/7k b - - 0 1";
    let options = TreeOptions::new().position(position(fen));
    let bytes = written(&tree_of(&format!("[FEN \"{fen}\"] d5 e6 *"), options));
    assert!(bytes.chunks(16).any(|entry| entry[..8] == 0xe51a_f365_da04_15d8_u64.to_be_bytes()));
}

#[test]
fn a_move_is_chosen_by_its_weight() {
    let bytes = [entry(START, E2E4, 3), entry(START, 0o1232, 0), entry(START, D2D4, 1)].concat();
    let book = Book::read(&bytes[..]).unwrap();
    let choose = |random| book.choose(&Chess::new(), random).unwrap().unwrap().to().to_string();
    assert_eq!([0, 1, 2, 3, 4].map(choose), ["e4", "e4", "e4", "d4", "e4"]);
    assert_eq!(book.choose(&position("k7/8/8/8/8/8/8/K7 w - - 0 1"), 0).unwrap(), None);
}

#[test]
fn damage_is_an_error_that_says_where() {
    let good = entry(START, E2E4, 1);
    let read = |more: &[u8]| Book::read(&[&good, more].concat()[..]);
    assert!(matches!(read(&good[..7]), Err(BookError::CutShort { offset: 16, .. })));
    assert!(matches!(read(&entry(5, E2E4, 1)), Err(BookError::OutOfOrder { offset: 16, .. })));
    assert!(matches!(read(&entry(START, 0o71434, 1)), Err(BookError::BadMove { offset: 16, .. })));
    assert_eq!([&b"\n"[..], b"\r\n"].map(|end| read(end).unwrap().len()), [1, 1]);
    let illegal = read(&entry(START, 0o1444, 1)).unwrap().moves(&Chess::new());
    assert!(matches!(illegal, Err(BookError::BadMove { offset: 16, .. })));
}

#[test]
fn a_file_over_the_limit_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(Book::MAX_BYTES + 16).unwrap();
    assert!(matches!(Book::open(file.path()), Err(BookError::TooLarge)));
}
