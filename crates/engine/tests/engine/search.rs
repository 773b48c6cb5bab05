//! Limits, lines and repeatability.

use std::collections::HashSet;

use tabiya_uci_server::protocol::{History, Score, UciPosition};

use crate::{answer, answers, run};

/// Mate in two by a quiet move: Morphy's problem.
const MORPHY: &str = "fen kbK5/pp6/1P6/8/8/8/8/R7 w - -";

#[test]
fn mates_are_counted_in_moves_with_their_sign() {
    let winner = answer(MORPHY, "depth 8");
    assert_eq!((winner.played().as_str(), winner.last().score), ("a1a6", Some(Score::mate(2))));
    let loser = answer(&format!("{MORPHY} moves a1a6"), "depth 8");
    assert_eq!(loser.last().score, Some(Score::mate(-1)));
}

#[test]
fn a_large_lead_hides_no_short_mate() {
    for (fen, moves) in [
        ("k1r5/4Pr2/1R5p/pN1R2p1/P7/2P4P/KP4P1/8 w - -", 3),
        ("R2b1k2/2q2p2/5Q2/7r/1pp2N1P/5P2/PpP3P1/1K2R3 b - -", -3),
        ("5rk1/5pp1/b6p/6n1/6P1/7P/Pr6/4R1K1 w - -", -3),
    ] {
        let found = answer(&format!("fen {fen}"), "nodes 100000").last().score;
        assert_eq!(found, Some(Score::mate(moves)), "{fen}");
    }
}

#[test]
fn go_mate_ends_with_or_without_one() {
    let found = answer(MORPHY, "mate 4");
    assert_eq!((found.last().score, found.last().depth), (Some(Score::mate(2)), Some(3)));
    assert_eq!(answer("startpos", "mate 2").last().depth, Some(3));
}

#[test]
fn limits_are_kept() {
    assert_eq!(answer("startpos", "depth 7").last().depth, Some(7));
    assert_eq!(answer("startpos", "nodes 12345").last().nodes, Some(12345));
    assert_eq!(answer("startpos", "nodes 900000000 depth 3").last().depth, Some(3));
    for limit in ["depth 0", "nodes 0", "movetime 0", "wtime -5 btime 100", "btime 90000"] {
        assert_eq!(answer("startpos", limit).last().depth, Some(1), "{limit}");
    }
}

#[test]
fn a_forced_move_is_played_at_once() {
    let answer = answer("fen 7k/8/8/8/8/8/r7/7K w - -", "wtime 9000000 btime 9000000");
    assert_eq!(answer.last().depth, Some(1));
}

#[test]
fn searchmoves_restricts_the_choice() {
    let answer = answer("startpos", "searchmoves h2h4 a2a4 a2a4 depth 5");
    assert!(["a2a4", "h2h4"].contains(&answer.played().as_str()));
    let text = run("go depth 2 searchmoves e2e5 g2g4");
    assert!(text.contains("illegal move e2e5") && text.contains("bestmove g2g4"), "{text}");
}

#[test]
fn multipv_lines_are_distinct_and_sorted() {
    for (asked, limit, expected) in [(4, "depth 7", 4), (3, "nodes 30000", 3), (99, "depth 3", 20)]
    {
        let answer = &answers(&format!("setoption name MultiPV value {asked}\ngo {limit}"))[0];
        for set in answer.infos.chunks(expected) {
            assert!(set.iter().map(|info| info.rank()).eq(1..=expected as u32));
            assert!(set.is_sorted_by_key(|info| -info.centipawns().unwrap()));
            assert_eq!(set.iter().map(|info| info.pv[0]).collect::<HashSet<_>>().len(), expected);
        }
        assert_eq!(answer.infos[answer.infos.len() - expected].best_move(), answer.best.best);
    }
}

#[test]
fn results_repeat_after_a_new_game() {
    let game = "position startpos\ngo nodes 20000\nposition startpos moves e2e4\ngo depth 8\n";
    let twice = answers(&format!("{game}position kiwipete\ngo depth 6\nucinewgame\n{game}"));
    assert_eq!(twice[..2], twice[3..]);
    assert_eq!(twice[..2], answers(game));
}

#[test]
fn basic_endings_are_won_with_legal_lines() {
    for fen in [
        "8/8/8/4k3/8/8/8/R3K3 w - -",
        "8/8/8/3k4/8/8/8/Q3K3 w - -",
        "4k3/8/4K3/4P3/8/8/8/8 w - -",
        "8/8/8/3k4/8/8/8/1NB1K3 w - -",
        "1n2kb2/8/8/8/8/8/8/7K b - -",
        "8/8/8/3k4/8/8/8/2B1KB2 w - -",
    ] {
        let mut game = History::from_fen(fen).unwrap();
        while game.game_over().is_none() {
            let position = UciPosition::from(&game);
            let script = format!("setoption name Hash value 1\n{position}\ngo nodes 30000");
            let answer = &answers(&script)[0];
            for info in &answer.infos {
                let mut line = game.clone();
                info.pv.iter().for_each(|&m| line.play_uci(m).unwrap());
            }
            assert_eq!(answer.infos.last().unwrap().best_move(), answer.best.best);
            game.play_uci(answer.best.best.unwrap()).unwrap();
        }
        assert!(game.outcome().unwrap().winner().is_some(), "{fen}: {:?}", game.game_over());
    }
}
