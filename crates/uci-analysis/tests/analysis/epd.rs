use proptest::{prelude::*, test_runner::RngSeed};
use tabiya_uci_analysis::{Epd, EpdError, Score, shakmaty::Position};

const ROOK: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w Q -";

fn epd(rest: &str) -> Result<Epd, EpdError> {
    format!("{ROOK}{rest}").parse()
}

#[test]
fn counters_come_from_the_fen_or_from_operations() {
    for rest in [" 7 30", " 7 30;", " hmvc 7; fmvn 30;", "\t7 30 id x"] {
        let position = epd(rest).unwrap().history().position().clone();
        assert_eq!((position.halfmoves(), position.fullmoves().get()), (7, 30), "{rest}");
    }
    assert_eq!(epd(";").unwrap(), epd("").unwrap());
}

#[test]
fn strings_may_hold_semicolons_and_quotes() {
    let epd = epd(r#" c0 "bm Kd1; \"no\""; id "a\b"; bm Ra8+!, a1a7 0-0-0"#).unwrap();
    assert_eq!((epd.operation("c0"), epd.id()), (Some(r#"bm Kd1; "no""#), Some(r"a\b")));
    assert_eq!(epd.best_moves().len(), 3);
}

#[test]
fn a_move_must_be_best_and_not_avoided() {
    let mate = epd(" bm Ra8").unwrap().best_moves()[0];
    for (rest, solved) in [
        ("", None),
        (" bm Ra7 Ra8", Some(true)),
        (" bm Ra7", Some(false)),
        (" am Ra7", Some(true)),
        (" am Ra8", Some(false)),
        (" bm Ra7; am Ra6", Some(false)),
    ] {
        assert_eq!(epd(rest).unwrap().is_solved_by(mate), solved, "{rest}");
    }
}

#[test]
fn errors_name_the_cause() {
    for (rest, words) in
        [(" bm Qh5;", "bm \"Qh5\""), (" id \"x;", "quote"), (" 0 1 moves a1a2", "moves")]
    {
        assert!(epd(rest).unwrap_err().to_string().contains(words), "{rest}");
    }
}

#[test]
fn operations_are_read_as_suites_write_them() {
    let usual = epd(r#" bm Ra8; id "x";"#).unwrap();
    for rest in [
        r#" id "x" bm Ra8"#,
        r#" BM Ra8; ID x"#,
        " ; bm Ra8 + ; id x",
        " bm Ra8 # ! id x\0",
        " id x; bm Ra8\x1a",
        r#" bm Ra8 c1 "bm Ra7" id x"#,
        r#" bm Ra8; "mate"; id x; c0 I am sure"#,
    ] {
        let epd = epd(rest).unwrap();
        assert_eq!((epd.best_moves(), epd.id()), (usual.best_moves(), usual.id()), "{rest}");
    }
}

#[test]
fn a_mate_at_most_that_long_solves_a_mate_test() {
    let m = epd(" bm Ra8").unwrap().best_moves()[0];
    for rest in [" dm 2;", " bm #2;", " 0 1 bm Ra7 dm 2"] {
        let solved = |score| epd(rest).unwrap().is_solved_with(m, Some(score)).unwrap();
        let scores =
            [Score::Mate(1), Score::Mate(2), Score::Mate(3), Score::Mated(1), Score::Cp(9)];
        assert_eq!(scores.map(solved), [true, true, false, false, false], "{rest}");
    }
    assert_eq!(epd(" bm #-2").unwrap().is_solved_with(m, Some(Score::Mated(2))), Some(true));
    assert!(epd(" dm two").is_err() && epd(" am #2").is_err());
}

#[test]
fn points_come_from_either_form_of_comment() {
    let moves = epd(" bm Ra8 Ra7 Ra6").unwrap().best_moves().to_vec();
    for rest in [r#" c0 "Ra8#=10, Ra7=2";"#, r#" c8 "10 2"; c9 "a1a8 a1a7";"#] {
        let epd = epd(rest).unwrap();
        assert_eq!(Vec::from_iter(moves.iter().flat_map(|&m| epd.points(m))), [10, 2, 0]);
        assert_eq!((epd.is_solved_by(moves[1]), epd.most_points()), (Some(false), Some(10)));
    }
    assert!(!epd(r#" c0 "depth=12"; c9 "1-0";"#).unwrap().is_test());
}

#[test]
fn rights_that_only_chess960_has_are_dropped_but_known() {
    let stale: Epd = "4rkr1/4p1p1/8/8/8/8/8/5K1R w K -".parse().unwrap();
    assert!(!stale.history().position().castles().any());
    assert!(stale.as_chess960().unwrap().position().castles().any());
    assert_eq!(epd("").unwrap().as_chess960(), None);
}

const PIECES: &str =
    r#"(bm|am|dm|id|c0|c8|c9|hmvc|fmvn|Ra8|a1a7|O-O-O|--|#|[0-9]{1,11}|[-+=,;"\\ ]| |[ -~é♔\x00])"#;

/// A bare `&str` would be compiled anew for each value.
fn pattern(regex: &str) -> impl Strategy<Value = String> {
    prop::string::string_regex(regex).unwrap()
}

proptest! {
    // `PROPTEST_CASES` makes this a longer search.
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_line_panics_and_all_its_moves_are_legal(
        pieces in prop::collection::vec(pattern(PIECES), 0..24),
        damage in prop::option::of((0..ROOK.len(), pattern("[kKqQpP1-9/ a-hwb_~-]"))),
        glue in pattern(" ?"),
    ) {
        let mut line = format!("{ROOK} {}", pieces.join(&glue));
        if let Some((at, letter)) = damage {
            line.replace_range(at..=at, &letter);
        }
        if let Ok(epd) = line.parse::<Epd>() {
            let mut moves = epd.best_moves().iter().chain(epd.avoid_moves());
            prop_assert!(moves.all(|&m| epd.history().position().is_legal(m)));
            prop_assert!(epd.as_chess960().is_none_or(|it| it.castling_mode().is_chess960()));
        }
    }
}
