//! No move is marked on one shallow search.

use tabiya_review::{Mark, Praise, Review};

use crate::{
    LIMIT, game,
    script::{MATE, Scripted},
    scripted,
};

fn review(text: &str, engine: &mut Scripted) -> Review {
    let review = Review::from_engine(&game(text), engine, LIMIT).wait().unwrap();
    crate::stored::assert_reads_back(game(text), review.clone());
    review
}

fn marks(review: &Review) -> Vec<Option<Mark>> {
    review.moves.iter().map(|mv| mv.mark()).collect()
}

fn second_looks(engine: &Scripted) -> Vec<usize> {
    let deep =
        engine.requests.iter().filter(|it| it.lines() == 1 && it.limits().nodes > Some(1000));
    deep.map(|it| it.history().moves().len()).collect()
}

#[test]
fn both_sides_of_a_mark_are_searched_again() {
    let script = [(20, "e4"), (20, "e5"), (20, "Nf3"), (-300, "d5")];
    let mut engine = scripted(&script);
    assert_eq!(marks(&review("1. e4 e5 2. f4 *", &mut engine)), [None, None, Some(Mark::Blunder)]);
    assert_eq!(second_looks(&engine), [3, 2]);

    for (ply, answer) in [(3, (0, "exf4")), (2, (-290, "Nf3")), (2, (20, "f4"))] {
        let review = review("1. e4 e5 2. f4 *", &mut scripted(&script).deeper(ply, answer));
        assert_eq!(marks(&review), [None; 3], "{answer:?}");
    }
}

#[test]
fn a_second_look_can_call_for_one_at_the_move_before() {
    let script = [(20, "d4"), (20, "d5"), (20, "Nf3"), (-300, "d5")];
    let mut engine = scripted(&script).deeper(2, (400, "dxe5"));
    let review = review("1. d4 e5 2. f4 *", &mut engine);
    assert_eq!(marks(&review), [None, Some(Mark::Blunder), Some(Mark::Blunder)]);
    assert_eq!(second_looks(&engine), [3, 2, 1]);
}

#[test]
fn a_mark_that_the_next_score_undoes_never_stands() {
    let script = [(20, "e4"), (-410, "e5"), (10, "e4")];
    let mut engine = scripted(&script);
    let undone = review("1. f3 e5 *", &mut engine);
    assert_eq!((marks(&undone), undone.moves[0].score), (vec![None; 2], undone.moves[1].score));
    assert_eq!(second_looks(&engine), [1, 0, 2]);

    // It does if the next score was the wrong one, or if the reply was a mistake.
    let confirmed = review("1. f3 e5 *", &mut scripted(&script).deeper(2, (-400, "e4")));
    assert_eq!(marks(&confirmed), [Some(Mark::Blunder), None]);
    assert_eq!(marks(&review("1. f3 a6 *", &mut scripted(&script))), [Some(Mark::Blunder); 2]);
}

#[test]
fn a_mark_that_the_scores_alone_would_not_give_is_read_back() {
    for text in ["1. f3 *", "1. f3!? *", "1. f3? (1. d4) *"] {
        let review = review(text, &mut scripted(&[(20, "e4"), (-92, "e5")]));
        assert_eq!(marks(&review), [Some(Mark::Mistake)]);
    }
    let by_scores = Review::from_evals(&game("1. f3 {[%eval -0.92]} *")).unwrap();
    assert_eq!(marks(&by_scores), [Some(Mark::Inaccuracy)]);
}

#[test]
fn only_a_short_mate_must_be_seen() {
    for (moves, mark) in [(6, Mark::Blunder), (7, Mark::Inaccuracy)] {
        let mut engine = scripted(&[(MATE - moves, "Qd5"), (650, "Kf7")]);
        let review = review("[FEN \"4k3/8/8/8/8/8/8/3QK3 w - - 0 1\"] 1. Kf1 *", &mut engine);
        assert_eq!(marks(&review), [Some(mark)]);
    }
}

#[test]
fn praise_is_for_what_was_hard_to_find() {
    let praise = |fen: &str, played: &'static str, reply, rival: (i32, &'static str)| {
        let mut engine = scripted(&[(300, played), (300, reply)]).list(0, &[(300, played), rival]);
        review(&format!("[FEN \"{fen} w - - 0 1\"] 1. {played} *"), &mut engine).moves[0].praise
    };
    let fen = "r3k3/5p2/8/3N3p/2B5/8/8/4K2R";
    assert_eq!(praise(fen, "Nc7+", "Kd7", (0, "Kf2")), Some(Praise::Great));
    assert_eq!(praise(fen, "Nc7+", "Kd7", (250, "Kf2")), None);
    assert_eq!(praise(fen, "Rxh5", "Kd7", (0, "Kf2")), None);
    let fen = "r3k3/5p2/8/7p/2B5/8/8/4K2R";
    assert_eq!(praise(fen, "Bxf7+", "Kxf7", (290, "Kf2")), Some(Praise::Brilliant));
    assert_eq!(praise(fen, "Bxf7+", "Kxf7", (700, "Kf2")), None);
}
