//! What holds for every line, sensible or not.

use proptest::{
    collection::vec,
    prelude::*,
    sample::Index,
    test_runner::{Config, RngSeed},
};
use tabiya_tactics::{
    Line,
    shakmaty::{Chess, Move, Position},
};

/// Each position of a game of random moves, and the moves.
fn game(picks: &[Index]) -> (Vec<Chess>, Vec<Move>) {
    let (mut positions, mut moves) = (vec![Chess::default()], Vec::new());
    for pick in picks {
        let position = positions[moves.len()].clone();
        let legal = position.legal_moves();
        if !legal.is_empty() {
            moves.push(*pick.get(&legal));
            positions.push(position.play(*pick.get(&legal)).unwrap());
        }
    }
    (positions, moves)
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), cases: 64, failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_men_stand_where_a_tactic_says(picks in vec(any::<Index>(), 120)) {
        let (positions, moves) = game(&picks);
        for (from, window) in moves.windows(6).enumerate() {
            let line = Line::after_mistake(&positions[from], window);
            let tactics = line.themes();
            prop_assert!(tactics.is_sorted_by(|a, b| a.theme < b.theme));
            for tactic in tactics {
                let (before, after) = (&positions[from + tactic.ply], &positions[from + tactic.ply + 1]);
                prop_assert_eq!((tactic.ply % 2, tactic.by.piece.color), (1, before.turn()));
                prop_assert_eq!(after.board().piece_at(tactic.by.square), Some(tactic.by.piece), "{:?}", tactic);
                for man in &tactic.targets {
                    prop_assert_eq!(before.board().piece_at(man.square), Some(man.piece), "{:?}", tactic);
                }
            }
            if let Some(gain) = line.gain() {
                prop_assert!(gain.len % 2 == 0 && (gain.mate.is_some() || gain.pawns > 0));
            }
        }
    }

    #[test]
    fn a_line_ends_at_an_illegal_move(picks in vec(any::<Index>(), 40)) {
        let (positions, mut moves) = game(&picks);
        let whole = Line::new(&positions[0], &moves).themes();
        moves.extend_from_within(moves.len() - 1..);
        moves.extend_from_within(..);
        prop_assert_eq!(Line::new(&positions[0], &moves).themes(), whole);
    }
}
