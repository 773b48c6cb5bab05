//! Habits that run through whole files. The scanner must take them, or they are many times as slow.

use proptest::prelude::*;
use tabiya_pgn::{Reader, internals};

use crate::{assert_routes_agree, games, records, uci};

const GAME: &str = "[Event \"Club\"]\n[White \"Ada\"]\n[Result \"1/2-1/2\"]\n\n\
    1. e4 Nf6 2. e5 d5 3. exd6 {in passing} Bf5 4. dxc7 (4. Nf3!? Nc6) 4... e6\n\
    5. cxb8=Q Bb4 6. Bb5+ $18 Kf8 7. Nf3 Rxb8 8. O-O 1/2-1/2\n\n";

/// Text and what a writer has in its place. `~` stands for a byte of Windows-1252.
const HABITS: &[&[(&str, &str)]] = &[
    &[("Ada", "Ad~")],
    &[("in passing", "~ ~")],
    &[("Ada", "Zoë")],
    &[("O-O", "0-0")],
    &[("O-O", "o-o")],
    &[("O-O", "00")],
    &[("Club", "The \\\"Club\\\"")],
    &[("Club", "C:\\Club")],
    &[("Club", "The \"Club\" cup")],
    &[("\"Ada\"", "Ada")],
    &[("[White ", "[ White\t "), ("\"]", "\" ]")],
    &[("\"]\n[", "\"]\n\n[")],
    &[("[Event", "\u{feff}[Event")],
    &[("[Event \"Club\"]\n[White \"Ada\"]\n[Result \"1/2-1/2\"]\n\n", "")],
    &[(" e4", " e2-e4"), ("Nf6", "Ng8-f6"), ("Bb5+", "Bf1-b5+"), ("Rxb8", "Ra8xb8")],
    &[(" e4", " e2e4"), ("Nf6", "g8f6"), ("cxb8=Q", "c7b8q")],
    &[("=Q", "Q")],
    &[("Bb5+", "Bb5")],
    &[("Bb5+", "Bb5 +")],
    &[("Bb5+", "Bb5++")],
    &[("dxc7", "dc7")],
    &[("exd6", "exd6 e.p.")],
    &[("exd6", "exd6ep")],
    &[("$18", "+-")],
    &[("$18", "±"), ("Kf8", "Kf8=")],
    &[("Nf", "♘f"), ("Kf8", "♚f8")],
    &[("in passing", "\"in passing\"")],
    &[("{in passing}", "; in passing\n")],
    &[(" Bf5", " Bf5,")],
    &[(". ", ".")],
    &[("5. ", "5 "), ("6. ", "6.    ")],
    &[("7. ", "7.\u{a0}"), ("4...", "4…")],
    &[(" 1/2-1/2\n", " ½-½\n")],
    &[(" 1/2-1/2\n", "\n")],
    &[(" 1/2-1/2\n", " 1/2-1/2 {agreed}\n")],
    &[(" Kf8 ", "\tKf8\t")],
    &[("\n", " ")],
    &[("\n", "\r\n")],
    &[("\n", "\r")],
];

fn file(habits: &[usize]) -> Vec<u8> {
    let changes = habits.iter().flat_map(|&index| HABITS[index]);
    let text = changes.fold(GAME.repeat(3), |text, (from, to)| text.replace(from, to));
    text.bytes().map(|byte| if byte == b'~' { 0xe9 } else { byte }).collect()
}

/// A file with a few of them.
pub(crate) fn mix() -> impl Strategy<Value = Vec<u8>> {
    prop::collection::vec(0..HABITS.len(), 1..5).prop_map(|habits| file(&habits))
}

fn assert_scanned(bytes: &[u8]) {
    let shown = String::from_utf8_lossy(bytes);
    assert_routes_agree(bytes, 5, usize::MAX);
    let all = records(Reader::new(bytes), 1);
    assert_eq!(all.len(), 3, "{shown}");
    assert!(all.iter().all(|(it, _)| it.as_ref().is_some_and(internals::was_scanned)), "{shown}");
    for game in games(bytes) {
        assert_eq!(uci(&game.unwrap()), uci(&GAME.parse().unwrap()), "{shown}");
    }
}

#[test]
fn each_habit_is_scanned_and_changes_no_move() {
    (0..HABITS.len()).for_each(|habit| assert_scanned(&file(&[habit])));
}

#[test]
fn the_commonest_are_scanned_in_any_mix() {
    let common = [0, 3, 6, 13, 14, 16, 17, 23, 33, HABITS.len() - 1];
    for chosen in 0..1 << common.len() {
        let is_chosen = |(index, _): &(usize, &usize)| chosen >> index & 1 == 1;
        let mut habits: Vec<_> =
            common.iter().enumerate().filter(is_chosen).map(|it| *it.1).collect();
        // Tags that are gone have no habits.
        habits.sort_by_key(|&habit| habit != 13);
        let all = records(Reader::new(&file(&habits)[..]), 1);
        let scanned = all.iter().flat_map(|it| &it.0).filter(|it| internals::was_scanned(it));
        assert_eq!(scanned.count(), 3, "{habits:?}");
    }
}

#[test]
fn other_piece_letters_are_scanned() {
    // In French, `R` is the king.
    let french = GAME.replace('R', "T").replace('K', "R").replace('N', "C").replace('B', "F");
    let french = french.replace("=Q", "=D").replace("Tesult", "Result").repeat(2);
    let reader = || Reader::new(french.as_bytes()).piece_letters("RDTFC".parse().unwrap());
    let all = records(reader(), 1);
    assert!(all == records(internals::grammar_only(reader()), 1));
    assert!(all.iter().flat_map(|it| &it.0).all(internals::was_scanned));
    for game in reader().games() {
        let game = game.unwrap();
        assert_eq!(game.warnings(), []);
        assert_eq!(game, GAME.parse().unwrap());
    }
}

#[test]
fn long_comments_are_jumped_over_alike() {
    let comment = |len: usize| format!("{{{}\n[%x] é}}", "1. e4 (1-0 ".repeat(len));
    let game = |len| GAME.replace("{in passing}", &comment(len)).replace("$18", &comment(3 * len));
    let text: String = (0..60).map(|len| game(7 * len)).collect();
    assert_eq!(assert_routes_agree(text.as_bytes(), 5000, usize::MAX).len(), 60);
}
