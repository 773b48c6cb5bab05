//! Opening names.

use tabiya_openings::{Namer, Opening, pgn::Game};

use crate::records;

/// The name of a game, which must be the same from its tree and from its record.
fn name(pgn: &str) -> Option<String> {
    let of_game = Opening::of_game(&pgn.parse().unwrap());
    assert_eq!(Opening::of_record(&records(pgn.as_bytes())[0]).unwrap(), of_game);
    of_game.map(|opening| opening.to_string())
}

#[test]
fn a_game_has_the_name_of_its_last_named_position() {
    assert_eq!(name("1. e4 c5 *").unwrap(), "B20 Sicilian Defense");
    assert_eq!(name("1. e4 c5 2. Ba6 bxa6 *").unwrap(), "B20 Sicilian Defense");
    assert_eq!(name("1. Nf3 Nc6 2. e4 e5 3. Bb5 *").unwrap(), "C60 Ruy Lopez");
    assert_eq!(name("*"), None);
    let game: Game = "1. e4 c5 2. Ba6 bxa6 *".parse().unwrap();
    assert_eq!(Opening::named_plies(&game), 2);
}

#[test]
fn only_forty_plies_count() {
    let after_dance = |rounds, moves| name(&("Nf3 Nf6 Ng1 Ng8 ".repeat(rounds) + moves)).unwrap();
    assert_eq!(after_dance(9, "e4 e6 d4 d5 e5 *"), name("e4 e6 d4 d5 *").unwrap());
    assert_ne!(name("e4 e6 d4 d5 e5 *"), name("e4 e6 d4 d5 *"));
}

#[test]
fn the_search_stops_early_but_never_before_a_name() {
    for line in include_str!("../../src/names/names.tsv").lines() {
        let [_, eco, whole, moves] = line.split('\t').collect::<Vec<_>>()[..] else { panic!() };
        assert_eq!(name(&format!("{moves} *")).unwrap(), format!("{eco} {whole}"));
    }
    let (mut namer, mut looked) = (Namer::new(), 0);
    let game = &records(b"e4 e5 Ke2 Ke7 a3 a6 b3 b6 c3 c6 *")[0];
    game.for_each_ply(|ply| looked += usize::from(namer.visit(ply))).unwrap();
    assert!(looked < 10 && namer.opening().is_some(), "{looked}");
}

#[test]
fn only_missing_tags_are_filled_in() {
    let filled = |tags: &str| {
        let record = Opening::add_tags(&records(format!("{tags} 1. e4 c5 *").as_bytes())[0])?;
        Some(["ECO", "Opening"].map(|tag| record.tags().get(tag).unwrap().to_owned()))
    };
    assert_eq!(filled("[ECO \"?\"]").unwrap(), ["B20", "Sicilian Defense"]);
    assert_eq!(filled("[ECO \"B99\"]").unwrap(), ["B99", "Sicilian Defense"]);
    assert_eq!(filled("[ECO \"B99\"] [Opening \"Mine\"]"), None);
}

#[test]
#[ignore = "needs TABIYA_SHARED"]
fn the_codes_are_those_that_lichess_gave() {
    let shared = std::env::var("TABIYA_SHARED").unwrap();
    let games = records(&std::fs::read(shared + "/corpus/lichess.pgn").unwrap());
    let code = |record| Opening::of_record(record).unwrap().map_or("?", Opening::eco);
    let same = games.iter().filter(|game| game.tags().get("ECO") == Some(code(game))).count();
    println!("{same} of {} codes are the same", games.len());
    assert!(100 * same >= 96 * games.len());
}
