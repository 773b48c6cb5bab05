//! `export`: its forms and its flags.

use serde_json::Value;

use crate::{BAD, GOOD, Scratch, tabiya, tabiya_with};

pub(crate) fn export(text: &str, args: &[&str]) -> String {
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
fn a_lone_dash_is_no_formula_and_the_guard_can_be_turned_off() {
    let row = |flags: &[&str]| {
        export("[Round \"-\"] [A \"=1\"] *", &[&["csv", "--columns", "Round,A"], flags].concat())
    };
    assert_eq!(row(&[]), "Round,A\n\"-\",\"'=1\"\n");
    assert_eq!(row(&["--no-formula-guard"]), "Round,A\n\"-\",\"=1\"\n");
}

#[test]
fn a_column_that_no_game_had_gives_a_warning() {
    let run = tabiya_with(&["export", "-", "--to", "csv", "--columns", "White,Whtie,san"], GOOD);
    assert_eq!(
        (run.code, run.stderr.as_str()),
        (
            0,
            "warning: no game had the tag \"Whtie\", so that column is empty\n\
             warning: no game had the tag \"san\", so that column is empty; in CSV it needs --per move\n\
             note: chose 1 of 1 game\n"
        )
    );
}

#[test]
fn the_name_chooses_the_form_and_the_compression() {
    let dir = Scratch::new();
    for (name, start) in [
        ("a.pgn", &b"[White"[..]),
        ("a.JSONL", b"{\"game\""),
        ("a.csv", b"game,"),
        ("a.html", b"<!"),
        ("a.json", b"{\"game\""),
        ("a.epd", b"rnbqkbnr"),
        ("a.parquet", b"PAR1"),
        ("a.pgn.zst", b"\x28\xb5"),
        ("b.pgn.gz", b"\x1f\x8b"),
    ] {
        assert_eq!(tabiya_with(&["export", "-", "-o", &dir.path(name)], GOOD).code, 0);
        assert!(std::fs::read(dir.path(name)).unwrap().starts_with(start), "{name}");
    }
    let back = tabiya(&["export", &dir.path(""), "--to", "original"]);
    assert_eq!(back.stdout, GOOD.repeat(3));
    assert!(back.stderr.contains("passed over 6 other files"), "{back:?}");
}

#[test]
fn a_flag_that_would_do_nothing_is_wrong_usage() {
    let dir = Scratch::new();
    for flags in [
        "",
        "--to pgn --columns A",
        "--to jsonl --per move",
        "--to csv --no-comments",
        "--to parquet --no-formula-guard",
        "--to original --add-opening",
        "--to original --max-plies 3",
        "--to epd --notation uci",
        "--to pgn --notation uci --line-width 60",
        "--split-every 0",
        "--to csv --unique-positions",
        "--to pgn --labels",
        "--to pgn --overwrite",
        "--to pgn --has-evals --sample 10% --invert",
    ] {
        let out = dir.path("out");
        let args = ["export", "-", "-o", &out].into_iter().chain(flags.split_whitespace());
        let run = tabiya_with(&args.collect::<Vec<_>>(), GOOD);
        assert!(run.code == 2 && dir.names().is_empty(), "{flags}: {run:?}");
    }
}

#[test]
fn openings_are_added_before_the_filters_run() {
    let text = "1. Nf3 c5 2. e4 *\n[ECO \"B99\"] [Opening \"?\"] 1. e4 c5 *\n1. d4 *";
    assert_eq!(
        export(text, &["csv", "--columns", "ECO,Opening", "--add-opening", "--eco", "B"]),
        "ECO,Opening\n\"B27\",\"Sicilian Defense\"\n\"B99\",\"Sicilian Defense\"\n"
    );
}

#[test]
fn games_are_cut_and_spelled_for_engine_tools() {
    let flags = ["pgn", "--max-plies", "2", "--notation", "uci", "--min-moves", "2"];
    assert_eq!(export("1. e4 {a} e5 2. Nf3 *\n1. d4 *", &flags), "e2e4 e7e5 *\n\n");
}

#[test]
fn moves_of_several_files_name_their_file() {
    let dir = Scratch::new();
    let [a, b] = ["a.pgn", "b.pgn"].map(|name| dir.write(name, GOOD));
    let start = |files: &[&str]| {
        let run = tabiya(&[&["export", "--to", "csv", "--per", "move"], files].concat());
        run.stdout[..9].to_owned()
    };
    assert_eq!([start(&[&a]), start(&[&a, &b])], ["game,ply,", "file,game"]);
}

#[test]
fn a_sample_and_its_rest_share_no_position() {
    let text =
        ["1. e4 e5 2. Nf3 *\n", "1. Nf3 e5 2. e4 Nc6 *\n", "1. e4 c5 *\n"].concat().repeat(3);
    let rows = |flags: &str| {
        let flags = format!("csv --per move --unique-positions --columns {flags}");
        let csv = export(&text, &flags.split(' ').collect::<Vec<_>>());
        csv.lines().skip(1).map(|row| row[..3].to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(rows("game,ply,fen"), ["1,1", "1,2", "1,3", "2,1", "2,2", "2,4", "3,2"]);
    assert_eq!(rows("game,ply,legal"), ["1,1", "1,2", "1,3", "2,2", "2,3", "2,4"]);
    let mut parts = [rows("game,ply --sample 50%"), rows("game,ply --sample 50% --rest")];
    assert!(parts.iter().all(|part| !part.is_empty()));
    parts.sort();
    let mut all = parts.concat();
    all.sort();
    assert_eq!(all, rows("game,ply"));
    assert_eq!(export(&text, &["epd", "--unique-positions"]).lines().count(), 8);
}

#[test]
fn a_table_gives_the_ply_of_the_hit() {
    let flags = ["csv", "--columns", "game,hit", "--pawns", "8/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/8"];
    assert_eq!(export("1. d4 *\n1. Nf3 c5 2. e4 d6 *\n", &flags), "game,hit\n2,3\n");
}

#[test]
fn the_rejects_are_no_file_of_a_split() {
    let dir = Scratch::new();
    let run = |rejects: &str| {
        let args = ["--split-by", "White", "-o", &dir.path("S"), "--rejects", &dir.path(rejects)];
        tabiya_with(&[&["export", "-"], &args[..]].concat(), [GOOD, BAD].concat())
    };
    assert!(run("S/Ada.pgn").stderr.contains("--rejects needs a file of its own"));
    assert!(dir.names().is_empty());
    run("S/bad.pgn");
    assert_eq!([dir.read("S/Ada.pgn"), dir.read("S/bad.pgn")], [GOOD, BAD]);
    assert!(run("bad.pgn").stderr.contains("already holds .pgn files"));
}

#[test]
fn a_refused_split_leaves_only_the_folders_that_were_there() {
    let dir = Scratch::new();
    std::fs::create_dir(dir.path("old")).unwrap();
    for folder in ["old", "old/new/parts"] {
        let (folder, rejects) = (dir.path(folder), dir.path("missing/bad.pgn"));
        let args = ["export", "-", "--split-every", "1", "-o", &folder, "--rejects", &rejects];
        assert!(tabiya_with(&args, GOOD).stderr.contains("cannot write"));
        assert_eq!(std::fs::read_dir(dir.path("old")).unwrap().count(), 0);
    }
}

#[cfg(unix)]
#[test]
fn a_split_needs_few_open_files() {
    let dir = Scratch::new();
    let games = (0..300).map(|number| format!("[Event \"e/{}\"]\n\n1. e4 *\n\n", number % 150));
    dir.write("in.pgn", games.collect::<String>());
    let run = dir.shell("ulimit -n 24; tabiya export in.pgn --split-by Event -o parts");
    assert!(run.code == 0 && run.stderr.contains("wrote 150 files in parts"), "{run:?}");
    assert_eq!(dir.read("parts/e_7.pgn"), "[Event \"e/7\"]\n\n1. e4 *\n\n".repeat(2));
}
