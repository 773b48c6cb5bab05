use std::{collections::HashSet, fs};

use tabiya_uci_analysis::{EngineAnalysis, EngineError, Evaluation, FaultKind, Limit, Score};

use crate::{after, follow};

/// The top moves with their centipawns, as in `e4 30, d4 20`.
fn tops(analysis: &EngineAnalysis) -> String {
    let top = analysis.top_moves.iter();
    let words = top.map(|top| format!("{} {}", top.id(), top.score.map_or(0, Score::centipawns)));
    words.collect::<Vec<_>>().join(", ")
}

fn steps(lines: usize, output: &str) -> Vec<String> {
    follow(&after(""), lines, output).unwrap().iter().map(tops).collect()
}

fn last(output: &str) -> EngineAnalysis {
    let lines = if output.contains("multipv") { 3 } else { 1 };
    follow(&after(""), lines, output).unwrap().pop().unwrap()
}

#[test]
fn only_an_exact_score_with_a_legal_move_takes_a_rank() {
    let output = "info depth 1 score cp 10 pv e2e4 e7e5 e4e5 d7d5
        info depth 2
        info depth 2 nodes 70 pv d2d4
        info depth 2 score cp 20
        info depth 2 score cp 30 lowerbound pv c2c4
        info depth 2 score cp 40 pv e2e5
        info depth 2 multipv 4000000000 score cp 50 pv a2a3
        bestmove e2e4 ponder e2e4";
    assert_eq!(steps(1, output), ["e4 10", "e4 10"]);
    let end = last(output);
    assert_eq!((end.depth, end.nodes, end.ponder), (Some(1), Some(70), None));
    assert_eq!((end.top_moves[0].line.len(), end.top_moves[0].probability), (2, None));
}

#[test]
fn moves_that_trade_places_never_show_twice_or_vanish() {
    let output = "info depth 1 multipv 1 score cp 10 pv e2e4
        info depth 1 multipv 2 score cp 5 pv d2d4
        info depth 2 multipv 1 score cp 20 pv d2d4
        info depth 1 multipv 2 score cp 5 pv d2d4
        info depth 2 multipv 2 score cp 15 pv e2e4";
    assert_eq!(steps(2, output), ["e4 10, d4 5", "d4 20, e4 10", "d4 20, e4 15"]);
}

#[test]
fn an_update_is_a_full_list_in_order() {
    let output = "info depth 1 multipv 1 score cp 30 pv e2e4
        info depth 1 multipv 2 score cp 20 pv d2d4
        info depth 2 multipv 1 score cp 10 pv e2e4
        info depth 2 multipv 2 score cp 5 pv d2d4
        info depth 3 multipv 1 score cp 7 pv e2e4
        info depth 3 multipv 2 score cp 9 pv d2d4";
    assert_eq!(steps(2, output), ["e4 30, d4 20", "e4 10, d4 5", "d4 9, e4 7"]);

    let only_move = follow(&after("e2e4 f7f6 d1h5"), 3, "info depth 1 score cp 1 pv g7g6");
    assert_eq!(only_move.unwrap().len(), 1);
    let one_line = (1..=7).map(|depth| format!("info depth {depth} score cp {depth} pv e2e4\n"));
    assert_eq!(steps(2, &one_line.collect::<String>()), ["e4 5", "e4 6"]);
}

#[test]
fn the_latest_line_wins_though_its_depth_falls() {
    let end = last("info depth 9 score cp 1 pv e2e4\ninfo depth 8 score cp 2 pv d2d4");
    assert_eq!((tops(&end).as_str(), end.depth), ("d4 2", Some(8)));
}

#[test]
fn the_engines_choice_leads_but_rank_1_values_the_position() {
    let lines = "info multipv 1 score cp 30 pv e2e4\ninfo multipv 2 score cp 20 pv d2d4\n";
    let end = last(&format!("{lines}bestmove d2d4"));
    assert_eq!((tops(&end).as_str(), end.score), ("d4 20, e4 30", Some(Score::Cp(30))));

    let end = last(&format!("{lines}bestmove c2c4"));
    assert_eq!(
        (tops(&end).as_str(), end.best_move.to_string().as_str()),
        ("e4 30, d4 20", "c2-c4")
    );
}

#[test]
fn a_search_with_no_line_still_has_its_move() {
    let end = last("bestmove g1f3");
    assert_eq!((tops(&end).as_str(), end.score, end.evaluation), ("Nf3 0", None, None));
    assert_eq!(tops(&last("info depth 3 score cp 12\nbestmove g1f3")), "Nf3 12");
}

#[test]
fn the_evaluation_has_the_engines_own_form() {
    let of = |score: &str| last(&format!("info score {score} pv e2e4")).evaluation.unwrap();
    assert_eq!(of("cp -7"), Evaluation::Centipawns(-7));
    assert_eq!(of("cp -7 wdl 0 0 0"), Evaluation::Centipawns(-7));
    assert_eq!(of("mate -2 wdl 0 0 1000"), Evaluation::Mate(-2));
    let chances = Evaluation::WinDrawLoss { win: 0.25, draw: 0.625, loss: 0.125 };
    assert_eq!(of("cp 9 wdl 250 625 125"), chances);
}

#[test]
fn probabilities_come_from_policy_lines() {
    let output = "info multipv 1 score cp 20 pv e1g1
        info multipv 2 score cp 10 pv d2d3
        info multipv 3 score cp 5 pv b1c3
        info multipv 4 score cp 0 pv a2a3
        info string a2a3 is no policy line: 50%
        info string b1c3  (36  ) N:       0 (+ 0) (P: -.--%) (WL:  -.-----)
        info string d2d3 (20) N: 0 (+0) (P:  0.00 %)
        info string e1h1  (103 ) N:      41 (+ 0) (P: 12.50%) (WL:  0.02100) (D: 0.611) (T)
        info string node  (  20) N:      99 (+ 0) (P: 100.0%) (WL:  0.01800)
        bestmove e1g1";
    let end = follow(&after("e2e4 e7e5 g1f3 g8f6 f1c4 f8c5"), 4, output).unwrap().pop().unwrap();
    let found: Vec<_> = end.top_moves.iter().map(|top| top.probability).collect();
    assert_eq!(found, [Some(0.125), Some(0.0), None, None]);
}

