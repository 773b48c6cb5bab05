//! The flags that choose games.

use crate::{BAD, GOOD, export::export, tabiya, tabiya_with};

/// The numbers of the chosen games, run together. `|` parts the flags.
fn chosen(text: &str, flags: &str) -> String {
    let args: Vec<_> = ["csv", "--columns", "game"].into_iter().chain(flags.split('|')).collect();
    export(text, &args).lines().skip(1).collect()
}

#[test]
fn by_tags_length_and_position() {
    let first = "[White \"King, Ada\"] [Black \"bo\"] [WhiteElo \"2000\"] [BlackElo \"1800\"] [Date \"2024.02.29\"] \
        [ECO \"B20\"] [TimeControl \"180+2\"] [Event \"Spring Open\"] 1. e4 {[%eval 0.3]} c5 2. Nf3 1-0\n";
    let second = "[White \"Bo\"] [Black \"Kingsley\"] [WhiteElo \"2100\"] [BlackElo \"2200\"] [Date \"2024.??.??\"] \
        [ECO \"C00\"] [TimeControl \"60\"] 1. e4 e6 1/2-1/2\n";
    let text = [first, second, &first.replace("Spring", "Copied"), "1. d4 *"].concat();
    let after_e4 = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR";
    for (flags, games) in [
        ("--player|king", "13"),
        ("--player|BO", "123"),
        ("--player|kingsley|--player|King, Ada", "123"),
        ("--tag|event~spring", "1"),
        ("--tag|Event|--tag|Black=BO", "13"),
        ("--min-rating|1900", "2"),
        ("--min-rating|1800|--max-rating|2000", "13"),
        ("--since|2024-01-01|--until|2024", "123"),
        ("--since|2024.02", "13"),
        ("--until|2024-02", "13"),
        ("--result|draw|--result|*", "24"),
        ("--time-control|blitz", "13"),
        ("--time-control|60+0", "2"),
        ("--eco|b", "13"),
        ("--eco|B21-C", "2"),
        ("--min-moves|2", "13"),
        ("--max-moves|1", "24"),
        ("--has-evals", "13"),
        (&format!("--position|{after_e4} b KQkq e3 0 1"), "123"),
        (&format!("--position|{after_e4} w"), ""),
        ("--unique", "124"),
        ("--unique|--limit|2|--result|1-0|--result|*", "14"),
        ("--limit|0", ""),
        ("--game|1,3-4", "134"),
        ("--sample|0%|--rest", "1234"),
    ] {
        assert_eq!(chosen(&text, flags), games, "{flags}");
    }
}

#[test]
fn as_a_player_thinks() {
    let text = "[White \"Smith, Ada\"] [Black \"Müller\"] [WhiteElo \"2001\"] 1. Nf3 c5 2. e4 1-0\n\
        [White \"Bo\"] [Black \"Ada Smith\"] [WhiteElo \"2000\"] 1. f3 e5 2. g4 Qh4# 0-1\n\
        [FEN \"4k2r/4p3/8/8/8/8/8/R3K3 w - - 0 1\"] 1. Ra2 *\n\
        [White \"Smith, Ada\"] [Black \"Müller\"] 1. Nf3 c5 2. e4 0-1\n";
    for (flags, games) in [
        ("--player|Ada Smith", "124"),
        ("--player|Muller", "14"),
        ("--player|Ada Smith|--as|black", "2"),
        ("--player|Ada Smith|--outcome|win", "12"),
        ("--player|Ada Smith|--as|white|--outcome|loss", "4"),
        ("--moves|e4|c5|Nf3", "14"),
        ("--moves|1. e4 c5 2. Nf3|--moves|f3", "124"),
        ("--tag|WhiteElo>2000", "1"),
        ("--tag|WhiteElo<=2000", "2"),
        ("--tag|White!=Bo", "14"),
        ("--ends|checkmate", "2"),
        ("--ends|checkmate|--invert", "134"),
        ("--material|KRPvKR", "3"),
        ("--unique", "1234"),
        ("--shard|2/2", "24"),
    ] {
        assert_eq!(chosen(text, flags), games, "{flags}");
    }
}

