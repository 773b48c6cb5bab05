//! The clocks and scores that sites and programs leave in comments.

use tabiya_pgn::{Clocks, Game, MoveTimes, Reader, Record};

/// Each move's value in each game, with `-` for none. A tree and a walk over the record must agree.
fn times(pgn: &str, pick: fn(MoveTimes) -> Option<std::time::Duration>) -> Vec<String> {
    let show = |times| pick(times).map_or("-".into(), |time| time.as_secs_f64().to_string());
    let (mut reader, mut record) = (Reader::new(pgn.as_bytes()), Record::new());
    let mut games = Vec::new();
    while reader.read_record(&mut record).unwrap() {
        let (mut clocks, mut walked) = (Clocks::new(record.tags()), Vec::new());
        record.for_each_ply(|ply| walked.push(clocks.after_ply(ply))).unwrap();
        let (game, mut clocks) = (record.to_game().unwrap(), Clocks::new(record.tags()));
        assert!(game.main_line().map(|node| clocks.after_node(node)).eq(walked[1..].to_vec()));
        games.push(walked[1..].iter().copied().map(show).collect::<Vec<_>>().join(" "));
    }
    games
}

fn clocks(pgn: &str) -> Vec<String> {
    times(pgn, |times| times.clock)
}

fn spent(pgn: &str) -> Vec<String> {
    times(pgn, |times| times.spent)
}

fn scores(pgn: &str) -> Vec<String> {
    let of_game = |game: Game| {
        let scores =
            game.main_line().map(|node| node.score().map_or("-".into(), |it| it.to_string()));
        scores.collect::<Vec<_>>().join(" ")
    };
    Reader::new(pgn.as_bytes()).games().map(|game| of_game(game.unwrap())).collect()
}

fn file(name: &str) -> String {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/pgn/comments");
    std::fs::read_to_string(format!("{folder}/{name}.pgn")).unwrap()
}

#[test]
fn a_berserk_has_no_increment() {
    let pgn = file("berserk-time-spent");
    assert_eq!(spent(&pgn), ["- - 1 1 3 3"]);
    let elsewhere = pgn.replace("Rated Blitz tournament", "Club").replace("lichess.org", "x");
    assert_eq!(spent(&elsewhere), ["- - 3 1 5 3"]);
}

#[test]
fn a_daily_game_on_chess_com_has_no_clock() {
    let pgn = file("chesscom-daily-clock");
    assert_eq!(clocks(&pgn), ["- - - - - -"]);
    assert_eq!(spent(&pgn), ["7245 72 81 42110 250 24630"]);
    assert!(pgn.parse::<Game>().unwrap().tags().is_correspondence());
}

#[test]
fn two_parts_are_hours_or_minutes_by_the_control() {
    let pgn = file("clock-hours-minutes");
    assert_eq!(clocks(&pgn), ["7140 7080 6900 6600 6060 6420"]);
    assert_eq!(spent(&pgn), ["- - 240 480 840 180"]);
    assert_eq!(clocks(&pgn.replace("7200", "120")), ["119 118 115 110 101 107"]);
    assert_eq!(clocks(&pgn.replace("7200", "?")), ["- - - - - -"]);
    assert_eq!(clocks("1. e4 {[%clk 4:59]} e5 2. f4 {[%clk 1:59]} *"), ["299 - 119"]);
    assert_eq!(clocks("1. e4 {[%clk 1:00:05]} e5 2. f4 {[%clk 59:30]} *"), ["3605 - 3570"]);
}

#[test]
fn time_spent_needs_a_control_that_can_be_read() {
    let expected = [
        "- - 10 10 10 10 10",
        "- - 1 1 0",
        "- - 10 60",
        "- - - -",
        "- - - -",
        "- - 7 3",
        "- - - -",
    ];
    assert_eq!(spent(&file("clocks")), expected);
    assert_eq!(spent("[TimeControl \"2:00+1\"]\n1. e4 {0:02:00} e5 2. f4 {0:01:50} *"), ["- - -"]);
}

#[test]
fn servers_and_match_programs_have_clocks_of_their_own() {
    assert_eq!(clocks(&file("icc-bare-clock")), ["298 296 291 292 284 287"]);
    assert_eq!(clocks(&file("engine-clocks")), ["- - 1682.391 1573.839", "10.019 9.992 - -"]);
    assert_eq!(spent(&file("engine-clocks")), ["- - 120.609 229.161", "0.081 0.108 0 1.2"]);
    assert_eq!(
        spent("1. e4 {d=9, mt=00:00:47, wv=0.10,} e5 {0.5s} 2. f4 {5/9 90ms} *"),
        ["47 0.5 0.09"]
    );
    assert_eq!(clocks("1. e4 {10:30} e5 {at 0:10:30} *"), ["- -"]);
}

#[test]
fn each_program_s_scores_are_turned_to_white_s_side() {
    assert_eq!(scores(&file("arena-scores")), ["0.3 0.25 -0.2 5.1 5.2 5.15"]);
    assert_eq!(scores(&file("c-chess-cli-scores")), ["0.3 0.25 -0.2 5.1 5.2 5.15"]);
    assert_eq!(scores(&file("openbench-scores")), ["0.25 0.2 0.0 #1 #0"]);
    assert_eq!(scores(&file("chessbase-mate")), ["-0.6 -0.5 #-1 -11.0", "0.3 0.3 0.0 #1 #0"]);
    let others =
        "1. e4 {[%eval 0.31/30]} e5 {+0.31 9/12 80 4051} 2. f4 {M3/9 5ms} f5 {-M2/9 5ms} *";
    assert_eq!(scores(others), ["0.31 -0.31 #2 #2"]);
}

#[test]
fn a_number_in_a_user_s_words_is_no_score() {
    for words in ["1/2 a point", "won 3/4", "3/4", "2.5/3", "+2.5/3 so far", "on +1.5/2", "1/2 3"] {
        assert_eq!(scores(&format!("1. e4 {{{words}}} *")), ["-"], "{words}");
    }
}

#[test]
fn a_score_has_its_own_depth() {
    let pgn = "1. e4 {+0.5/7 0.1s [%eval 0.5]} e5 {+0.5/7 0.1s [%eval 2]} 2. f4 {[%eval 0.3/30]} *";
    let game: Game = pgn.parse().unwrap();
    let depths: Vec<_> = game.main_line().map(|node| node.score_depth()).collect();
    assert_eq!(depths, [Some(7), None, Some(30)]);
    let is_own: Vec<_> = game.main_line().map(|node| node.score() == node.own_score()).collect();
    assert_eq!(is_own, [true, false, false]);
}

#[test]
fn scores_for_white_are_not_taken_for_the_mover_s() {
    let pgn = "1. e4 {-0.05/9 3} e5 {0.30/9 2} 2. Qh5 {-0.40/9 3} Nc6 {-0.45/9 4} *";
    assert_eq!(scores(pgn), ["- - - -"]);
    let mut record = Record::new();
    Reader::new(pgn.as_bytes()).read_record(&mut record).unwrap();
    record.for_each_ply(|ply| assert_eq!((ply.score(), ply.score_depth()), (None, None))).unwrap();
    assert_eq!(scores(&pgn.replace("{0.30", "{-0.30")), ["- - - -"]);
    assert_eq!(scores(&pgn.replace("{0.30", "{+0.30")), ["-0.05 -0.3 -0.4 0.45"]);
}
