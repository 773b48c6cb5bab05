use std::num::NonZeroUsize;

use crate::{Files, assert_chosen, filter};

#[test]
fn length_and_scores() {
    let games = [
        "1. e4 {[%eval 0.3]} c5 2. Nf3 *",
        "{[%eval 0.2]} 1. e4 (1. d4 {[%eval 0.1]} d5 2. c4) e6 *",
        "1. d4 {+0.25/11 0.081s} *",
        "[A \"b\"] *",
    ];
    assert_chosen(
        &games,
        &[
            ("min-moves 2", "1"),
            ("max-moves 1", "234"),
            ("max-moves 0", "4"),
            ("has-evals", "13"),
            ("has-evals false", "1234"),
        ],
    );
}

#[test]
fn positions_by_any_order_of_moves() {
    let games = [
        "1. e4 c5 2. Nf3 d6 *",
        "1. Nf3 c5 2. e4 Nc6 *",
        "1. e4 e5 (1... c5 2. Nf3) *",
        "1. e3 c5 2. e4 Nf6 3. Nf3 Ng8 *",
        "1. e4 Nf6 2. e5 d5 *",
        "1. e4 d5 2. e5 Nf6 *",
    ];
    let sicilian = "position rnbqkbnr/pp1ppppp/8/2p5/4P3/5N2/PPPP1PPP/RNBQKB1R";
    assert_chosen(
        &games,
        &[
            ("moves e4 c5 Nf3", "12"),
            ("moves 1.e4 c5 2.Nf3", "12"),
            ("moves e2e4, c7-c5, g1f3", "12"),
            ("moves e4 e5|moves Nf3", "23"),
            ("moves e4 Nf6 e5 d5", "5"),
            ("moves ", "123456"),
            ("moves e4|invert", "24"),
            (sicilian, "124"),
            (&format!("{sicilian} w"), "4"),
            (&format!("{sicilian} b KQkq e3 7 9"), "12"),
            (&format!("{sicilian} b Kk"), ""),
            (&format!("{sicilian}|moves e4"), "1"),
        ],
    );
}

#[test]
fn material_of_either_colour() {
    let games = [
        r#"[FEN "4k2r/8/8/8/8/8/P7/R3K3 w - - 0 1"] *"#,
        r#"[FEN "r3k3/p7/8/8/8/8/7n/4K2R w - - 0 1"] 1. Rxh2 a5 *"#,
        r#"[FEN "r3k3/p7/8/8/8/8/7n/4K2R w - - 0 1"] 1. Rg1 (1. Rxh2) *"#,
        r#"[FEN "7k/P7/8/8/8/8/r7/1R2K3 w - - 0 1"] 1. a8=Q+ Rxa8 *"#,
    ];
    assert_chosen(
        &games,
        &[
            ("material KRPvKR", "124"),
            ("material r vs pr", "124"),
            ("material KQRvKR", "4"),
            ("material KRvKR|material KRNPvKR", "234"),
            ("material KPvK", ""),
            ("material KRP*vKRP*", "124"),
            ("material KRN*P*vKR", "1234"),
            ("material KRPPP*vKR", ""),
        ],
    );
}

#[test]
fn pawns_wherever_the_pieces_stand_and_the_ply_of_the_hit() {
    let games = ["1. Nf3 Nf6 2. d4 d5 3. c4 *", "1. d4 d5 2. Bf4 *", "1. d4 d6 *", "1. e4 d5 *"];
    let pawns = "pawns rnbqkbnr/ppp1pppp/8/3p4/3P4/8/PPP1PPPP/RNBQKBNR w KQkq - 0 2";
    assert_chosen(&games, &[(pawns, "12"), ("pawns 8/ppp1pppp/8/3p4/2PP4/8/PP2PPPP/8", "1")]);
    let (files, filter) = (Files::new(&[&games.join("\n")]), filter(pawns));
    let finder = filter.clone();
    let hits = filter.select(&files.inputs(), NonZeroUsize::MIN, move |record| finder.hit(record));
    let hits: Vec<_> = hits.unwrap().filter_map(|entry| entry.unwrap().value).collect();
    assert_eq!(hits, [Some(4), Some(2)]);
}

#[test]
fn a_fen_finds_the_game_that_starts_from_it() {
    for fen in ["r3k3/8/8/8/8/8/4P3/4K3 w KQkq - 0 1", "4rkr1/4p1p1/8/8/8/8/8/5K1R w K - 0 1"] {
        assert_chosen(&[&format!("[FEN \"{fen}\"] *")], &[(&format!("position {fen}"), "1")]);
    }
    let fen = "rk5r/8/8/8/8/8/8/RK5R w KQkq - 0 1";
    let games =
        [&format!("[FEN \"{fen}\"] *"), &format!("[Variant \"Chess960\"] [FEN \"{fen}\"] *")];
    assert_chosen(&games.map(String::as_str), &[(&format!("position {fen}"), "12")]);
}

#[test]
fn endings_go_by_the_last_position() {
    let games = [
        "1. f3 e5 2. g4 Qh4# 0-1",
        r#"[FEN "7k/8/5K2/8/8/8/8/6Q1 w - - 0 1"] 1. Qg6 *"#,
        "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 1/2-1/2",
        "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 5. Nc3 1/2-1/2",
        r#"[FEN "7k/8/8/8/8/8/8/KR6 w - - 99 80"] 1. Rb2 *"#,
        r#"[FEN "7k/8/6K1/8/8/8/8/1R6 w - - 99 80"] 1. Rb8# 1-0"#,
        r#"[FEN "7k/8/8/8/8/8/r7/KB6 w - - 0 1"] 1. Bxa2 *"#,
        // The first of the three positions still has its castling rights.
        "1. Nf3 Nf6 2. Rg1 Rg8 3. Rh1 Rh8 4. Rg1 Rg8 5. Rh1 Rh8 *",
        // The pawn is pinned, so d6 is no en passant square and the first position counts.
        r#"[FEN "8/3p4/8/K3P2r/8/8/8/7k b - - 0 1"] 1... d5 2. Ka6 Kh2 3. Ka5 Kh1 4. Ka6 Kh2 5. Ka5 Kh1 *"#,
    ];
    assert_chosen(
        &games,
        &[
            ("ends checkmate", "16"),
            ("ends stalemate", "2"),
            ("ends repetition", "39"),
            ("ends fifty-moves", "5"),
            ("ends insufficient", "7"),
            ("ends stalemate|ends insufficient|max-moves 1", "27"),
        ],
    );
}
