//! Games that are copied together must read back as the same games.

use std::fs;

use tabiya_pgn::{Output, Reader, Record};

use crate::Scratch;

/// Every way for a file to start and to end that could run into its neighbour.
const GAMES: [&[u8]; 14] = [
    b"[White \"a\"]\n\n1. e4 e5",
    b"1. d4 d5 *",
    b"1. c4",
    b"[White \"only tags\"]\n",
    b"[Black \"other tags\"]\r\n\r\n",
    b"[Result \"1-0\"]\r\r1. f4\r",
    b"[White \"b\"]\n\n1. b3 ; 1-0",
    b"[White \"c\"]\n\n1. g3 0-1 {after the result}",
    b"{before the moves} 1. a3 1/2-1/2",
    b"{before the tags}\n[White \"d\"]\n\n1. h3 *\n",
    b"\xef\xbb\xbf[White \"e\"] 1. Nf3 *",
    b"\xef\xbb\xbf1. Nc3",
    b"%escape\n[White \"f\"]\n\n1. e3 *",
    b"[FEN \"4k3/8/8/8/8/8/8/4K2R b K - 0 9\"]\n\n9... Kd7",
];

fn records(bytes: &[u8]) -> Vec<Record> {
    let (mut reader, mut record, mut all) = (Reader::new(bytes), Record::new(), Vec::new());
    while reader.read_record(&mut record).unwrap() {
        all.push(record.clone());
    }
    all
}

fn copy(games: &[Record]) -> Vec<u8> {
    let dir = Scratch::new();
    let mut output = Output::create(dir.path("out")).unwrap();
    games.iter().for_each(|game| output.copy(&game.into()).unwrap());
    output.finish().unwrap();
    fs::read(dir.path("out")).unwrap()
}

fn rewritten(games: &[Record]) -> Vec<String> {
    games.iter().map(|game| game.to_game().unwrap().to_string()).collect()
}

#[test]
fn any_two_games_stay_two() {
    for (first, second) in GAMES.iter().flat_map(|first| GAMES.map(|second| (first, second))) {
        let games = [records(first), records(second)].concat();
        let joined = copy(&games);
        let text = String::from_utf8_lossy(&joined);
        assert_eq!(rewritten(&records(&joined)), rewritten(&games), "{text:?}");
    }
}

#[test]
fn a_game_gets_its_result_only_where_it_would_run_on() {
    let join = |second: usize| copy(&[records(GAMES[0]), records(GAMES[second])].concat());
    assert_eq!(join(1), b"[White \"a\"]\n\n1. e4 e5\n\n*\n\n1. d4 d5 *");
    assert_eq!(join(3), b"[White \"a\"]\n\n1. e4 e5\n\n[White \"only tags\"]\n");
}

#[test]
fn a_rewritten_game_is_kept_apart_from_a_copied_one() {
    let dir = Scratch::new();
    let mut output = Output::create(dir.path("out")).unwrap();
    output.copy(&(&records(GAMES[0])[0]).into()).unwrap();
    output.write_game("1. d4 *\n\n").unwrap();
    output.finish().unwrap();
    assert_eq!(dir.read("out"), "[White \"a\"]\n\n1. e4 e5\n\n*\n\n1. d4 *\n\n");
}
