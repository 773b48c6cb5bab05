use tabiya_uci_analysis::{
    Bound, Score, UciInfo, UciMove, Wdl, WhitePov, WhiteScore, best_info_by_rank, parse,
    parse_best_move, parse_info, pv_to_san,
    shakmaty::Color::{Black, White},
    white_pov_cp, white_pov_mate,
};

use crate::after;

#[test]
fn an_info_line_and_what_follows_from_it() {
    let line = "info depth 20 score cp 31 multipv 1 nps 900 pv e2e4 e7e5 g1f3";
    let info = parse_info(line).unwrap();
    assert_eq!((info.depth, info.score, info.nps), (Some(20), Some(Score::Cp(31)), Some(900)));
    assert_eq!((info.rank(), info.centipawns()), (1, Some(31)));
    assert_eq!((info.best_move(), info.display_text()), ("e2e4".parse().ok(), Some("+0.3".into())));
    assert_eq!(parse(line), Some(info));

    let bare = parse_info("info depth 5").unwrap();
    assert_eq!(
        (bare.rank(), bare.centipawns(), bare.best_move(), bare.display_text()),
        (1, None, None, None)
    );
}

#[test]
fn scores_as_text_and_centipawns() {
    for (score, text, centipawns) in [
        ("cp 130", "+1.3", 130),
        ("cp 150", "+1.5", 150),
        ("mate 5", "M5", 100_000),
        ("mate 3", "M3", 100_000),
        ("mate -3", "-M3", -100_000),
        ("mate -2", "-M2", -100_000),
        ("mate 0", "-M0", -100_000),
    ] {
        let info = parse_info(&format!("info score {score}")).unwrap();
        assert_eq!(
            (info.display_text().unwrap().as_str(), info.centipawns()),
            (text, Some(centipawns))
        );
        assert_eq!((-info.score.unwrap()).centipawns(), -centipawns);
    }
}

#[test]
fn bounded_and_other_lines_are_no_info() {
    for line in
        ["info score cp 5 lowerbound", "info score cp 5 wdl 1 2 3 upperbound", "readyok", ""]
    {
        assert_eq!(parse_info(line), None);
    }
    assert!(parse_info("info string lowerbound").is_some());
}

#[test]
fn only_a_bestmove_line_has_a_best_move() {
    assert_eq!(parse_best_move("bestmove e2e4 ponder e7e5"), "e2e4".parse().ok());
    assert_eq!(parse_best_move("bestmove (none)"), Some(UciMove::NULL));
    assert_eq!(parse_best_move("bestmove ???"), Some(UciMove::NULL));
    assert_eq!(parse_best_move("info string bestmove e2e4"), None);
}

#[test]
fn the_deepest_and_then_the_latest_line_holds_a_rank() {
    let infos = [
        "info depth 9 multipv 1 score cp 1",
        "info depth 9 multipv 2 score cp 2",
        "info depth 9 score cp 3",
        "info depth 8 multipv 2 score cp 4",
        "info depth 10 nodes 5000",
    ];
    let best = best_info_by_rank(infos.into_iter().filter_map(parse_info));
    let scores: Vec<_> = best.iter().map(|(&rank, info)| (rank, info.centipawns())).collect();
    assert_eq!(scores, [(1, Some(3)), (2, Some(2))]);
}

#[test]
fn a_line_in_san_ends_before_its_first_illegal_move() {
    let san = |from: &str, pv: &str| {
        let san = pv_to_san(&parse_info(&format!("info pv {pv}")).unwrap().pv, &after(from));
        san.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(san("", "e2e4 e7e5 g1f3"), "e4 e5 Nf3");
    assert_eq!(san("", "e2e4 0000 d2d4"), "e4");
    assert_eq!(san("f2f3", "e7e5 g2g4 d8h4 a2a3"), "e5 g4 Qh4#");
}

#[test]
fn whites_view_turns_score_bound_and_chances() {
    let wdl = Wdl { win: 1, draw: 2, loss: 3 };
    let info = UciInfo::new().score(Score::Cp(40)).bound(Bound::Lower).wdl(wdl);
    let view = |turn| {
        let white = WhitePov::new(&info, turn);
        (white.centipawns().unwrap(), white.bound.unwrap(), white.wdl.unwrap().win)
    };
    assert_eq!([view(White), view(Black)], [(40, Bound::Lower, 1), (-40, Bound::Upper, 3)]);
    assert_eq!([white_pov_cp(40, White), white_pov_cp(40, Black)], [40, -40]);
    assert_eq!(white_pov_mate(3, Black).mate_in(), Some(-3));
    assert_eq!(WhiteScore::new(Score::Mate(3), Black).for_side(Black), Score::Mate(3));
}

#[test]
fn mate_0_keeps_its_winner() {
    let [white_is_mated, black_is_mated] = [White, Black].map(|turn| white_pov_mate(0, turn));
    assert_eq!((white_is_mated.winner(), white_is_mated.centipawns()), (Some(Black), -100_000));
    assert_eq!((black_is_mated.winner(), black_is_mated.centipawns()), (Some(White), 100_000));
    assert!(black_is_mated > white_pov_mate(1, White));
}

#[test]
fn no_move_has_two_ranks() {
    let infos = [
        "info depth 7 multipv 1 score cp 18 pv d1d2",
        "info depth 7 multipv 2 score cp 10 pv c2c3",
        "info depth 8 multipv 1 score cp 25 lowerbound pv c2c3",
        "info depth 8 multipv 2 score cp 13 pv d1d2",
    ];
    let best = best_info_by_rank(infos.into_iter().filter_map(parse_info));
    assert_eq!(Vec::from_iter(best.values().map(|info| info.pv[0].to_string())), ["d1d2", "c2c3"]);
}
