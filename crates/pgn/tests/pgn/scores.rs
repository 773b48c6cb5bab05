//! The scores of other programs.

use tabiya_pgn::Game;

/// The score of the start and of each move, or `-`.
fn scores(text: &str) -> String {
    let game: Game = text.parse().unwrap();
    let shown = |(node, _): (tabiya_pgn::Node<'_>, _)| {
        node.score().map_or("-".to_owned(), |score| score.to_string())
    };
    game.positions().map(shown).collect::<Vec<_>>().join(" ")
}

#[test]
fn match_runners_score_for_the_mover_and_count_plies() {
    assert_eq!(
        scores("1. e4 {book} d5 {-0.27/11\r\n0.108s} 2. d4 {0.00/9 0s, Draw} *"),
        "- - 0.27 0.0"
    );
    assert_eq!(
        scores(
            "1. f3 {-M4/9 1s} e5 {+M3/9 1s} 2. g4 {-M2/9 1s} Qh4# {+M1/9 0.1s, Black mates} 0-1"
        ),
        "- #-2 #-1 #-1 #-0"
    );
}

#[test]
fn tcec_scores_for_white() {
    assert_eq!(
        scores("1. e4 {d=26, wv=0.84, R50=50,} e5 { wv=-0.70, } 2. d4 {wv=M5,} d5 {wv=-M3} *"),
        "- 0.84 -0.7 #2 #-1"
    );
}

#[test]
fn chessbase_counts_centipawns() {
    assert_eq!(
        scores("1. e4 {[%eval 25,18]} e5 {[%eval -130,0]} 2. d4 {[%eval 32765,9]} *"),
        "- 0.25 -1.3 #2"
    );
    // Its list ends in -30000 whoever mates.
    assert_eq!(
        scores("{[%evp 0,5,19,31,\n32767,29996,29999,-30000]} 1. e4 f6 2. d4 g5 3. Qh5# 1-0"),
        "0.19 0.31 - #2 #1 #0"
    );
    assert_eq!(scores("{[%evp 2,3,10,20,30]} 1. e4 e5 2. d4 {[%eval 5,1]} d5 *"), "- - 0.1 0.05 -");
}

#[test]
fn the_list_does_not_reach_into_variations() {
    let game: Game = "{[%evp 0,2,19,31,40]} 1. e4 (1. d4 d5) e5 *".parse().unwrap();
    let d4 = game.root().children().nth(1).unwrap();
    assert_eq!((d4.score(), d4.next().unwrap().score()), (None, None));
}

#[test]
fn an_eval_comes_first_and_prose_is_no_score() {
    assert_eq!(scores("1. e4 {+0.25/11 0.1s} {[%eval 0.4]} *"), "- 0.4");
    for prose in ["1/2 5s", "0.25/11 5", "won 2.5/3 games", "awv=1.0", "wv=", "wv=--1.0", "[%evp]"]
    {
        assert_eq!(scores(&format!("{{{prose}}} 1. e4 {{{prose}}} *")), "- -", "{prose}");
    }
    let game: Game = "1. e4 {+0.25/11 0.1s} *".parse().unwrap();
    assert_eq!(game.root().next().unwrap().eval(), None);
}
