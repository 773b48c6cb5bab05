//! What the report tells a player to work on, and what it keeps quiet about.

use serde_json::{Value, json};

use super::{column, json_of, missed_queen, report};
use crate::{review::QUICK, tabiya_with};

fn texts(games: &str) -> Value {
    column(&json_of(&[], games)["advice"], "text")
}

fn game(tags: &str, moves: &str) -> String {
    format!("[White \"Ada\"] [Black \"Bo\"] {tags}\n\n{moves}\n\n")
}

/// Moves that change nothing, each with its score and Ada's seconds left.
fn shuffle(plies: &[(f64, u32)], result: &str) -> String {
    let moves = ["Nf3", "Nf6", "Ng1", "Ng8"].into_iter().cycle().zip(plies);
    let moves = moves.map(|(san, (score, seconds))| {
        format!("{san} {{[%eval {score}] [%clk 0:{:02}:{:02}]}} ", seconds / 60, seconds % 60)
    });
    moves.collect::<String>() + result
}

#[test]
fn a_habit_comes_with_its_evidence_and_the_dearest_first() {
    let hangs = game("", "1. e4 e5 2. Ba6 {[%clk 0:00:20]} bxa6 0-1");
    let hangs = tabiya_with(&[&QUICK[..], &["-"]].concat(), hangs).stdout;
    let games = hangs.repeat(6) + &missed_queen().repeat(9);
    let json = json_of(&[], &games);
    assert_eq!(
        column(&json["advice"], "text"),
        json!([
            "You missed a free piece 9 times in 15 games.",
            "You left a piece hanging 6 times in 15 games, 6 of them with under 30 seconds."
        ])
    );
    let example = json!({"index": 0, "game": 1, "ply": 3, "number": 2, "color": "white"});
    assert_eq!(json["advice"][1]["examples"][0], example);
    let counts =
        json!({"name": "hangingPiece", "words": "hanging piece", "allowed": 6, "missed": 9});
    assert_eq!(json["by_theme"][0], counts);
    assert!(report(&[], &games).stdout.contains("--puzzles puzzles.pgn --allowed hangingPiece"));

    assert_eq!(texts(&hangs.repeat(4)), json!([]));
}

#[test]
fn an_opening_is_blamed_only_beyond_chance() {
    let games = |wins, losses| {
        let some = |moves: &str, times| game("", moves).repeat(times);
        some("e4 c5 1-0", wins)
            + &some("e4 c5 0-1", losses)
            + &some("d4 d5 1-0", 25)
            + &some("d4 d5 0-1", 15)
    };
    let text = "With White in the Sicilian Defense you scored 10% in 20 games, against 62% in your other games with White.";
    assert_eq!(texts(&games(2, 18)), json!([text]));
    assert_eq!(texts(&games(7, 13)), json!([]));
    assert_eq!(texts(&games(0, 6)), json!([]));
}

#[test]
fn time_trouble_and_losses_on_time() {
    let hurried =
        shuffle(&[(0.1, 90), (0.1, 90), (0.1, 60), (0.1, 60), (-1.2, 9), (-1.2, 50)], "*");
    let advice = texts(&game("", &hurried).repeat(12));
    let text = "With under 30 seconds left you made 100 mistakes and blunders per 100 moves, against 0 earlier in the same 12 games.";
    assert!(advice.as_array().unwrap().contains(&json!(text)), "{advice}");
    let daily = texts(&game("[TimeControl \"1/86400\"]", &hurried).repeat(12));
    assert!(!daily.to_string().contains("seconds"), "{daily}");

    let flagged = game("[Termination \"Time forfeit\"]", &shuffle(&[(0.2, 5), (0.2, 50)], "0-1"));
    let text = "You lost 5 of 5 games on time, 5 of them in a position that was level or better.";
    assert_eq!(texts(&flagged.repeat(5)), json!([text]));
}

#[test]
fn won_positions_that_are_not_won() {
    let ahead = |result| game("", &shuffle(&[(0.1, 90), (6.0, 90)], result));
    let json = json_of(&[], ahead("1-0").repeat(4) + &ahead("0-1").repeat(12) + &ahead("*"));
    let won = json!({"games": 16, "wins": 4, "draws": 0, "losses": 12, "percent": 25.0});
    assert_eq!(json["won_positions"], won);
    let text = "You had a winning position in 16 games, and won 4 of them.";
    assert_eq!(column(&json["advice"], "text"), json!([text]));
    assert_eq!(texts(&(ahead("1-0").repeat(11) + &ahead("0-1").repeat(5))), json!([]));
}

#[test]
fn blunders_with_no_lines_and_a_phase_that_goes_wrong() {
    let games = game("", &shuffle(&[(-3.0, 90), (-3.0, 90)], "*")).repeat(10);
    let kinds = column(&json_of(&[], &games)["advice"], "kind");
    assert_eq!(kinds, json!(["blunders", "phase"]));
}
