use std::time::Duration;

use tabiya_uci_analysis::{
    Clocks, EngineAnalysis, FaultKind, Limit, WhitePov, parse_info, shakmaty::Color, white_pov_mate,
};

use crate::{after, follow};

#[test]
fn forms() {
    let line = "info depth 4 score cp 9 wdl 250 625 125 nodes 5 nps 6 time 7 pv e7e5 g1f3";
    let output = format!("{line}\ninfo string e7e5 (P: 50.00%)\nbestmove e7e5 ponder g1f3");
    let analysis = follow(&after("e2e4"), 1, &output).unwrap().pop().unwrap();
    let second = Duration::from_secs(1);
    let clocks = Limit::Clocks(Clocks::new(second, 2 * second));
    let values = (
        analysis,
        [Limit::Depth(1), Limit::Nodes(2), Limit::Time(second), clocks, Limit::Infinite],
        [Color::White, Color::Black].map(|turn| white_pov_mate(0, turn)),
        WhitePov::new(&parse_info(line).unwrap(), Color::Black),
        FaultKind::IllegalMove,
    );
    let json = serde_json::to_string(&values).unwrap();
    assert_eq!(values, serde_json::from_str(&json).unwrap());
    insta::assert_snapshot!(json);

    let for_readers =
        [r#","san":["e5","Nf3"]"#, r#","best_move_san":"e5""#, r#","white_score":{"cp":-9}"#];
    let bare = for_readers.iter().fold(json, |json, field| json.replace(field, ""));
    assert_eq!(values, serde_json::from_str(&bare).unwrap());

    let illegal = serde_json::to_string(&values.0).unwrap().replace("g1f3", "g1g3");
    assert!(serde_json::from_str::<EngineAnalysis>(&illegal).is_err());
}

#[test]
fn later_fields_are_stored_only_where_fields_have_names() {
    let plain = "info depth 4 score cp 9 pv e2e4";
    let full = format!("{plain} seldepth 9 hashfull 3\ninfo score cp 20 lowerbound pv d2d4 d7d5");
    let end = |output| follow(&after(""), 1, &format!("{output}\nbestmove d2d4")).unwrap().pop();
    let (plain, full) = (end(plain).unwrap(), end(&full).unwrap());
    let json = serde_json::to_string(&full).unwrap();
    assert_eq!(serde_json::from_str::<EngineAnalysis>(&json).unwrap(), full);

    let bytes = postcard::to_allocvec(&(&full, 7_u8)).unwrap();
    assert!(bytes.ends_with(&[1, 4, 0, 0, 0, 0, 7]), "depth, nodes, nps, time, cut_off, and 7");
    assert_eq!(postcard::from_bytes::<(EngineAnalysis, u8)>(&bytes).unwrap(), (plain, 7));
}