#[test]
fn a_bad_last_word_is_an_error() {
    let kind = |line| follow(&after(""), 1, line).unwrap_err().fault().unwrap().kind;
    assert_eq!(kind("bestmove e2e5"), FaultKind::IllegalMove);
    assert_eq!(kind("bestmove (none)"), FaultKind::IllegalMove);
    assert_eq!(kind("bestmove resign"), FaultKind::Junk);
    let mated = after("f2f3 e7e5 g2g4 d8h4");
    assert_eq!(follow(&mated, 3, "bestmove g7f6"), Err(EngineError::NoLegalMoves));
}

/// Each transcript opens with three lines to depth 5 after 1. e4.
#[test]
fn real_searches() {
    let mut ends = String::new();
    for name in ["ethereal-chess", "fairy-stockfish", "glaurung", "gnuchess", "stockfish", "toga2"]
    {
        let path =
            format!("{}/../../fixtures/uci/transcripts/{name}.txt", env!("CARGO_MANIFEST_DIR"));
        let seen = follow(&after("e2e4"), 3, &fs::read_to_string(path).unwrap()).unwrap();
        for update in &seen {
            let ids: HashSet<_> = update.top_moves.iter().map(|top| top.id()).collect();
            assert_eq!(ids.len(), update.top_moves.len(), "{name}");
        }
        let (end, updates) = seen.split_last().unwrap();
        for update in updates {
            assert_eq!(update.top_moves.len(), end.top_moves.len(), "{name}");
            assert!(update.top_moves.iter().rev().is_sorted_by_key(|top| top.score), "{name}");
        }
        ends += &format!("{name}: {} at depth {:?} of {}\n", end.best_move, end.depth, tops(end));
    }
    insta::assert_snapshot!(ends);
}

#[test]
fn more_moves_than_a_move_list_holds() {
    let queens =
        tabiya_uci_analysis::History::from_fen("kBQQQQQQ/BR5Q/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/QQQQQQQK w - -");
    let search = |output| follow(queens.as_ref().unwrap().position(), usize::MAX, output);
    assert_eq!(search("bestmove b7b6").unwrap()[0].top_moves[0].notation.to_string(), "Rb6");
    assert!(search("bestmove 0000").unwrap_err().needs_restart());
}

#[test]
fn a_search_that_ends_on_a_bound_keeps_that_lines_moves() {
    let line = |output: &str| {
        let end = follow(&after(""), 1, output).unwrap().pop().unwrap();
        let moves: Vec<_> = end.best_line.iter().map(|m| m.to().to_string()).collect();
        format!("{}: {}", tops(&end), moves.join(" "))
    };
    let exact = "info depth 9 score cp 30 pv e2e4 e7e5";
    let bound = "info depth 10 score cp 40 lowerbound pv d2d4 d7d5 c2c4 c4c5";
    assert_eq!(line(&format!("{exact}\n{bound}\nbestmove d2d4")), "e4 30: d4 d5 c4");
    assert_eq!(line(&format!("{exact}\n{bound}\nbestmove e2e4")), "e4 30: e4 e5");
    assert_eq!(line(&format!("{exact}\n{bound}\nbestmove c2c4")), "e4 30: c4");
    assert_eq!(line(&format!("{bound}\nbestmove d2d4")), "d4 0: d4 d5 c4");

    // A bound often has only its first move, and an earlier depth knew more.
    let earlier = "info depth 8 score cp 25 pv d2d4 g8f6";
    let short = "info depth 10 score cp 40 lowerbound pv d2d4";
    assert_eq!(line(&format!("{earlier}\n{exact}\n{short}\nbestmove d2d4")), "e4 30: d4 f6");
}

#[test]
fn an_engine_panel_has_its_figures() {
    let output = "info depth 2 currmove g1f3 currmovenumber 4
        info depth 2 seldepth 5 hashfull 12 tbhits 3 score cp 10 pv e2e4
        bestmove e2e4";
    let [live, end] = &follow(&after(""), 1, output).unwrap()[..] else { panic!() };
    assert_eq!(live.current_move.unwrap().to_string(), "Ng1-f3");
    assert_eq!((live.current_move_number, end.current_move), (Some(4), None));
    assert_eq!((end.seldepth, end.hashfull, end.tbhits), (Some(5), Some(12), Some(3)));
}

#[test]
fn a_limit_is_missed_unless_the_search_may_end_early() {
    let missed = |info: &str, limit| {
        last(&format!("info {info} pv e2e4")).missed_limit(limit).map(|how| how.to_string())
    };
    let (nodes, depth) = (Limit::Nodes(100_000), Limit::Depth(10));
    assert_eq!(missed("nodes 20 score cp 5", nodes).unwrap(), "searched only 20 of 100000 nodes");
    assert_eq!(missed("depth 12 score cp 0", depth).unwrap(), "searched to depth 12 instead of 10");
    assert!(missed("nodes 400001 score mate 1", nodes).is_some());
    assert!(missed("depth 8 score cp 5", depth).is_some());
    for kept in ["nodes 20 depth 2 score mate 1", "nodes 10000 depth 9 score cp 5", "score cp 5"] {
        assert_eq!((missed(kept, nodes), missed(kept, depth)), (None, None), "{kept}");
    }
}
