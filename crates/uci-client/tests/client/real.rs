//! Debian's six engines, faults and all.

use std::{process::Command, thread, time::Duration};

use tabiya_uci_client::{
    AnalysisRequest, Client, Clocks, EngineError, History, Limit, Process,
    shakmaty::{Color, Move},
};

use crate::{after, spelt};

const ENGINES: [&str; 6] =
    ["stockfish", "ethereal-chess", "fairy-stockfish", "glaurung", "toga2", "gnuchess"];

fn start(name: &str) -> Client {
    let mut command = Command::new(Process::locate(name).expect(name));
    command.args((name == "gnuchess").then_some("--uci")).current_dir(std::env::temp_dir());
    Client::from_command(command).wait().unwrap()
}

fn with_each(check: impl Fn(&str, &mut Client)) {
    for name in ENGINES {
        println!("{name}");
        check(name, &mut start(name));
    }
}

#[test]
#[ignore = "needs Debian's six engines"]
fn each_finds_a_mate_in_one_for_either_side() {
    with_each(|_, engine| {
        for (moves, mate, text, winner) in [
            ("e2e4 e7e5 f1c4 b8c6 d1h5 g8f6", "Qxf7#", "M1", Color::White),
            ("f2f3 e7e5 g2g4", "Qh4#", "-M1", Color::Black),
        ] {
            let request = AnalysisRequest::new(after(moves), Limit::Depth(8));
            let analysis = engine.analyze(request).wait().unwrap();
            let score = analysis.white_score().unwrap();
            assert_eq!((score.to_string().as_str(), score.winner()), (text, Some(winner)));
            assert_eq!(analysis.top_moves[0].notation.to_string(), mate);
            assert_eq!(analysis.top_moves[0].mv, analysis.best_move);
        }
    });
}

#[test]
#[ignore = "needs Debian's six engines"]
fn each_gives_three_different_moves_with_its_choice_first() {
    with_each(|name, engine| {
        let request = AnalysisRequest::new(after("e2e4"), Limit::Depth(5)).with_lines(3);
        let analysis = engine.analyze(request).wait().unwrap();
        let moves: Vec<Move> = analysis.top_moves.iter().map(|top| top.mv).collect();
        assert_eq!((analysis.depth, analysis.cut_off), (Some(5), false));
        if name == "gnuchess" {
            assert_eq!(moves.len(), 1);
        } else {
            assert_eq!((moves.len(), moves[0]), (3, analysis.best_move));
            assert!(moves[0] != moves[1] && moves[1] != moves[2] && moves[0] != moves[2]);
        }
    });
}

#[test]
#[ignore = "needs Debian's six engines"]
fn node_and_depth_limits_repeat_even_where_they_are_ignored() {
    with_each(|name, engine| {
        for limit in [Limit::Nodes(20_000), Limit::Depth(6)] {
            let mut game = || {
                ["e2e4", "e2e4 c7c5", "e2e4 c7c5 g1f3"].map(|moves| {
                    let request = AnalysisRequest::new(after(moves), limit);
                    let request = if moves == "e2e4" { request.forgetting() } else { request };
                    let analysis = engine.analyze(request).wait().unwrap();
                    assert!(analysis.score.is_some());
                    (analysis.best_move, analysis.top_moves, analysis.cut_off)
                })
            };
            let first = game();
            assert_eq!(first, game(), "{limit:?}");
            let runs_on = matches!((name, limit), ("toga2" | "gnuchess", Limit::Nodes(_)));
            assert_eq!(first[0].2, runs_on);
        }
    });
}

#[test]
#[ignore = "needs Debian's six engines"]
fn each_scores_positions_that_are_decided_or_drawn() {
    let bare_kings = History::from_fen("7k/8/6K1/8/8/8/8/8 w - -").unwrap();
    let games = [bare_kings, after("f2f3 e7e5 g2g4"), after(&"g1f3 g8f6 f3g1 f6g8 ".repeat(3))];
    with_each(|_, engine| {
        for game in &games {
            let analysis = engine.analyze(AnalysisRequest::new(game, Limit::Nodes(5000))).wait();
            assert!(analysis.unwrap().score.is_some());
        }
    });
}

#[test]
#[ignore = "needs Debian's six engines"]
fn cancelled_searches_leave_no_stale_move() {
    with_each(|name, engine| {
        for round in 0..if name == "stockfish" { 1000 } else { 40 } {
            let doomed = engine.analyze(AnalysisRequest::new(after(""), Limit::Infinite));
            thread::sleep(Duration::from_micros(round % 5 * 200));
            drop(doomed);
            // A move of White's would be illegal here, and so an error.
            let request = AnalysisRequest::new(after("e2e4"), Limit::Depth(2));
            assert!(engine.analyze(request).wait().unwrap().depth <= Some(2));
        }
    });
}

#[test]
#[ignore = "needs Debian's six engines"]
fn each_plays_with_clocks_and_ponders() {
    with_each(|_, engine| {
        let second = Duration::from_secs(1);
        let mut clocks = Clocks::new(second, second);
        (clocks.white_increment, clocks.black_increment) = (second / 100, second / 100);
        let limit = Limit::Clocks(clocks);
        let game = after("a2a3 h7h6 h2h3 a7a6");
        let hit = engine.ponder(AnalysisRequest::new(&game, limit));
        hit.ponder_hit();
        assert!(!hit.wait().unwrap().cut_off);

        let mut miss = engine.ponder(AnalysisRequest::new(&game, limit));
        miss.next_update().wait().unwrap().unwrap();
        drop(miss);
        let played = engine.play(AnalysisRequest::new(after("a2a3"), limit)).wait().unwrap();
        after("a2a3").play(played.best_move).unwrap();
    });
}

#[test]
#[ignore = "needs Debian's six engines"]
fn each_castles_in_chess960_or_says_that_it_cannot() {
    with_each(|name, engine| {
        // Only castling gets the rook past the king to the f-file, where it mates.
        let game = History::from_fen("4rkr1/4p1p1/8/8/8/8/7P/6KR w H - 0 1").unwrap();
        let result = engine.analyze(AnalysisRequest::new(game, Limit::Depth(8))).wait();
        if matches!(name, "toga2" | "gnuchess") {
            assert!(matches!(result, Err(EngineError::InvalidPosition(_))));
        } else {
            assert_eq!(result.unwrap().top_moves[0].notation.to_string(), "O-O#");
        }
        let game = History::from_fen("4rkr1/4p1p1/8/8/8/8/8/4K2R w K - 0 1").unwrap();
        let analysis = engine.analyze(AnalysisRequest::new(game, Limit::Depth(8))).wait().unwrap();
        assert!(["e1g1", "h1f1"].contains(&spelt(analysis.best_move).as_str()));
    });
}
