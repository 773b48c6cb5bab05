use tabiya_select::pgn::{Game, shakmaty::Color};

use crate::{Files, assert_chosen, filter};

const GAMES: [&str; 6] = [
    r#"[White "Smith, Ada"] [Black "Müller, Jörg"] 1-0"#,
    r#"[White "Bo"] [Black "Ada  Smith"] 1-0"#,
    r#"[White "Smithson, Ada"] [Black "SMITH,ADA"] 1/2-1/2"#,
    "[White \"Mu\u{308}ller\"] [Black \"Smith, Eve\"] *",
    r#"[White "Łukasz Sørß"] [Black "Петров, Иван"] 0-1"#,
    r#"[White "?"] *"#,
];

#[test]
fn a_name_is_found_however_it_is_written() {
    assert_chosen(
        &GAMES,
        &[
            ("player Ada Smith", "123"),
            ("player smith, ada", "123"),
            ("player Smith Ada", "13"),
            ("player Smith", "134"),
            ("player Ada", ""),
            ("player Muller", "14"),
            ("player MÜLLER", "14"),
            ("player jorg muller", "1"),
            ("player Lukasz Sorss", "5"),
            ("player иван петров", "5"),
            ("player Bo|player Петров", "25"),
        ],
    );
}

#[test]
fn colour_and_outcome_are_the_players() {
    assert_chosen(
        &GAMES,
        &[
            ("player Ada Smith|as black", "23"),
            ("player Ada Smith|as White", "1"),
            ("player Ada Smith|outcome win", "1"),
            ("player Ada Smith|outcome loss|outcome draw", "23"),
            ("player Ada Smith|as black|outcome win", ""),
            ("player Ada Smith|player Bo|as black|outcome win", ""),
            ("player Muller|outcome loss|outcome draw|outcome win", "1"),
        ],
    );
    let game: Game = GAMES[1].parse().unwrap();
    let sides = |flags| filter(flags).sides(game.tags()).collect::<Vec<_>>();
    assert_eq!(sides("player Ada Smith|player Bo"), [Color::White, Color::Black]);
    assert_eq!(sides("player Ada Smith|player Bo|as black"), [Color::Black]);
    assert_eq!(sides(""), []);
}

#[test]
fn the_nearest_names_are_offered() {
    let files = Files::new(&[&GAMES.join("\n\n")]);
    let missing = |flags| {
        let mut selection = files.select(flags, 2);
        selection.by_ref().for_each(drop);
        selection.missing_players().iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
    };
    assert_eq!(
        missing("player Eve Smiht"),
        r#"no game has the player "Eve Smiht"; the nearest names are "Smith, Eve", "Ada  Smith", "SMITH,ADA""#
    );
    assert_eq!(
        missing("player Bo|player Lukasz"),
        r#"no game has the player "Lukasz"; the nearest name is "Łukasz Sørß""#
    );
    assert!(missing("player Mueller").contains("Müller, Jörg"));
    assert_eq!(missing("player Kasparov"), r#"no game has the player "Kasparov""#);
    assert_eq!(missing("player Bo|as black|min-rating 3000"), "");
    assert_eq!(missing("player Smith|player Петров|limit 1"), "");
}
