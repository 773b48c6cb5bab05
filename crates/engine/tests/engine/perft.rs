//! The positions and counts are those of the Chess Programming Wiki's perft pages.

use crate::run;

fn assert_perft(setup: &str, cases: &[(&str, u32, u64)]) {
    for (fen, depth, total) in cases {
        let text = run(&format!("{setup}\nposition fen {fen}\ngo perft {depth}"));
        assert!(text.ends_with(&format!("\nNodes searched: {total}\n")), "{fen}: {text}");
    }
}

#[test]
fn the_six_standard_positions() {
    assert_perft(
        "",
        &[
            ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 5, 4_865_609),
            ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 4, 4_085_603),
            ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 5, 674_624),
            ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 4, 422_333),
            ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 4, 2_103_487),
            ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - -", 4, 3_894_594),
        ],
    );
}

#[test]
fn chess960() {
    assert_perft(
        "setoption name UCI_Chess960 value true",
        &[
            ("bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9", 4, 326_672),
            ("2nnrbkr/p1qppppp/8/1ppb4/6PP/3PP3/PPP2P2/BQNNRBKR w HEhe - 1 9", 4, 667_366),
            ("b1q1rrkb/pppppppp/3nn3/8/P7/1PPP4/4PPPP/BQNNRKRB w GE - 1 9", 4, 273_318),
            ("qbbnnrkr/2pp2pp/p7/1p2pp2/8/P3PP2/1PPP1KPP/QBBNNR1R w hf - 0 9", 4, 382_958),
        ],
    );
}

#[test]
fn the_count_is_split_by_first_move() {
    let text = run("position fen 7k/8/8/8/8/8/r7/7K w - -\ngo perft 1\ngo perft 0");
    assert_eq!(text, "h1g1: 1\n\nNodes searched: 1\n\nNodes searched: 1\n");
}

#[test]
fn castling_is_spelled_as_the_option_says() {
    let perft = "position fen 4k3/8/8/8/8/8/8/4K2R w K -\ngo perft 1";
    assert!(run(perft).contains("e1g1: 1"));
    let text = run(&format!("setoption name UCI_Chess960 value true\n{perft}"));
    assert!(text.contains("e1h1: 1") && !text.contains("e1g1"));
}

#[test]
fn commands_refuse_bad_depths_and_can_be_stopped() {
    let text = run("go perft\ngo perft -1\ngo perft 1000\nbench 0\ngo perft 30\nbench 90\nstop");
    assert_eq!(text.matches("expected a depth from").count(), 4, "{text}");
    assert!(text.ends_with("info string go perft: stopped\ninfo string bench: stopped\n"));
}

#[test]
fn bench_does_not_depend_on_what_came_before() {
    let text = run("bench 5\nsetoption name MultiPV value 3\ngo depth 3\nbench depth 5");
    let counts: Vec<_> = text.lines().filter(|line| line.ends_with(" nps")).collect();
    let nodes = |line: &str| line.split(' ').next().unwrap().parse::<u64>().unwrap();
    assert!(nodes(counts[0]) > 1000);
    assert_eq!(nodes(counts[0]), nodes(counts[1]));
}
