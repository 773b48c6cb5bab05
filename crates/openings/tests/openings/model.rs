//! Random games, counted by the tree and by a plain map of FENs.

use std::collections::{BTreeMap, HashSet};

use proptest::{prelude::*, test_runner::RngSeed};
use tabiya_openings::{
    TreeOptions,
    pgn::shakmaty::{Chess, Color, EnPassantMode, Position, Role, Square, fen::Epd, san::San},
};

use crate::tree_of;

const RESULTS: [&str; 4] = ["1-0", "1/2-1/2", "0-1", "*"];

fn epd(position: &Chess) -> String {
    Epd::from_position(position, EnPassantMode::PseudoLegal).to_string()
}

/// Only the kingside knights and rooks move, so games often transpose, repeat and lose rights.
fn play(choices: &[usize]) -> Vec<(Chess, San)> {
    let squares = [Square::G1, Square::F3, Square::H1, Square::G8, Square::F6, Square::H8];
    let mut position = Chess::new();
    let step = |choice: &usize| {
        let mut moves = position.legal_moves();
        moves.retain(|mv| mv.role() != Role::Pawn && squares.contains(&mv.to()));
        let mv = moves[choice % moves.len()];
        let before = (position.clone(), San::from_move(&position, mv));
        position.play_unchecked(mv);
        before
    };
    choices.iter().map(step).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(2026),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn a_tree_counts_as_a_plain_map_does(
        games in prop::collection::vec((prop::collection::vec(0..6_usize, 0..16), 0..4_usize), 1..20),
        depth in 1..16_usize,
    ) {
        let (mut pgn, mut expected) = (String::new(), BTreeMap::<_, [u32; 4]>::new());
        for (choices, result) in games {
            pgn += "[Event \"?\"]\n\n";
            let mut seen = HashSet::new();
            for (ply, (position, san)) in play(&choices).into_iter().enumerate() {
                pgn += &format!("{san} ");
                if ply < depth && seen.insert(epd(&position)) {
                    expected.entry((epd(&position), san.to_string())).or_default()[result] += 1;
                }
            }
            pgn += &format!("{}\n\n", RESULTS[result]);
        }

        let tree = tree_of(&pgn, TreeOptions::new().depth(depth));
        let (mut line, mut listed) = (vec![tree.root().clone()], BTreeMap::new());
        for branch in tree.walk() {
            line.truncate(branch.depth);
            let (before, stats) = (epd(&line[branch.depth - 1]), branch.mv.stats());
            let [white, black] = [Color::White, Color::Black].map(|side| stats.wins(side));
            let counts = [white, stats.draws(), black, stats.games() - white - stats.draws() - black];
            prop_assert!(listed.insert((before, branch.mv.san().to_string()), counts).is_none());
            line.push(branch.mv.position().clone());
        }
        prop_assert!(listed.iter().all(|(mv, counts)| expected.get(mv) == Some(counts)));
        // A position that only a game's second visit leads to is on no line from the root.
        for position in play_all(&tree) {
            let known = expected.keys().filter(|(before, _)| *before == epd(&position));
            prop_assert!(known.into_iter().all(|mv| listed.contains_key(mv)));
        }
    }
}

/// The root, and every position that the listing reaches.
fn play_all(tree: &tabiya_openings::Tree) -> Vec<Chess> {
    let reached = tree.walk().map(|branch| branch.mv.position().clone());
    reached.chain([tree.root().clone()]).collect()
}
