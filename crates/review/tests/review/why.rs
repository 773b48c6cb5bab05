//! What is said of a marked move.

use tabiya_review::{Review, ReviewedGame, tactics::Tactic};

use crate::{
    LIMIT, fixture, game, games,
    script::{Answer, MATE},
    scripted,
};

/// The refutation, the themes allowed and missed, and the sentence, also as they are read back.
fn explained(fen: &str, played: &str, before: Answer, after: Answer) -> String {
    let game = game(&format!("[FEN \"{fen} - - 0 1\"] {played} *"));
    let review = Review::from_engine(&game, scripted(&[before, after]), LIMIT).wait().unwrap();
    let game = ReviewedGame::new(game, review).unwrap();
    let text = game.annotated().unwrap().to_string();
    let it = game.explanation(0).unwrap();
    assert_eq!(ReviewedGame::from_evals(text.parse().unwrap()).unwrap().explanation(0), Some(it));
    let why = it.why.as_deref().unwrap();
    assert!(text.replace('\n', " ").contains(why), "{text}");

    let names = |themes: &[Tactic]| themes.iter().map(|it| format!("{it}@{} ", it.ply)).collect();
    let refutation: String = it.refutation.iter().map(|san| format!("{san} ")).collect();
    [refutation, names(&it.allowed), names(&it.missed), why.into()].join("| ")
}

#[test]
fn mates_come_first() {
    let fen = "3r2k1/5ppp/8/8/8/8/5PPP/R5K1 w";
    assert_eq!(
        explained(fen, "Ra7", (0, "h3"), (1 - MATE, "Rd1#")),
        "Rd1# | mateIn1@0 backRankMate@0 | | Allows Rd1#."
    );
    let fen = "3r2k1/5ppp/8/8/8/8/4RPPP/4R1K1 w";
    assert_eq!(
        explained(fen, "h3", (MATE - 2, "Re8+ Rxe8 Rxe8#"), (500, "Kf8 Kh2")),
        "Kf8 | | mateIn2@2 backRankMate@2 | Misses a back-rank mate in 2, starting with Re8+."
    );
    // The line does not get there, so it has no count.
    assert!(
        explained(fen, "h3", (MATE - 2, "Re8+"), (500, "Kf8"))
            .ends_with("| | | Misses a forced mate, starting with Re8+.")
    );
}

#[test]
fn material_is_named_with_its_tactic_and_the_line_is_cut() {
    assert_eq!(
        explained("r3k3/7p/8/1N6/8/8/7P/4K3 b", "h6", (-200, "Kd7"), (400, "Nc7+ Kd7 Nxa8 Ke6 h4")),
        "Nc7+ Kd7 Nxa8 | fork@0 | | Loses the rook to the fork Nc7+."
    );
    let fen = "6k1/5ppp/8/4n3/8/8/1B3PPP/6K1 w";
    assert_eq!(
        explained(fen, "h3", (500, "Bxe5 f6 Bd4"), (0, "Nd3 Bd4")),
        "Nd3 | | hangingPiece@0 | Misses Bxe5, which wins a free knight."
    );
    assert_eq!(
        explained("6k1/5ppp/2n5/8/8/8/1B3PPP/6K1 w", "Bxg7", (0, "h3"), (-400, "Kxg7 h3")),
        "Kxg7 | hangingPiece@0 | | Loses the bishop for a pawn to Kxg7."
    );
}

#[test]
fn material_that_goes_either_way_is_not_the_reason() {
    // The better move loses the rook too.
    assert_eq!(
        explained("r3k3/2N4p/8/8/8/8/7P/4K3 b", "Kf8", (100, "Kd7 Nxa8 Ke6"), (400, "Nxa8 Ke7")),
        "Nxa8 | | | After the answer Nxa8, Black goes from slightly worse to losing."
    );
}

