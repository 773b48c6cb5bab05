//! The stored forms. A change to what these tests read is a break.

use tabiya_pgn::{Arrow, Date, Eval, Game, Highlight, Location, MoveToken, Nag, TimeControl};

const VERSION_1: &str = r#"{"version":1,"tags":[["White","Ada"]],"tokens":[{"escape":" note"},{"comment":"Start"},{"move":"e4"},{"nag":1},"variation_start",{"comment":"Or"},{"move":"d4"},"variation_end",{"move":"--"},{"comment":"a } b"}],"result":"1-0"}"#;

#[test]
fn a_game_is_stored_flat() {
    let game: Game =
        "% note\n[White \"Ada\"]\n{Start} 1. e4! ({Or} 1. d4) -- ; a } b\n1-0".parse().unwrap();
    assert_eq!(serde_json::to_string(&game).unwrap(), VERSION_1);
    assert_eq!(serde_json::from_str::<Game>(VERSION_1).unwrap(), game);
}

#[test]
fn a_damaged_game_is_refused() {
    for (good, bad, why) in [
        ("\"d4\"", "\"d5\"", "illegal move"),
        ("\"variation_end\",", "", "never closed"),
        ("\"variation_start\",", "", "out of place"),
        ("White", "W]", "cannot be written"),
        (":1,", ":2,", "newer"),
    ] {
        let error = serde_json::from_str::<Game>(&VERSION_1.replace(good, bad)).unwrap_err();
        assert!(error.to_string().contains(why), "{error}");
    }
}

#[test]
fn values_are_stored_as_their_text() {
    type Values = (Arrow, Highlight, Date, Eval, TimeControl, MoveToken, Nag, Location);
    let json = r##"["Ge2e4","Rd5","1851.??.??","#-3","180+2","Nf3+",4,{"offset":9,"line":3,"column":1,"game":2}]"##;
    assert_eq!(
        serde_json::to_string(&serde_json::from_str::<Values>(json).unwrap()).unwrap(),
        json
    );
}
