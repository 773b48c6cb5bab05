//! Reading a review back from its game.

use serde_json::{Value, json};
use tabiya_review::{Review, analysis::Limit, pgn::Game, shakmaty::Color};
use tabiya_uci_client::Client;

use crate::{fixture, game, games, scripted, shared};

/// The review as far as a game stores it.
fn stored_part(mut review: Review) -> Review {
    for mv in review.moves.iter_mut().filter(|mv| mv.mark().is_none()) {
        mv.best_move = None;
        mv.best_line.clear();
    }
    review
}

pub(crate) fn assert_reads_back(mut game: Game, review: Review) {
    review.annotate(&mut game).unwrap();
    let text = game.to_string();
    let mut game: Game = text.parse().unwrap();
    let mut read = Review::from_evals(&game).unwrap();
    read.annotate(&mut game).unwrap();
    assert_eq!(game.to_string(), text);
    read.limit_ignored = review.limit_ignored;
    assert_eq!(stored_part(read), stored_part(review), "{text}");
}

fn assert_all_read_back(games: impl IntoIterator<Item = Game>) {
    let mut engine = Client::in_process(tabiya_engine::run).wait().unwrap();
    for game in games {
        let review = Review::from_engine(&game, &mut engine, Limit::Nodes(1000)).wait().unwrap();
        assert_reads_back(game, review);
    }
}

#[test]
fn a_review_comes_back_whole() {
    let cases = std::fs::read_dir(fixture("cases")).unwrap().map(|entry| entry.unwrap().path());
    assert_all_read_back(cases.chain([fixture("released/games.pgn")]).flat_map(games));
}

#[test]
fn so_it_does_beside_peoples_marks_and_variations() {
    for text in ["1. f3 *", "1. f3? *", "1. f3 (1. e4 c5) *", "1. f3! (1. d4) (1. e4) *"] {
        for best in ["e4", "e4 e5 Nf3", "f3 e5"] {
            let engine = scripted(&[(20, best), (-300, "e5")]);
            let review = Review::from_engine(&game(text), engine, Limit::Depth(5)).wait().unwrap();
            assert_reads_back(game(text), review);
        }
    }
}

#[test]
#[ignore = "needs TABIYA_SHARED"]
fn and_beside_those_of_lichess() {
    assert_all_read_back(games(shared("review/lichess-judged.pgn")).into_iter().take(40));
}

#[test]
fn a_line_that_someone_has_added_to_is_still_found() {
    let game = game(
        "[TabiyaReview \"version=1; engine=A; b\"]\n\n1. f3 $4 { [%eval -3.0] [%tabiya nag=4,line=5bed11c5,best=e4] } \
         (1. e4 { Try this } e5 2. Nf3) *",
    );
    let review = Review::from_stored(&game).unwrap();
    assert_eq!((review.engine.as_deref(), review.moves[0].best_line.len()), (Some("A; b"), 2));
}

#[test]
fn a_review_counts_only_for_its_own_moves() {
    let mut reviewed = game("1. f3 e5 2. e4 Bc5 3. d3 *");
    let engine = scripted(&[
        (20, "e4"),
        (-300, "e5"),
        (-300, "e4"),
        (-300, "Bc5"),
        (-300, "d3"),
        (-300, "d6"),
    ]);
    let review = Review::from_engine(&reviewed, engine, Limit::Depth(5)).wait().unwrap();
    review.annotate(&mut reviewed).unwrap();
    let scored = |old: &str, new: &str| {
        let review = Review::from_evals(&game(&reviewed.to_string().replacen(old, new, 1)))?;
        let mut edited = game(&reviewed.to_string().replacen(old, new, 1));
        review.annotate(&mut edited).unwrap();
        assert_eq!(Review::from_stored(&edited).as_ref(), Some(&review));
        Some(review.moves.iter().filter(|mv| mv.score.is_some()).count())
    };
    assert_eq!(scored("*", "d6 *"), Some(5));
    assert_eq!(scored("Bc5", "Be7"), Some(1));
    assert_eq!(scored("3. d3", "3. c3"), Some(1));
    assert_eq!(scored("f3", "f4"), None);

    // With no hashes, a better move that is the played move still tells.
    let text =
        "[TabiyaReview \"version=1; engine=A\"] 1. e4 $4 { [%eval -3] [%tabiya nag=4,best=e4] } *";
    assert_eq!(Review::from_evals(&game(text)), None);
}

#[test]
fn a_game_with_no_moves_has_no_scores() {
    for text in ["[A \"b\"] 0-1", "[TabiyaReview \"version=1; engine=A\"] { [%eval 1] } *"] {
        assert_eq!(Review::from_evals(&game(text)), None);
    }
}

#[test]
fn a_tag_alone_is_no_review() {
    for tag in ["version=1; engine=A", "version=1; scores=game", "version=2", ""] {
        assert_eq!(
            Review::from_stored(&game(&format!("[TabiyaReview \"{tag}\"]\n\n1. e4 *"))),
            None
        );
    }
}

#[test]
fn the_first_release_s_games_say_what_its_json_says() {
    let lines = std::fs::read_to_string(fixture("released/reviewed.jsonl")).unwrap();
    let games = games(fixture("released/reviewed.pgn"));
    assert_eq!((games.len(), lines.lines().count()), (2, 2));
    let rounded = |value: Option<f64>| json!(value.map(|value| (value * 1e4).round() / 1e4));
    for (game, line) in games.iter().zip(lines.lines()) {
        let expected: Value = serde_json::from_str(line).unwrap();
        let review = Review::from_stored(game).unwrap();
        assert_eq!(json!(review.engine), expected["engine"]);
        assert_eq!(review.limit, Some(Limit::Nodes(5000)));
        for side in Color::ALL {
            assert_eq!(
                rounded(review.summary(side).accuracy),
                expected[side.to_string()]["accuracy"]
            );
        }
        for (mv, expected) in review.moves.iter().zip(expected["moves"].as_array().unwrap()) {
            assert_eq!(json!(mv.mark().map(|mark| mark.as_str())), expected["mark"]);
            assert_eq!(rounded(mv.judgement.map(|it| it.accuracy)), expected["accuracy"]);
            if mv.mark().is_some() {
                let line: Vec<_> = mv.best_line.iter().map(ToString::to_string).collect();
                assert_eq!(json!(line), expected["line"]);
            }
        }
    }
}

#[cfg(feature = "serde")]
#[test]
fn the_first_release_s_serde_form_opens_whole() {
    let text = std::fs::read_to_string(fixture("released/review.json")).unwrap();
    let review: Review = serde_json::from_str(&text).unwrap();
    assert_eq!(serde_json::to_string(&review).unwrap(), text.trim());
}