#[test]
fn a_malformed_value_is_wrong_usage() {
    for flags in [
        ["--since", "01/02/2024"],
        ["--eco", "Z1"],
        ["--position", "8/8"],
        ["--moves", "e4 e4"],
        ["--tag", "WhiteElo>high"],
        ["--tag", "WhiteElo=>2000"],
        ["--tag", ">2000"],
        ["--material", "KRP"],
        ["--sample", "150%"],
        ["--shard", "0/4"],
        ["--shard", "5/4"],
        ["--as", "white"],
        ["--game", "0"],
        ["--pawns", "8/8"],
    ] {
        let run = tabiya(&[&["export", "-", "--to", "pgn"], &flags[..]].concat());
        assert!(run.code == 2 && run.stderr.contains(flags[0]), "{flags:?}: {run:?}");
    }
}

#[test]
fn a_sample_goes_by_its_seed_and_not_by_the_jobs() {
    let text = GOOD.repeat(10_000);
    let sample = |flags| chosen(&text, &format!("--sample|1%|{flags}"));
    let first = sample("--seed|7|--jobs|1");
    assert!(first == sample("--seed|7|--jobs|3") && first != sample("--seed|8"));
}

#[test]
fn a_missing_player_gets_the_nearest_names() {
    let run = tabiya_with(&["export", "-", "--to", "pgn", "--player", "Adda"], GOOD);
    assert_eq!(
        run.stderr,
        "warning: no game has the player \"Adda\"; the nearest name is \"Ada\"\nnote: chose 0 of 1 game\n"
    );
}

#[test]
fn a_tag_that_no_game_has_explains_an_empty_choice() {
    let stderr = |flags: &[&str]| {
        tabiya_with(&[&["export", "-", "--to", "pgn"], flags].concat(), GOOD).stderr
    };
    assert_eq!(
        stderr(&["--tag", "Whtie=a", "--tag", "Whtie=b", "--tag", "White", "--eco", "C"]),
        "warning: no game has the tag \"ECO\"; `export --add-opening` fills it in\n\
         warning: no game has the tag \"Whtie\"\nnote: chose 0 of 1 game\n"
    );
    assert_eq!(stderr(&["--tag", "FEN", "--invert"]), "note: chose 1 of 1 game\n");
    assert_eq!(stderr(&["--eco", "A", "--add-opening"]), "note: chose 0 of 1 game\n");
}

#[test]
fn a_search_checks_the_other_games_only_if_it_needs_to() {
    let args = ["export", "-", "--to", "pgn", "--player", "Ada"];
    let run = tabiya_with(&args, [GOOD, BAD].concat());
    assert!(run.code == 0 && run.stderr == "note: chose 1 of 2 games\n", "{run:?}");
    let dir = crate::Scratch::new();
    let rejects = dir.path("bad.pgn");
    let args = [&args[..], &["--rejects", &rejects]].concat();
    let run = tabiya_with(&args, [GOOD, BAD].concat());
    assert!(run.code == 1 && run.stdout == GOOD, "{run:?}");
    assert!(run.stderr.ends_with("chose 1 of 2 games; 1 could not be read\n"), "{run:?}");
}

#[test]
fn a_clear_date_is_read_and_an_unclear_one_gives_a_warning() {
    let dates = ["23.03.2024", "15 June 2021", "03/04/2024", "????.??.??"];
    let text = dates.map(|date| format!("[Date \"{date}\"]\n\n1. e4 *\n\n")).concat();
    assert_eq!(chosen(&text, "--since|2021-06-15"), "12");
    let warnings = |flags: &[&str]| {
        let run = tabiya_with(&[&["export", "-", "--to", "pgn"], flags].concat(), &text);
        run.stderr.matches("warning").count()
    };
    assert_eq!([warnings(&["--until", "2025"]), warnings(&[])], [1, 0]);
}
