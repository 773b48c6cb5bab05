//! A reviewed game as JSON.

use serde_json::{Value, json};
use tabiya_review::{Review, ReviewedGame, analysis::Limit};

use crate::{fixture, game, games, scripted};

#[test]
fn moves_have_their_circumstances() {
    let text = "[TimeControl \"60+1\"]\n\n1. e4 {[%eval 0.3] [%clk 0:01:00]} f6 {[%eval 0.9]} \
        2. Qh5+ {[%eval 0.2] [%clk 0:00:55.5]} g6 {[%eval 2.4]} *";
    let json: Value = ReviewedGame::from_evals(game(text)).unwrap().to_json().parse().unwrap();
    let column = |name: &str| -> Value {
        json["moves"].as_array().unwrap().iter().map(|mv| mv[name].clone()).collect()
    };
    assert_eq!((&json["opening"], &json["eco"]), (&json!("Barnes Defense"), &json!("B00")));
    assert_eq!(column("phase"), json!(vec!["opening"; 4]));
    assert_eq!(column("clock"), json!([60.0, null, 55.5, null]));
    assert_eq!(column("time_spent"), json!([null, null, 5.5, null]));
    assert_eq!(column("forced"), json!([false, false, false, true]));
    assert_eq!(column("book"), json!([true, true, false, false]));
    let white = &json["white"];
    let by_phase = json!({"opening": white["accuracy"], "middlegame": null, "endgame": null});
    assert_eq!(white["accuracy_by_phase"], by_phase);
}

#[test]
fn it_is_the_same_before_and_after_annotating() {
    let plain = game("1. f3 { Mine,\nreally } *");
    let engine = scripted(&[(20, "e4 e5"), (-300, "e5")]);
    let review = Review::from_engine(&plain, engine, Limit::Depth(5)).wait().unwrap();
    let before = ReviewedGame::new(plain, review.clone()).unwrap();
    let after = ReviewedGame::new(before.annotated().unwrap(), review).unwrap();
    assert_eq!(after.to_json(), before.to_json());
    assert!(after.to_json().contains(r#""comments":["Mine, really"]"#));
}

#[test]
fn every_field_of_the_first_release_keeps_its_value() {
    let lines = std::fs::read_to_string(fixture("released/reviewed.jsonl")).unwrap();
    let journal = std::fs::read_to_string(fixture("released/out.pgn.tabiya-resume")).unwrap();
    let stored = lines.lines().zip(journal.lines().skip(1));
    for (game, (line, kept)) in games(fixture("released/games.pgn")).into_iter().zip(stored) {
        let released: Value = line.parse().unwrap();
        let review =
            serde_json::from_value(kept.parse::<Value>().unwrap()["review"].take()).unwrap();
        let game = ReviewedGame::new(game, review)
            .unwrap()
            .with_number(released["game"].as_u64().unwrap());
        assert_holds(&game.to_json().parse().unwrap(), &released);
    }
}

fn assert_holds(ours: &Value, released: &Value) {
    match released {
        Value::Object(fields) => {
            fields.iter().for_each(|(name, value)| assert_holds(&ours[name], value))
        }
        Value::Array(items) => {
            assert_eq!(ours.as_array().map(Vec::len), Some(items.len()));
            items.iter().enumerate().for_each(|(index, item)| assert_holds(&ours[index], item));
        }
        _ => assert_eq!(ours, released),
    }
}
