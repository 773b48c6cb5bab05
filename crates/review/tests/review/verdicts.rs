//! Where the rules overrule the scores.

use tabiya_review::{Mark, Review, analysis::Limit, pgn::Game};
use tabiya_uci_client::Client;

use crate::{NO_SCORE, fixture, game, games, scripted};

fn case(name: &str) -> Game {
    games(fixture(&format!("cases/{name}.pgn"))).remove(0)
}

fn by_engine(game: &Game) -> Review {
    let engine = Client::in_process(tabiya_engine::run).wait().unwrap();
    Review::from_engine(game, engine, Limit::Nodes(5000)).wait().unwrap()
}

fn scores(review: &Review) -> String {
    let shown = review.moves.iter().map(|mv| mv.score.map(tabiya_review::pgn::Eval::from));
    shown.map(|score| score.map_or("-".into(), |it| it.to_string())).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_move_that_draws_scores_zero() {
    for (name, mark) in [
        ("repetition-by-defender", None),
        ("fifty-move-draw", None),
        ("repetition-by-winner", Some(Mark::Blunder)),
    ] {
        let last = by_engine(&case(name)).moves.pop().unwrap();
        assert_eq!((last.score.unwrap().centipawns(), last.mark()), (0, mark), "{name}");
        assert_eq!(last.judgement.unwrap().accuracy > 99.0, mark.is_none(), "{name}");
    }
}

#[test]
fn if_play_goes_on_the_score_stands() {
    let moves = "Nf3 Nf6 Ng1 Ng8 ".repeat(2).replace(' ', " {[%eval 5]} ");
    let last_two = |end: &str| {
        let scores = scores(&Review::from_evals(&game(&format!("{moves} {end}"))).unwrap());
        scores["5.0 ".len() * 7..].to_owned()
    };
    assert_eq!(last_two("1/2-1/2"), "0.0");
    assert_eq!(last_two("1-0"), "5.0");
    assert_eq!(last_two("e4 {[%eval 4]} 1/2-1/2"), "5.0 4.0");
}

#[test]
fn the_only_legal_move_is_never_marked() {
    let review = Review::from_evals(&case("only-move-from-evals")).unwrap();
    assert!(review.moves[3].judgement.is_some_and(|it| it.mark.is_none() && it.loss == 220));
}

#[test]
fn a_forced_position_takes_the_score_of_the_next() {
    let script = [
        (20, "e4"),
        (30, "e5"),
        (90, "d4"),
        (NO_SCORE, "g6"),
        (-10, "Qf3"),
        (-20, "e5"),
        (5, "d4"),
    ];
    let mut engine = scripted(&script);
    let review = Review::from_engine(&case("no-score-on-only-move"), &mut engine, Limit::Depth(1));
    assert_eq!(scores(&review.wait().unwrap()), "0.3 0.9 -0.1 -0.1 -0.2 0.05");
    let first_looks =
        engine.requests.iter().filter(|it| it.limits().depth == Some(1) && it.lines() == 1);
    assert_eq!(first_looks.count(), script.len());

    // The game may end before the forced move.
    let review =
        Review::from_engine(&game("1. e4 f6 2. Qh5+ *"), scripted(&script), Limit::Depth(1));
    assert_eq!(scores(&review.wait().unwrap()), "0.3 0.9 -0.1");

    let choice =
        Review::from_engine(&game("1. e4 *"), scripted(&[(NO_SCORE, "e4")]), Limit::Depth(1));
    assert!(choice.wait().unwrap_err().to_string().contains("no score"));
}

#[test]
fn a_gap_at_a_forced_move_is_filled_from_either_side() {
    for (check, answer) in [("{+0.20/9 1s}", "{0.001s}"), ("", "{[%eval 0.2]}")] {
        let game =
            game(&format!("1. e4 {{+0.30/9 1s}} f6 {{-0.90/9 1s}} 2. Qh5+ {check} g6 {answer} *"));
        assert_eq!(scores(&Review::from_evals(&game).unwrap()), "0.3 0.9 0.2 0.2");
    }
}

#[test]
fn in_a_match_a_move_is_judged_by_its_own_engine() {
    let marked = |game: &Game| -> Vec<String> {
        let moves = Review::from_evals(game).unwrap().moves.into_iter();
        moves
            .filter(|mv| mv.mark().is_some())
            .map(|mv| format!("{} {}", mv.number, mv.san))
            .collect()
    };
    let mut game = games(fixture("two-engines-scores.pgn")).remove(0);
    let expected = ["11 Na4", "20 g4", "36 b6", "37 Kf1"];
    assert_eq!(marked(&game), expected);

    Review::from_evals(&game).unwrap().annotate(&mut game).unwrap();
    assert!(game.to_string().replace('\n', " ").contains("(0.91 → -1.95) Blunder."));
    assert_eq!(marked(&game), expected);
}

#[test]
fn lichess_names_the_better_line() {
    let text =
        "1. f3?! { (0.15 → -0.60) Inaccuracy. e4 was best. } { [%eval -0.6] } (1. d4) (1. e4 e5) *";
    let mut game = game(text);
    let review = Review::from_evals(&game).unwrap();
    assert_eq!(
        review.moves[0].best_line.iter().map(ToString::to_string).collect::<Vec<_>>(),
        ["e4", "e5"]
    );
    review.annotate(&mut game).unwrap();
    assert!(!game.to_string().contains("%tabiya"));
}