#[test]
fn the_piece_that_is_named_is_the_one_that_is_won() {
    let fen = "rnb1k1nr/1ppp1ppp/p3pq2/1Bb5/4PP2/8/PPPPQ1PP/RNB1K1NR w";
    let text = explained(fen, "Ba4", (-70, "d4"), (-240, "Bxg1 Rxg1 Qd4 Rf1 Qxa4 Nc3"));
    assert!(text.ends_with("Loses the bishop to Bxg1 Rxg1 and the fork Qd4."), "{text}");
}

#[test]
fn a_recapture_that_is_put_off_is_still_a_trade() {
    let fen = "3qk3/6pp/5n2/1N4B1/8/8/5PPP/4K3 w";
    let text = explained(fen, "Bxf6", (-500, "Nc3"), (-1200, "Qa5+ Kf1 Qxb5+ Kg1 gxf6"));
    assert!(text.ends_with("Loses the knight to the fork Qa5+."), "{text}");
}

#[test]
fn what_is_given_up_by_choice_is_not_the_reason() {
    let fen = "3rr2k/1p4pp/3n4/8/1P2PPq1/PQ1P4/4N1PP/R4RK1 w";
    let text = explained(fen, "f5", (500, "Nc3 Qh5 Qd1 Qh6 Qf3 Rxe4 dxe4"), (-40, "Qxe2 Rf3"));
    assert_eq!(text, "Qxe2 | hangingPiece@0 | | Loses the knight to Qxe2.");
    let fen = "r4rk1/ppp2ppp/5q2/2bPp3/2BnQ3/2NP1P1P/PPP2P2/1K1R3R w";
    let text = explained(fen, "Rdf1", (20, "h4"), (-60, "a6 f4 exf4 a3"));
    assert!(text.starts_with("a6 | | | After the answer a6"), "{text}");
}

#[test]
fn a_capture_that_was_played_is_not_missed() {
    let fen = "2kr3r/1ppBqp2/pb1p1n2/8/PP1pP1Pp/1N1P1Q2/2P2PPB/R3R1K1 b";
    let text = explained(fen, "Qxd7", (220, "Nxd7 a5 Ba7"), (460, "Qxf6 Kb8"));
    assert!(text.ends_with("| | Loses the knight to Qxf6."), "{text}");
}

#[test]
fn a_new_queen_counts_for_more_than_a_pawn() {
    let fen = "3qkbnr/6pp/8/5PB1/p7/2r5/P4P1P/2RQ1RK1 b";
    let reply = "Qh5+ g6 fxg6 Rxc1 g7+ Kd7 gxh8=Q Rxf1+ Kxf1";
    let text = explained(fen, "Rc8", (-380, "Qxg5+"), (800, reply));
    assert!(text.contains("| Lets a pawn promote after Qh5+"), "{text}");
}

#[test]
fn a_stalemate_has_no_answer() {
    assert_eq!(
        explained("K7/8/8/1q6/8/8/8/7k b", "Qb6", (-950, "Kg2"), (0, "")),
        "| | | Draws by stalemate."
    );
}

#[test]
fn a_review_that_stored_no_answers_explains_nothing() {
    for game in games(fixture("released/reviewed.pgn")) {
        let review = Review::from_stored(&game).unwrap();
        assert!(review.moves.iter().any(|mv| mv.mark().is_some()));
        assert!(review.explain(&game).iter().all(Option::is_none));
    }
}

#[test]
fn a_pinned_pawn_that_is_never_taken_is_no_reason() {
    let fen = "rnb1k1nr/p2p1ppp/8/1pbN1N1P/4PBP1/3P1Q2/PqP5/R4KR1 w";
    let answer = "Qxa1+ Ke2 Bxg1 Nc7+ Kd8 Nxa8 Qxa2 Bc7+ Ke8 Qf4 Qxc2+ Kf1";
    let said = explained(fen, "Bd6", (259, "Kg2"), (-353, answer));
    let sentence = "| Loses a rook and a pawn after Qxa1+ Ke2 Bxg1 Nc7+ Kd8 Nxa8 Qxa2.";
    assert!(said.ends_with(sentence), "{said}");
}
