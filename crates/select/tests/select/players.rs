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
            ("player Smith", "1234"),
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

/// A game for each name, which may end in `#` and a FIDE ID.
fn games_of(names: &str) -> Files {
    let game = |name: &str| {
        let (name, id) = name.split_once('#').unwrap_or((name, "0"));
        format!("[White \"{name}\"]\n[WhiteFideId \"{id}\"]\n\n1. e4 *\n\n")
    };
    Files::new(&[&names.split('|').map(game).collect::<String>()])
}

#[test]
fn databases_spell_one_person_in_many_ways() {
    for (player, found, others) in [
        (
            "Ada Smith",
            "Smith, Ada|Smith,A|Smith, A.|Smith A|A. Smith|SMITH Ada|WIM Ada Smith",
            "Smith, Anna|Smith,B|Smith|Ada-Smith|ada_smith",
        ),
        ("Smith", "Smith, Ada|Smith A|Ada Smith|smith|A.B. Smith", "smith_77|Smith77|Smithson, A"),
        ("Smith,A", "Smith, Ada|Anna Smith|Smith A", "Smith, Bo"),
        ("=Smith, Ada", "Ada Smith|SMITH,ADA", "Smith,A|Smith, Ada Maria"),
        ("smith_77", "Smith_77", "Smith, Ada|smith_7|smith 77|Smith"),
        ("bluefox", "BlueFox", "blufox|blue-fox"),
        ("Mueller", "Müller|Müller, Jörg|MULLER, J|Joerg Mueller", "Miller"),
        ("Wang Yue", "Wang, Yue|WANG Yue|Wang,Y", "Wang, Yu|Wang Hao"),
        ("van Wely", "Van Wely, Loek|Loek van Wely|Van Wely L", "Wely, A"),
        ("Maxime Vachier-Lagrave", "Vachier Lagrave,M|Vachier-Lagrave, Maxime", "Lagrave, N"),
        ("Tigran L. Petrosian", "Petrosian,TL|Petrosian, Tigran", "Petrosian, Tigran V"),
        ("Devarajan", "Devarajan R|Devarajan,R|R Devarajan", "R"),
        ("Stockfish 16", "stockfish  16", "Stockfish 15|Stockfish"),
        (
            "Ada Smith",
            "Smith,A#1|Smith, Ada#1|Jones, Ada#1|Smith,A",
            "Smith,A#2|Smith, Anna#2|Smith,A#3",
        ),
        ("1", "Smith,A#1", "Smith,A#2|Smith,A"),
    ] {
        let chosen = games_of(&format!("{found}|{others}")).chosen(&format!("player {player}"));
        assert_eq!(chosen, (1..=found.split('|').count() as u64).collect::<Vec<_>>(), "{player}");
    }
}

#[test]
fn two_people_are_never_added_up() {
    let unclear = |player: &str, names: &str| {
        let files = games_of(names);
        let mut selection = files.select(&format!("player {player}"), 2);
        selection.by_ref().for_each(drop);
        assert!(selection.games_chosen() > 0, "{player}");
        let error = selection.one_person_each().err();
        error.map(|error| error.to_string()).unwrap_or_default()
    };
    for (player, names) in [
        ("Smith", "Smith, Ada|Smith,A|Smith, A.|Smith A|Ada Smith|Jones, Bo"),
        ("Ada Smith", "Smith,A|Smith, Ada|Smith, Tom"),
        ("Ada Smith", "Smith,A|Smith A"),
        ("Ada Smith", "Smith, Ada|Smith, Anna"),
        ("=Ada Smith", "Smith, Ada|Smith,A|Smith, Anna"),
        ("Ada Smith", "Smith, Ada#1|Smith,A#1|Smith, Anna#2|Smith,A#2|Jones, Ada#1"),
        ("Smith", "Smith, Ada#1|Smith, Adelaide#1|Ada Smith"),
        ("Muller", "Müller, Hans|Mueller, Hans|MULLER, H|Müller"),
        ("Ada Smith|player Bo", "Ada Smith|Bo"),
    ] {
        assert_eq!(unclear(player, names), "", "{player} in {names}");
    }
    let two = r#"fits 2 people: "Smith, Ada", "Smith, Anna"; "#;
    for (player, names, start) in [
        ("Smith", "Smith, Ada|Smith, Anna|Ada Smith", format!("\"Smith\" {two}give the full name")),
        ("Smith A", "Smith, Ada|Smith, Anna|Smith,A", format!("\"Smith A\" {two}give")),
        ("Ada Smith", "Smith, Ada|Smith,A|Smith, Anna", format!("\"Smith,A\" {two}put =")),
        ("Smith, Ada", "Smith,A|Smith, Anna", format!("\"Smith,A\" {two}put =")),
        (
            "Ada Smith",
            "Smith, Ada#1|Smith, Ada#2",
            r#""Ada Smith" fits 2 people: "Smith, Ada" (FIDE ID 1)"#.into(),
        ),
    ] {
        let message = unclear(player, names);
        assert!(message.starts_with(&start), "{player} in {names}: {message}");
    }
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
    assert!(missing("player Miller").contains("Müller, Jörg"));
    assert_eq!(missing("player Kasparov"), r#"no game has the player "Kasparov""#);
    assert_eq!(missing("player Bo|as black|min-rating 3000"), "");
    assert_eq!(missing("player Smith|player Петров|limit 1"), "");
}
