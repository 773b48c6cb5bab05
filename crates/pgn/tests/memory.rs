//! What a million edits take, the process included. It is a program of its own, so that no other
//! test's memory counts.
#![cfg(target_os = "linux")]

use tabiya_pgn::{Eval, Game};

#[test]
fn a_million_edits_fit_in_40_mb() {
    let mut game: Game = "1. e4 { [%eval 0.2] [%clk 0:03:00] } e5 *".parse().unwrap();
    let e4 = game.main_line().next().unwrap().id();
    for score in 0..1_000_000 {
        game.node_mut(e4).unwrap().set_eval(Eval::Centipawns(score % 1000));
    }
    assert_eq!(game.node(e4).unwrap().eval(), Some(Eval::Centipawns(999)));

    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let peak = status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap();
    assert!(peak.parse::<u32>().unwrap() < 40_000, "{peak} kB");
}
