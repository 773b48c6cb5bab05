//! Finished games, draws and odd positions.

use tabiya_uci_server::protocol::{BestMove, Score};

use crate::{answer, run};

#[test]
fn finished_positions_have_a_score_and_no_move() {
    for (fen, score) in [
        ("fen R5k1/5ppp/8/8/8/8/8/4K3 b - -", Score::mate(0)),
        ("fen 7k/5Q2/6K1/8/8/8/8/8 b - -", Score::Cp(0)),
    ] {
        let answer = answer(fen, "depth 5");
        assert_eq!((answer.last().score, &answer.best), (Some(score), &BestMove::none()));
    }
}

#[test]
fn the_loser_takes_a_third_repetition_but_a_second_is_no_draw() {
    let (start, cycle) = ("fen 1n2k3/8/8/8/8/8/8/QR2K3 w - - 0 1 moves", "e1d1 b8c6 d1e1 c6b8");
    let third = answer(&format!("{start} {cycle} e1d1 b8c6 d1e1"), "depth 6");
    assert_eq!((third.played().as_str(), third.last().score), ("c6b8", Some(Score::Cp(0))));
    let second = answer(&format!("{start} e1d1 b8c6 d1e1"), "depth 6");
    assert!(second.last().centipawns() < Some(-500));
}

#[test]
fn a_perpetual_check_is_a_draw() {
    let answer = answer("fen 6k1/6p1/8/7Q/8/8/qr4PP/1r3N1K w - - 0 1", "depth 10");
    assert_eq!(answer.last().score, Some(Score::Cp(0)));
}

#[test]
fn fifty_moves_draw_unless_the_last_one_mates() {
    let drawn = answer("fen 8/8/8/4k3/8/8/8/R3K3 w - - 99 80", "depth 6");
    assert_eq!(drawn.last().score, Some(Score::Cp(0)));
    let mated = answer("fen 4k3/8/4K3/8/8/8/8/R7 w - - 99 80", "depth 6");
    assert_eq!(mated.last().score, Some(Score::mate(1)));
}

#[test]
fn a_lone_minor_piece_cannot_win() {
    let answer = answer("fen 8/8/8/4k3/8/8/8/1B2K3 w - -", "depth 6");
    assert_eq!(answer.last().score, Some(Score::Cp(0)));
}

#[test]
fn composed_positions_are_searched() {
    for position in [
        "fen qqqqkqqq/qqqqqqqq/8/8/8/8/QQQQQQQQ/QQQQKQQQ w - -",
        "fen rnbqkbnr/pppppppp/8/PPPPPPPP/PPPPPPPP/PPPPPPPP/PPPPPPPP/4K3 w kq -",
        "fen 4k3/8/3N1N2/8/8/8/8/K3R3 b - -",
        "fen 4k3/8/8/8/8/8/4P3/4K3 w - - 4294967295 4294967295",
        "fen kBQQQQQQ/BR5Q/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQ1 w - -",
        "startpos moves e2e4 0000 d2d4",
    ] {
        assert!(answer(position, "nodes 20000").best.best.is_some(), "{position}");
    }
}

#[test]
fn a_refused_position_gets_no_move() {
    for bad in [
        "startpos moves e2e4 e2e4",
        "fen 8/8/8/8/8/8/8/8 w - -",
        "fen 4k3/4R3/8/8/8/8/8/4K3 w - -",
        "fen nonsense",
        "startpos moves e2e4 castle",
        "fen kBQQQQQQ/BR5Q/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - -",
    ] {
        let text = run(&format!("position startpos\nposition {bad}\ngo perft 1\ngo depth 1"));
        assert!(text.starts_with("info string position: "), "{text}");
        assert!(text.ends_with("bestmove 0000\n") && !text.contains("Nodes"), "{text}");
    }
}

#[test]
fn stale_castling_and_en_passant_rights_are_dropped() {
    for rights in ["KQkq -", "kq e6", "KQkq a6"] {
        let answer = answer(&format!("fen r3k2r/8/8/8/8/8/8/4K3 w {rights} 0 1"), "depth 3");
        assert!(answer.played().starts_with("e1"), "{rights}");
    }
}

#[test]
fn an_odd_go_still_gets_a_move() {
    let text = run("go joho depth 3");
    assert!(text.contains("info depth 3 ") && !text.contains("info depth 4 "), "{text}");
    for go in ["go joho depth 3", "go wtime 1000.5", "go dept 5"] {
        let text = run(go);
        assert!(text.starts_with("info string go: ") && text.contains(" pv "), "{text}");
        assert_eq!(text.matches("bestmove").count(), 1);
    }
}

#[test]
fn bench_takes_the_limits_of_go() {
    for limits in ["nodes 100", "movetime 10", "depth 2 nodes 500"] {
        assert!(run(&format!("bench {limits}")).ends_with(" nps\n"), "{limits}");
    }
    for limits in ["nodes many", "depth 2 infinite", "searchmoves"] {
        assert!(run(&format!("bench {limits}")).starts_with("info string bench: "), "{limits}");
    }
}

#[test]
fn king_and_pawn_against_king_is_known_without_a_search() {
    for (fen, sign) in [
        // The opposition decides.
        ("8/4k3/8/4K3/4P3/8/8/8 w", 0),
        ("8/4k3/8/4K3/4P3/8/8/8 b", -1),
        ("8/8/8/3p4/3k4/8/3K4/8 b", 0),
        ("8/8/8/3p4/3k4/8/3K4/8 w", -1),
        // A rook's pawn does not win against the corner, and a double step outruns the king.
        ("7k/8/7K/7P/8/8/8/8 w", 0),
        ("8/8/8/8/8/6k1/P7/K7 w", 1),
        // Only a rook wins here, since a queen stalemates.
        ("8/k1P5/8/K7/8/8/8/8 w", 1),
    ] {
        let score = answer(&format!("fen {fen} - -"), "depth 1").last().centipawns().unwrap();
        assert!(score.signum() == sign && (sign == 0 || score.abs() > 800), "{fen}: {score}");
    }
}
