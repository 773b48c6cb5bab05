//! What the engine is asked, and what is made of its answers.

use tabiya_review::{Mark, Review, Reviewer, analysis::Limit};

use crate::{LIMIT, game, scripted};

fn scores(review: &Review) -> Vec<Option<i32>> {
    let all = [review.start_score].into_iter().chain(review.moves.iter().map(|mv| mv.score));
    all.map(|score| score.map(|score| score.centipawns())).collect()
}

#[test]
fn the_engine_sees_the_history_and_its_own_choice_is_spared() {
    let mut engine = scripted(&[(90, "f3"), (-300, "d5"), (0, "e4"), (-900, "Qh4#")]);
    let review =
        Review::from_engine(&game("1. f3 e5 2. g4 Qh4# 0-1"), &mut engine, LIMIT).wait().unwrap();
    let asked: Vec<_> =
        engine.requests.iter().map(|it| (it.history().moves().len(), it.forgets())).collect();
    assert_eq!(asked[..4], [(0, true), (1, false), (2, false), (3, false)]);
    assert_eq!(scores(&review), [Some(15), Some(-300), Some(0), Some(-900), None]);
    let marks: Vec<_> = review.moves.iter().map(|mv| mv.mark()).collect();
    assert_eq!(marks, [None, Some(Mark::Blunder), Some(Mark::Blunder), None]);
    assert!(review.moves[0].judgement.unwrap().accuracy < 50.0 && !review.limit_ignored);
}

#[test]
fn a_set_up_position_has_its_own_score_and_a_stalemate_is_zero() {
    let game = game("[FEN \"K7/8/8/1q6/8/8/8/7k b - - 0 40\"] 40... Qb6 1/2-1/2");
    let review = Review::from_engine(&game, scripted(&[(-950, "Kg2")]), LIMIT).wait().unwrap();
    assert_eq!(scores(&review), [Some(-950), Some(0)]);
    assert_eq!((review.moves[0].number, review.moves[0].mark()), (40, Some(Mark::Blunder)));
}

#[test]
fn null_moves_are_scored_but_not_judged_and_no_moves_need_no_search() {
    let engine = scripted(&[(20, "e4"), (30, "e5"), (400, "d4")]);
    let review = Review::from_engine(&game("1. e4 -- *"), engine, LIMIT).wait().unwrap();
    assert_eq!((scores(&review)[2], review.moves[1].judgement), (Some(400), None));
    assert_eq!(
        Review::from_engine(&game("[A \"b\"] *"), scripted(&[]), LIMIT).wait().unwrap().moves,
        []
    );
}

#[test]
fn after_a_failure_or_a_cancel_the_same_search_is_tried_again() {
    let mut reviewer = Reviewer::new(&game("1. e4 e5 *"), LIMIT).unwrap();
    let mut first = scripted(&[(20, "e4"), (30, "e5"), (0, "")]);
    assert!(reviewer.next_move(&mut first).wait().is_err());
    drop(reviewer.next_move(&mut first));
    assert_eq!(reviewer.remaining(), 2);
    let mut second = scripted(&[(0, ""), (0, ""), (40, "Nf3")]);
    assert_eq!(reviewer.next_move(&mut second).wait().unwrap().unwrap().san.to_string(), "e4");
    assert!(reviewer.next_move(&mut second).wait().unwrap().is_some());
    assert_eq!(second.requests.len(), 1);
    assert_eq!(scores(&reviewer.into_review()), [Some(15), Some(30), Some(40)]);
}

#[test]
fn an_endless_limit_is_refused() {
    assert!(Reviewer::new(&game("1. e4 *"), Limit::Infinite).is_err());
}

#[test]
fn more_moves_than_shakmaty_can_list_cause_no_panic() {
    let game = game("[FEN \"kBQQQQQQ/BR5Q/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/QQQQQQQK w - - 0 1\"] 1. Rb2 *");
    assert_eq!(
        Review::from_engine(&game, scripted(&[(900, "Rb2")]), LIMIT).wait().unwrap().moves.len(),
        1
    );
}

#[test]
fn an_ignored_limit_is_noticed() {
    let engine = scripted(&[(20, "e4"), (30, "e5")]);
    assert!(
        Review::from_engine(&game("1. e4 *"), engine, Limit::Nodes(100_000))
            .wait()
            .unwrap()
            .limit_ignored
    );
}

/// A stored format: an interrupted `tabiya review` keeps these.
#[cfg(feature = "serde")]
#[test]
fn the_stored_form() {
    let stored = r#"{"engine":"Script","limit":{"nodes":1000},"limit_ignored":false,"start_score":{"cp":15},"moves":[{"number":1,"mover":"white","san":"e4","uci":"e2e4","score":{"cp":15},"judgement":{"mark":null,"accuracy":100.0,"loss":0},"best_move":"d2d4","best_line":["d4","d5"]}]}"#;
    let review =
        Review::from_engine(&game("1. e4 *"), scripted(&[(20, "d4 d5"), (15, "e5")]), LIMIT)
            .wait()
            .unwrap();
    assert_eq!(serde_json::to_string(&review).unwrap(), stored);
    assert_eq!(serde_json::from_str::<Review>(stored).unwrap(), review);
    assert_eq!(serde_json::to_string(&Mark::Inaccuracy).unwrap(), "\"inaccuracy\"");
}
