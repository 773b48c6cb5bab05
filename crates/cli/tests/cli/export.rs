//! `export`, its filters, and the rules of `-o`.

use serde_json::Value;

use crate::{BAD, GOOD, Scratch, tabiya, tabiya_with};

fn export(text: &str, args: &[&str]) -> String {
    let run = tabiya_with(&[&["export", "-", "--to"], args].concat(), text);
    assert_eq!(run.code, 0, "{run:?}");
    run.stdout
}

/// These are stored formats.
#[test]
fn the_formats() {
    let game = "[White \"Ada \\\"A\\\"\"] [White \"Ada \\\"A\\\"\"] [WhiteElo \"?\"] [BlackElo \"1500\"]\n\n{Start} 1. e4! \
        {[%eval 0.2] [%clk 0:01:00.5]} ({Or} 1. d4 d5 (1... f5)) (1. c4) -- {[%eval #-2] [%clk 0:01:00]} 1-0";
    let bare = [
        "pgn",
        "--no-comments",
        "--no-variations",
        "--no-nags",
        "--seven-tag-roster",
        "--line-width",
        "8",
    ];
    let formats = [
        &["jsonl"][..],
        &["csv"],
        &["csv", "--columns", "file,moves,fen,final_fen,None"],
        &["epd"],
        &["pgn"],
        &bare,
    ];
    insta::assert_snapshot!(formats.map(|args| export(game, args)).join("\n"));
}

#[test]
fn deep_variations_are_valid_json() {
    let text = format!("1. e4 {}{} e5 *", "(1. d4 d5 (1... c5 ".repeat(3), "))".repeat(3))
        .replace("c5 (1. d4 d5", "c5 (1... d5");
    let game: Value = serde_json::from_str(&export(&text, &["jsonl"])).unwrap();
    assert_eq!(game["moves"][0]["variations"][0][1]["variations"].as_array().unwrap().len(), 5);
    assert_eq!(game["moves"][1]["uci"], "e7e5");
}

#[test]
fn no_cell_is_a_formula() {
    let text = "[A \"=1+1\"] [B \"+6\"] [C \"-1.5\"] [D \" @x\"] [E \"-2+3\"] [F \"-inf\"] [G \"a,\\\"b\"] *";
    let csv = export(text, &["csv", "--columns", "A,B,C,D,E,F,G"]);
    assert_eq!(csv.lines().nth(1), Some(r#""'=1+1",+6,-1.5,"' @x","'-2+3","'-inf","a,""b""#));
}

#[test]
fn original_is_byte_for_byte_and_keeps_games_apart() {
    let text = "\u{feff}[A \"1\"]\r\n1.e4 *  [A \"2\"] 1. d4 ; end\r\n\r\n\r\n[A \"3\"] 1. c4 *";
    assert_eq!(export(text, &["original"]), text);
    assert_eq!(
        export(text, &["original", "--tag", "A=1", "--tag", "A=3"]),
        "\u{feff}[A \"1\"]\r\n1.e4 *  \n\n[A \"3\"] 1. c4 *"
    );
}

#[test]
fn filters() {
    let first = "[White \"King, Ada\"] [Black \"bo\"] [WhiteElo \"2000\"] [BlackElo \"1800\"] [Date \"2024.02.29\"] \
        [ECO \"B20\"] [TimeControl \"180+2\"] [Event \"Spring Open\"] 1. e4 {[%eval 0.3]} c5 2. Nf3 1-0\n";
    let second = "[White \"Bo\"] [Black \"Kingsley\"] [WhiteElo \"2100\"] [BlackElo \"2200\"] [Date \"2024.??.??\"] \
        [ECO \"C00\"] [TimeControl \"60\"] 1. e4 e6 1/2-1/2\n";
    let text = [first, second, &first.replace("Spring", "Copied"), "1. d4 *"].concat();
    let after_e4 = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR";
    for (flags, chosen) in [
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
    ] {
        let args: Vec<_> =
            ["csv", "--columns", "game"].into_iter().chain(flags.split('|')).collect();
        assert_eq!(export(&text, &args).lines().skip(1).collect::<String>(), chosen, "{flags}");
    }
    for flags in
        [["--since", "01/02/2024"], ["--eco", "Z1"], ["--position", "8/8"], ["--columns", "A"]]
    {
        assert_eq!(
            tabiya(&[&["export", "-", "--to", "pgn"], &flags[..]].concat()).code,
            2,
            "{flags:?}"
        );
    }
}

#[test]
fn bad_games_are_left_out_and_kept_on_request() {
    let dir = Scratch::new();
    let long = format!("[A \"b\"]\n\n1. e4 {{{}}} *\n\n", "word ".repeat(900));
    let args = [
        "export",
        "-",
        "--to",
        "pgn",
        "--max-game-bytes",
        "1024",
        "--rejects",
        &dir.path("bad.pgn"),
    ];
    let run = tabiya_with(&args, [GOOD, BAD, &long, GOOD].concat());
    assert_eq!(
        (run.code, run.stdout, dir.read("bad.pgn")),
        (1, GOOD.repeat(2), BAD.to_owned() + &long)
    );
}

#[test]
fn the_input_is_replaced_only_if_no_game_is_lost() {
    let dir = Scratch::new();
    let (good, mixed) = (GOOD.replace(". ", ".") + "1.d4 *", GOOD.to_owned() + BAD);
    for (text, flags, code) in [
        (&good, &["--to", "jsonl"][..], 2),
        (&good, &["--to", "pgn", "--player", "Ada"], 2),
        (&good, &["--to", "original", "--limit", "1"], 2),
        (&mixed, &["--to", "pgn"], 1),
    ] {
        let path = dir.write("games.pgn", text);
        let run = tabiya(&[&["export", &dir.path(""), "-o", &path], flags].concat());
        assert!(run.code == code && run.stderr.contains("would lose games"), "{run:?}");
        assert_eq!((&dir.read("games.pgn"), dir.names().len()), (text, 1));
    }
    let path = dir.write("games.pgn", &good);
    assert_eq!(tabiya(&["export", &path, "--to", "pgn", "--rejects", &path]).code, 2);
    assert_eq!(tabiya_with(&["export", "-", "--to", "pgn", "-o", &path], "junk").code, 1);
    assert_eq!(tabiya(&["export", &path, "--to", "pgn", "-o", &path]).code, 0);
    assert_eq!(dir.read("games.pgn"), GOOD.to_owned() + "1. d4 *\n\n");
}

#[cfg(unix)]
#[test]
fn the_output_keeps_its_link_and_its_mode() {
    use std::{
        fs,
        os::unix::fs::{PermissionsExt, symlink},
    };
    let dir = Scratch::new();
    let (real, link) = (dir.write("real.pgn", "old"), dir.path("link.pgn"));
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&real, &link).unwrap();
    assert_eq!(tabiya_with(&["export", "-", "--to", "pgn", "-o", &link], GOOD).code, 0);
    assert_eq!(
        (dir.read("real.pgn").as_str(), fs::metadata(real).unwrap().permissions().mode() & 0o777),
        (GOOD, 0o640)
    );
    assert_eq!(tabiya_with(&["export", "-", "--to", "pgn", "-o", "/dev/null"], GOOD).code, 0);
}
