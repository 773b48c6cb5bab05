//! The small typed values.

use std::{fmt::Display, str::FromStr};

use tabiya_pgn::{Date, Eval, Game, MoveToken, Nag, TimeControl, shakmaty::Color};

/// Each text reads as the one after its `>`, or as itself; the bad ones do not read.
fn check<T: FromStr + Display>(good: &str, bad: &[&str]) {
    for case in good.split(' ') {
        let (text, written) = case.split_once('>').unwrap_or((case, case));
        assert_eq!(
            text.parse::<T>().ok().map(|value| value.to_string()).as_deref(),
            Some(written),
            "{text}"
        );
    }
    bad.iter().for_each(|text| assert!(text.parse::<T>().is_err(), "{text}"));
}

#[test]
fn dates() {
    check::<Date>(
        "2024.02.29 ????.??.?? 1851>1851.??.?? 2024-1-5>2024.01.05 1999.00.00>1999.??.?? 19??.03.??>????.03.??",
        &["", "01/02/2024", "2023.02.29", "2024.13.01", "2024.01.01.01", "+024"],
    );
}

#[test]
fn time_controls() {
    check::<TimeControl>(
        "- *180 180+2 60+0>60 95.26+0.953 40/5400+30:1800+30",
        &["?", "", "3|2", "1+", "-5"],
    );
}

#[test]
fn evals() {
    check::<Eval>(
        "0.0 0.4 -0.05 12.0 #3 #-3 +1.5>1.5 #+2>#2 0.17,20>0.17 0.285>0.28 -21474836.48",
        &["", "NaN", "inf", "1e99", "#", "#x", "0,x"],
    );
}

#[test]
fn nags() {
    check::<Nag>("$0 $255 ?!>$6 +−>$18 ⩲>$14", &["$256", "$", "$+1", "!!!"]);
    assert_eq!((Nag::BLUNDER.sign(), Nag(200).sign()), (Some("??"), None));
}

#[test]
fn every_small_score_is_read_as_it_is_written() {
    for score in (-1100..1100).map(Eval::Centipawns) {
        assert_eq!(score.to_string().parse(), Ok(score));
    }
}

#[test]
fn moves() {
    check::<MoveToken>(
        "e4 Nbxd7+ R1a3 Qh4e1# exd8=Q O-O-O -- N@f3 g1f3 ed5 e2-e4>e2e4 0-0+>O-O+ ♞c6>Nc6 a7a8q>a7a8=Q exd6ep>exd6 nf3>Nf3 00>O-O",
        &["", "e9", "Sf3", "e4 ", "O", "e4e"],
    );
}

#[test]
fn typed_tags() {
    let text = "[Date \"????.??.??\"] [UTCDate \"2013.01.02\"] [WhiteElo \"1500?\"] [BlackElo \"0\"] [Black \"?\"] \
                [TimeControl \"?\"] [Result \"½-½\"] 1/2-1/2";
    let game: Game = text.parse().unwrap();
    let tags = game.tags();
    assert_eq!(tags.date(), "2013.01.02".parse().ok());
    assert_eq!((tags.rating(Color::White), tags.rating(Color::Black)), (Some(1500), None));
    assert_eq!((tags.player(Color::Black), tags.time_control()), (None, None));
    assert_eq!(tags.result(), Some(game.result()));
}
