use std::time::Duration;

use tabiya_uci_protocol::{
    BestMove, Bound, CurrLine, ParseErrorKind, Score, UciInfo, UciOption, UciResponse, Wdl,
};

use crate::moves;

fn info(line: &str) -> UciInfo {
    match line.parse() {
        Ok(UciResponse::Info(info)) => info,
        other => panic!("{other:?}"),
    }
}

#[test]
fn each_field_of_info_lands_in_its_own_place() {
    let line = "info depth 1 seldepth 2 multipv 3 score mate -130 upperbound wdl 4 5 6 movesleft 7 \
        nodes 8000000000 nps 9 hashfull 10 tbhits 11 sbhits 12 cpuload 13 time 14 currmove a2a3 \
        currmovenumber 15 refutation b2b3 b7b6 currline 16 c2c3 pv d2d3 0000 string depth  9";
    let built = (UciInfo::new().depth(1).seldepth(2).multipv(3).score(Score::Mated(130)))
        .bound(Bound::Upper)
        .wdl(Wdl { win: 4, draw: 5, loss: 6 });
    let built = built.movesleft(7).nodes(8_000_000_000).nps(9).hashfull(10).tbhits(11).sbhits(12);
    let built = built.cpuload(13).time(Duration::from_millis(14)).currmove(moves("a2a3")[0]);
    let built = built.currmovenumber(15).refutation(moves("b2b3 b7b6")).pv(moves("d2d3 0000"));
    let built = built.currline(CurrLine::new(moves("c2c3")).cpu(16)).string("depth  9");
    assert_eq!(built.to_string(), line);
    assert_eq!(info(line), built);
}

#[test]
fn unknown_and_broken_fields_are_kept_and_cost_no_neighbour() {
    let read =
        info("info eps 7 depth time 1.5 wdl 1 2 nodes 9 ebf 2 score cp nps -1 pv e2e4 zz d7d5");
    let mut expected = UciInfo::new().nodes(9).pv(moves("e2e4"));
    expected.unknown = "eps 7 ebf 2 zz d7d5".into();
    expected.broken = "depth time 1.5 wdl 1 2 score cp nps -1".into();
    assert_eq!(read, expected);
    assert_eq!(info(&read.to_string()), expected);
}

#[test]
fn every_bestmove_ends_the_search() {
    for none in ["0000", "(none)", "none", "NULL", "null", "a1a1", "a1a1 ponder e2e4"] {
        assert_eq!(format!("bestmove {none}").parse(), Ok(UciResponse::from(BestMove::none())));
        let line = format!("bestmove e2e4 ponder {none}");
        assert_eq!(line.parse(), Ok(UciResponse::from(BestMove::new(moves("e2e4")[0]))));
    }
    for (line, kept) in
        [(&b"bestmove"[..], ""), (b"bestmove O-O", "O-O"), (b"bestmove \xff", "\u{fffd}")]
    {
        let Ok(UciResponse::BestMove(best)) = UciResponse::from_bytes(line) else { panic!() };
        assert_eq!((best.best, best.unreadable.as_deref()), (None, Some(kept)));
    }
}

#[test]
fn odd_options_that_have_a_meaning() {
    for (line, meaning) in [
        ("Score type type combo var A default B c", UciOption::combo("Score type", "B c", ["A"])),
        (
            "Style type combo default default var default var x",
            UciOption::combo("Style", "default", ["default", "x"]),
        ),
        ("Skill type spin min -5 max 9 default 2", UciOption::spin("Skill", 2, -5..=9)),
        (
            "Seed type spin default 0 max 18446744073709551615",
            UciOption::spin("Seed", 0, i64::MIN..=i64::MAX),
        ),
        ("CPuct type spin default 1.5 min 0 max 9.5", UciOption::string("CPuct", "1.5")),
        ("Ponder type check default True", UciOption::check("Ponder", true)),
        ("Book type string", UciOption::string("Book", "")),
        ("Clear type button default false", UciOption::button("Clear")),
    ] {
        assert_eq!(format!("option name {line}").parse(), Ok(UciResponse::Option(meaning)));
    }
}

#[test]
fn a_known_response_with_bad_arguments_names_the_token() {
    for (line, token, column) in [
        ("id version 3", "version", 4),
        ("registration maybe", "maybe", 14),
        ("option name X type dial", "dial", 20),
        ("option name X type spin default big", "big", 33),
        ("option name X type check default 2", "2", 34),
        ("option name type check", "type", 13),
    ] {
        let error = line.parse::<UciResponse>().unwrap_err();
        assert_eq!(
            (error.kind(), error.token(), error.column()),
            (ParseErrorKind::BadArgument, token, column)
        );
    }
}

#[test]
fn scores_are_ordered_and_negate_without_losing_the_winner() {
    use Score::{Cp, Mate, Mated};
    let rising = [
        Mated(0),
        Mated(1),
        Mated(200),
        Cp(-200_000),
        Cp(0),
        Cp(200_000),
        Mate(200),
        Mate(1),
        Mate(0),
    ];
    assert!(rising.is_sorted_by(|a, b| a < b));
    assert!(rising.iter().map(|&score| -score).eq(rising.into_iter().rev()));
    assert_eq!(-Cp(i32::MIN), Cp(i32::MAX));
    assert_eq!(info(&UciInfo::new().score(Mate(0)).to_string()).score, Some(Mate(1)));
}

#[test]
fn scores_display_in_pawns() {
    let shown = [130, 31, 150, 0, -4, -5, -96, i32::MIN].map(|cp| Score::Cp(cp).to_string());
    assert_eq!(shown, ["+1.3", "+0.3", "+1.5", "+0.0", "+0.0", "-0.1", "-1.0", "-21474836.5"]);
    let (cp, mate) = (Score::Cp(5), Score::mate(-12));
    assert_eq!(format!("{cp:+.2}|{cp:<6}|{mate:>6.2}|{}", -mate), "+0.05|+0.1  |  -M12|M12");
}

#[test]
fn the_type_of_an_option_may_have_capitals() {
    for (given, usual) in [("String default a", "string default a"), ("CHECK", "check")] {
        let read = |kind| format!("option name Book type {kind}").parse::<UciResponse>().unwrap();
        assert_eq!(read(given), read(usual));
    }
}
