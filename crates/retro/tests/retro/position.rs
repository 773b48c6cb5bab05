use tabiya_retro::{
    EnPassant, RetroPosition, Rules, Stock,
    shakmaty::{ByColor, Chess, Square},
};

use crate::{listed, position, unmove};

#[test]
fn bad_positions_get_their_reason() {
    let cases = [
        ("hello", "invalid board part in fen"),
        ("8/8/8/8/8/8/8/K7 w", "illegal position: missing king"),
        ("k7/8/8/8/8/8/8/R3K3 w", "illegal position: opposite check"),
        ("k7/8/8/8/8/8/8/4K3 w K", "illegal position: invalid castling rights"),
        ("k7/8/8/8/3p4/8/8/4K3 b - e3", "illegal position: invalid ep square"),
        ("R3k2R/8/8/8/8/8/8/4K3 b", "illegal position: impossible check"),
        ("k7/8/8/8/8/8/8/5K1R w H", "the castling rights are those of Chess960"),
    ];
    for (fen, reason) in cases {
        let error = fen.parse::<RetroPosition>().unwrap_err().to_string();
        assert!(error.starts_with(reason), "{fen}: {error}");
    }
}

#[test]
fn an_unusable_en_passant_square_is_ignored() {
    // No capturer; no pushed pawn; a check that the push cannot explain and the capture cannot end.
    for board in ["4k3/8/8/8/4P3/8/8/4K3", "4k3/8/8/8/8/8/8/4K3", "R3k3/8/8/8/3pP3/8/8/4K3"] {
        assert_eq!(position(&format!("{board} b - e3")), position(&format!("{board} b - -")));
    }
}

#[test]
fn lenient_rules_allow_impossible_checks_and_any_material() {
    let lenient = |fen| RetroPosition::from_fen(fen, Rules::Lenient).unwrap();
    for (fen, text) in
        [("8/7b/3k4/7n/7p/8/6K1/8 b", "g2g3"), ("4k3/pppppppp/8/8/3N4/8/8/4K3 b", "Pd4b3")]
    {
        assert!(!position(fen).is_legal(unmove(text)));
        let earlier = lenient(fen).retract(unmove(text)).unwrap();
        assert!(RetroPosition::from_chess(&earlier.to_chess(), Rules::Exact).is_err());
    }
}

#[test]
fn a_declined_en_passant_capture_is_not_lost() {
    let earlier = position("4k3/8/8/8/3pP3/8/8/4K3 w").retract(unmove("e8d8")).unwrap();
    assert_eq!(earlier.en_passant(), EnPassant::Unknown);
    assert!(earlier.is_legal(unmove("e4e2")) && earlier.is_legal(unmove("e4e3")));

    let from_fen = position(&earlier.to_string());
    assert!(!from_fen.is_legal(unmove("e4e2")));
    assert_eq!(from_fen.with_unknown_en_passant(), earlier);
}

#[test]
fn predecessors_cover_castling_and_en_passant() {
    let all = position("4k3/8/8/3pP3/8/8/8/R4RK1 b").predecessors(unmove("g1e1")).unwrap();
    let fens: Vec<_> = all.iter().map(ToString::to_string).collect();
    let states = ["K -", "KQ -", "K d6", "KQ d6"];
    assert_eq!(fens, states.map(|state| format!("4k3/8/8/3pP3/8/8/8/R3K2R w {state} 0 1")));
    assert_eq!(all[2].en_passant(), EnPassant::Possible(Square::D6));
}

#[test]
fn stocks_limit_what_comes_back_and_run_out() {
    let white = Stock { unpromotions: 1, ..Stock::default() };
    let black = Stock { pawns: 1, knights: 1, ..Stock::default() };
    let start = position("N7/8/7P/8/8/8/8/K1k5 b").with_stocks(ByColor { white, black });
    let changes: Vec<_> = listed(&start).into_iter().filter(|text| text.len() > 4).collect();
    assert_eq!(changes, ["Eh6g5", "Na1a2", "Na8b6", "Na8c7", "Nh6g5", "Ph6g5", "UNa8b7", "Ua8a7"]);

    let left = |text| start.retract(unmove(text)).unwrap().stocks().unwrap();
    assert_eq!(left("Eh6g5"), ByColor { white, black: Stock { pawns: 0, ..black } });
    assert_eq!(
        left("UNa8b7"),
        ByColor { white: Stock::default(), black: Stock { knights: 0, ..black } }
    );
}

#[test]
fn an_illegal_unmove_is_refused() {
    let start = RetroPosition::default();
    assert_eq!(start.to_chess(), Chess::default());
    assert_eq!(
        start.retract(unmove("g1f3")).unwrap_err().to_string(),
        "g1f3 is not a legal unmove in rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
    );
    assert!(unmove("e4e5").to_move(&start).is_err());
    assert!(start.predecessors(unmove("Qg8f6")).is_err());
}
