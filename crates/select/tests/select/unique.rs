use std::num::NonZeroUsize;

use crate::{Files, assert_chosen, filter};

const OPENING: &str = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6";
const LONG: &str = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 7. Bb3 d6 \
    8. c3 O-O 9. h3 Nb8 10. d4 Nbd7";

/// `White|Black|Date|Round`, and any further tag as `Name=value`.
fn game(tags: &str, moves: &str) -> String {
    let mut names = ["White", "Black", "Date", "Round"].into_iter();
    let pairs =
        tags.split('|').map(|it| it.split_once('=').unwrap_or_else(|| (names.next().unwrap(), it)));
    let tags: String = pairs.map(|(name, value)| format!("[{name} \"{value}\"]\n")).collect();
    format!("{tags}\n{moves}\n\n")
}

fn kept(games: &[String]) -> Vec<u64> {
    Files::new(&[&games.concat()]).chosen("unique")
}

#[test]
fn a_game_is_found_again_under_other_spellings() {
    let moves = format!("{OPENING} 1-0");
    let first = game("Müller, Hans|Smith, Ada|2025.03.04|1.3", &moves);
    for (tags, is_copy) in [
        ("MULLER, HANS|Ada Smith|2025-03-04|1", true),
        ("Mueller,H|Smith A|04.03.2025|01.3", true),
        ("Hans Mueller|Smith Ada|2025.??.??|?", true),
        ("Müller|Smith|4 March 2025|-", true),
        ("Müller, Karl|Smith, Ada|2025.03.04|1.3", false),
        ("Smith, Ada|Müller, Hans|2025.03.04|1.3", false),
        ("?|Smith, Ada|2025.03.04|1.3", false),
        ("Müller, Hans|Smith, Ada|2025.03.05|1.3", false),
        ("Müller, Hans|Smith, Ada|2025.03.04|1.4", false),
    ] {
        assert_eq!(kept(&[first.clone(), game(tags, &moves)]) == [1], is_copy, "{tags}");
    }
    let rounds = ["1", "1.1", "1.2", "1.1"].map(|round| game(&format!("a|b|?|{round}"), &moves));
    assert_eq!(kept(&rounds).len(), 2);
    let ids = [1, 2].map(|id| game(&format!("Smith,A|b|WhiteFideId={id}"), &moves));
    assert_eq!(kept(&ids), [1, 2]);
}

#[test]
fn a_shorter_copy_goes_and_a_rematch_stays() {
    let pair = |tags: [&str; 2], short: &str| {
        kept(&[game(tags[0], short), game(tags[1], &format!("{LONG} 11. c4 1-0"))])
    };
    assert_eq!(pair(["a|b"; 2], &format!("{LONG} 1-0")), [2]);
    assert_eq!(pair(["a|b"; 2], &format!("{OPENING} *")), [2]);
    assert_eq!(pair(["a|b|?|3"; 2], &format!("{OPENING} 1-0")), [2]);
    assert_eq!(pair(["a|b"; 2], &format!("{OPENING} 1-0")), [1, 2]);
    assert_eq!(pair(["a|b"; 2], &format!("{LONG} 0-1")), [1, 2]);
    assert_eq!(
        pair(["a|b|UTCTime=10:00:00", "a|b|UTCTime=10:05:00"], &format!("{LONG} 1-0")),
        [1, 2]
    );
}

#[test]
fn the_notes_of_every_copy_stay() {
    let texts = |games: [&str; 3]| {
        let files =
            Files::new(&games.map(|moves| game("a|b", moves)).each_ref().map(String::as_str));
        let games = filter("unique").select(&files.inputs(), NonZeroUsize::MIN, |record| {
            let moves = record.text().trim().lines().last().unwrap().to_owned();
            (record.path().unwrap().file_name().unwrap().to_str().unwrap().to_owned(), moves)
        });
        let mut games = games.unwrap();
        let values: Vec<_> = games.by_ref().filter_map(|entry| entry.unwrap().value).collect();
        assert_eq!((values.len(), games.duplicates()), (1, 2));
        format!("{}: {}", values[0].0, values[0].1)
    };
    assert_eq!(texts(["1. e4 e5 *", "1.e4 {Mine} e5 *", "1. e4 e5 *"]), "1.pgn: 1.e4 {Mine} e5 *");
    assert_eq!(
        texts(["1. e4 {[%clk 0:01:00]} *", "1. e4 *", "1.e4 {[%eval 0.2] [%clk 0:01:00]} *"]),
        "2.pgn: 1.e4 {[%eval 0.2] [%clk 0:01:00]} *"
    );
    assert_eq!(
        texts(["1. e4! e5 *", "1. e4 e5 (1... c5) *", "1. e4 {A long note} e5 *"]),
        "2.pgn: 1. e4 $1 { A long note } 1... e5 (1... c5) *"
    );
}

#[test]
fn duplicates_go_before_the_shard_and_the_limit() {
    let games = [
        r#"[White "a"] [Date "2024.01.01"] 1. e4 e5 1-0"#,
        r#"[White "a"] [UTCDate "2024.01.01"] [Round "?"] [Event "copy"] 1. e4 e5 1-0"#,
        r#"[White "a"] [Date "2024.01.01"] 1. e4 e5 0-1"#,
        r#"[White "a"] [Date "2024.01.01"] 1. e4 e6 1-0"#,
        r#"[Black "a"] [Date "2024.01.01"] 1. e4 e5 1-0"#,
        r#"[White "a"] [Date "2024.01.01"] [Round "2"] 1. e4 e5 1-0"#,
    ];
    assert_chosen(
        &games,
        &[
            ("unique", "13456"),
            ("unique|tag Event", "2"),
            ("unique|limit 2", "13"),
            ("unique|shard 1/2", "135"),
            ("unique|shard 2/2", "46"),
            ("unique|game 2-3", "23"),
            ("limit 0", ""),
        ],
    );
}

#[test]
fn many_sketches_wait_in_a_file() {
    let games = (0..3000).map(|n| game(&format!("{}{}|b", "x".repeat(2000), n % 1000), "1. e4 *"));
    assert_eq!(kept(&games.collect::<Vec<_>>()), (1..=1000).collect::<Vec<_>>());
}
