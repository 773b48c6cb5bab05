//! Answers from a brute-force search.

use std::{fs, path::Path};

use crate::{listed, position};

#[test]
fn lists_match_the_fixture() {
    let path =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/retro/predecessors.jsonl");
    let text = fs::read_to_string(path).unwrap();
    assert_eq!(text.lines().count(), 69);
    for line in text.lines() {
        let row: serde_json::Value = serde_json::from_str(line).unwrap();
        let found = listed(&position(row["fen"].as_str().unwrap()));
        assert_eq!(serde_json::json!(found), row["unmoves"], "{}: {}", row["fen"], row["why"]);
    }
}

#[test]
fn perft() {
    let table: [(&str, &[u64]); 6] = [
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -", &[1, 4, 16, 96, 572, 3_675]),
        ("q4N2/1p5k/3P1b2/8/6P1/4Q3/3PB1r1/2KR4 b - -", &[1, 24, 4_085, 774_261]),
        ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", &[1, 20, 526, 10_448]),
        ("4k3/8/2P1P3/8/8/3p1p2/8/4K3 b - -", &[1, 46, 2_966, 184_174]),
        ("2kr4/8/8/8/8/8/8/5RK1 b - -", &[1, 76, 5_717, 502_356]),
        ("4k3/8/8/8/3pP3/8/8/4K3 w - -", &[1, 36, 2_272, 148_363]),
    ];
    for (fen, counts) in table {
        for (depth, &count) in (0..).zip(counts) {
            assert_eq!(position(fen).perft(depth), count, "{fen} at depth {depth}");
        }
    }
}

#[test]
fn positions_that_are_easy_to_get_wrong() {
    let has = |fen, text: &str| listed(&position(fen)).contains(&text.to_owned());
    assert!(!has("k6K/8/8/8/8/8/8/8 b", "Uh8h7"));
    assert_eq!(listed(&position("8/8/3Pk3/8/8/1B6/8/K3R3 b")), ["Ed6e5"]);
    assert!(has("4kBQ1/8/8/8/8/8/8/4K3 b", "UNf8e7"));
    assert!(has("5Q2/1R4k1/8/8/8/4K3/8/8 b", "Uf8f7"));
    assert!(has("8/R7/2Nrk3/7p/7P/2b5/6B1/3Kr3 w", "UBe1d2"));
    assert!(!has("b6k/8/8/8/8/8/8/4r2K w", "UNe1e4"));
    assert!(!has("b7/8/1P2B2p/k5R1/p1N4K/8/2R5/8 b", "Eb6c5"));
    assert!(has("4r3/1Q6/b5nk/p2P4/P2P4/3p1P1P/4K3/1R6 w", "Pd3e4"));
    assert_eq!(listed(&position("6bk/2Q3pp/4Q3/6K1/1Q6/3Q4/5Q2/8 b")).len(), 738);
}
