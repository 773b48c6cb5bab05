//! The formulas, against figures worked out from Lichess's method and marks given by Lichess.

use std::collections::BTreeSet;

use tabiya_review::{
    GameContext, Judgement, Mark, Review,
    analysis::{Score, WhiteScore},
    pgn::{Eval, Game, Nag, NodeId},
    shakmaty::Color,
    win_percent,
};

use crate::{game, games, shared};

fn white(score: Score) -> WhiteScore {
    WhiteScore::new(score, Color::White)
}

/// The review of knights going to and fro, with these evaluations.
fn review(first: Color, evals: &[i32]) -> Review {
    let (mut game, mut id) = (Game::new(), NodeId::ROOT);
    let mut moves = ["Nf3", "Nf6", "Ng1", "Ng8"];
    if first.is_black() {
        game.set_tag("FEN", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - 0 1").unwrap();
        game.node_mut(id).unwrap().set_eval(Eval::Centipawns(15));
        moves = ["Nf6", "Nf3", "Ng8", "Ng1"];
    }
    for (san, &eval) in moves.iter().cycle().zip(evals) {
        id = game.add_san(id, san).unwrap();
        game.node_mut(id).unwrap().set_eval(Eval::Centipawns(eval));
    }
    Review::from_evals(&game).unwrap()
}

#[test]
fn accuracy_of_a_game() {
    use Color::{Black, White};
    let then = |mut evals: Vec<i32>, last| {
        evals.push(last);
        evals
    };
    for (first, evals, expected) in [
        (White, vec![15, 15], [100.0, 100.0]),
        (White, vec![-900, -900], [10.6641, 100.0]),
        (White, vec![15, 900], [100.0, 12.3031]),
        (White, vec![-900, 0], [10.6641, 11.4590]),
        (White, vec![15; 20], [100.0, 100.0]),
        (White, then(vec![15; 20], -900), [46.8534, 100.0]),
        (White, then(vec![15; 21], 900), [100.0, 49.3880]),
        (White, [-50, 15].repeat(5), [77.3830; 2]),
        (White, [-50, 15].repeat(50), [77.3830; 2]),
        (White, [-135, 15].repeat(50), [55.0007; 2]),
        (White, [-435, 15].repeat(50), [20.6946; 2]),
        (Black, vec![15, 15], [100.0, 100.0]),
        (Black, vec![900, 900], [100.0, 12.3031]),
        (Black, vec![15, -900], [10.6641, 100.0]),
        (Black, vec![900, 0], [11.4590, 12.3031]),
    ] {
        for (side, expected) in Color::ALL.into_iter().zip(expected) {
            let accuracy = review(first, &evals).summary(side).accuracy.unwrap();
            assert!((accuracy - expected).abs() < 1e-4, "{first} {evals:?} {side}: {accuracy}");
        }
    }
    for (first, side) in [(White, White), (White, Black), (Black, White), (Black, Black)] {
        assert_eq!(review(first, &[15]).summary(side).accuracy, None);
    }
}

/// Game q7ZvsdUF, for which Lichess shows accuracies of 90 and losses of 26.
#[test]
fn a_real_game() {
    let evals = "8 7 10 14 2 9 5 85 96 98 88 87 81 88 82 90 79 160 146 151 149 160 151 150 164 190 44 61 59 54 -34 158 \
        142 183 177 340 169 200 120 167 147 200 92 102 95 95 61 79 72 201 190 183 106 108 93 101 101 107 100 105 103 118 \
        117 116 83 95 90 94 94 93 88 102 79 120 114 124 108 133 100 156 198 179 167 227 225 209 207 192 173 243 219 234 \
        201 342 318 342 307 323 270 313 279 303 286 277 215 213 8 8 8 8 21 54 42 57 25 63 8 8 8 8 8 8 8 8 8";
    let review =
        review(Color::White, &evals.split(' ').map(|cp| cp.parse().unwrap()).collect::<Vec<_>>());
    let figures = Color::ALL
        .map(|side| review.summary(side))
        .map(|it| format!("{:.3} {:.0}", it.accuracy.unwrap(), it.acpl.unwrap()));
    assert_eq!(figures, ["89.651 26", "90.112 26"]);
}

#[test]
fn the_curves() {
    let percent = |score| format!("{:.4}", win_percent(white(score)));
    let scores = [Score::Cp(15), Score::Cp(100), Score::Cp(300), Score::Cp(5000), Score::Mated(0)];
    assert_eq!(scores.map(percent), ["51.3804", "59.1026", "75.1126", "97.5447", "2.4553"]);
    for (drop, expected) in
        [(1.0, 96.6040), (5.0, 80.8153), (10.0, 64.5798), (15.0, 51.5208), (50.0, 9.5278)]
    {
        // The scores are whole numbers, so look for the pair that comes nearest.
        let pairs = (200..400).flat_map(|before| {
            (-400..before).map(move |after| [before, after].map(|cp| white(Score::Cp(cp))))
        });
        let miss = |[before, after]: &[WhiteScore; 2]| {
            (win_percent(*before) - win_percent(*after) - drop).abs()
        };
        let [before, after] = pairs.min_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap();
        assert!(
            (Judgement::new(before, after, Color::White).accuracy - expected).abs() < 2e-3,
            "{drop}"
        );
    }
}

#[test]
fn marks_with_mates_for_both_sides() {
    use {Mark::*, Score::*};
    for (before, after, mark) in [
        (Cp(-700), Mated(5), Some(Blunder)),
        (Cp(-701), Mated(5), Some(Mistake)),
        (Cp(-999), Mated(5), Some(Mistake)),
        (Cp(-1000), Mated(5), Some(Inaccuracy)),
        (Mate(2), Cp(700), Some(Blunder)),
        (Mate(2), Cp(999), Some(Mistake)),
        (Mate(2), Cp(1000), Some(Inaccuracy)),
        (Mate(2), Mated(9), Some(Blunder)),
        (Mate(2), Mate(20), None),
        (Mated(9), Mated(1), None),
        (Cp(0), Mate(3), None),
        (Cp(3000), Cp(790), Some(Inaccuracy)),
    ] {
        for side in Color::ALL {
            let judgement =
                Judgement::new(WhiteScore::new(before, side), WhiteScore::new(after, side), side);
            assert_eq!(judgement.mark, mark, "{before} to {after}");
        }
    }
}

#[test]
fn missing_evals_leave_moves_unjudged() {
    assert_eq!(Review::from_evals(&game("1. e4 e5 *")), None);
    let review =
        Review::from_evals(&game("1. e4 {[%eval 0.2]} e5 2. Nf3 {[%eval -5]} Nc6 {[%eval 1]} *"))
            .unwrap();
    assert_eq!(
        review.moves.iter().map(|mv| mv.judgement.is_some()).collect::<Vec<_>>(),
        [true, false, false, true]
    );
}

/// The extras are moves that Lichess spared as its engine's choice, which a PGN shows only for a
/// forced move. Two more are the repetitions with which a defender drew.
#[test]
#[ignore = "needs TABIYA_SHARED"]
fn all_of_lichess_marks_and_only_the_known_extras() {
    let (mut same, mut extra, mut forced) = (0, BTreeSet::new(), BTreeSet::new());
    for game in games(shared("review/lichess-judged.pgn")) {
        let review = Review::from_evals(&game).unwrap();
        let context = GameContext::of(&game);
        for (index, (node, mv)) in game.main_line().zip(review.moves).enumerate() {
            let place = format!("{}\t{}", game.tags().get("Site").unwrap(), index + 1);
            match (node.nags().next(), mv.mark().map(Nag::from)) {
                (None, None) if context.moves[index].forced => _ = forced.insert(place),
                (None, None) => {}
                (None, Some(_)) => _ = extra.insert(place),
                (theirs, ours) => {
                    assert_eq!(ours, theirs);
                    assert!(mv.best_move.is_some(), "{place}");
                    same += 1;
                }
            }
        }
    }
    let listed = std::fs::read_to_string(shared("review/lichess-judged-unmarked.tsv")).unwrap();
    let place = |row: &str| row.split('\t').take(2).collect::<Vec<_>>().join("\t");
    let listed: BTreeSet<_> = listed.lines().skip(1).map(place).collect();
    let draws = ["PN9RNC6j\t46", "U9ghKPOx\t101"].map(|id| format!("https://lichess.org/{id}"));
    assert_eq!((same, extra), (2781, &(&listed - &forced) - &draws.into()));
}
