use tabiya_export::{Exporter, Form, Per};

use crate::export;

fn table(per: Per, columns: &str) -> Exporter {
    Exporter::new(Form::Csv).table(per, columns.split_whitespace())
}

#[test]
fn no_cell_is_a_formula_unless_the_guard_is_off() {
    let text = r#"[A "=1+1"] [B "+6"] [C "-1.5"] [D " @x"] [E "-2+3"] [F "-inf"] [G "a,\"b"] [H "-"] [I "＝1"] *"#;
    let guarded = table(Per::Game, "A B C D E F G H I =J");
    assert_eq!(
        export(&guarded, text),
        "A,B,C,D,E,F,G,H,I,'=J\n\"'=1+1\",+6,-1.5,\"' @x\",\"'-2+3\",\"'-inf\",\"a,\"\"b\",\"-\",\"'＝1\",\n"
    );
    assert_eq!(
        export(&guarded.without_formula_guard(), text),
        "A,B,C,D,E,F,G,H,I,=J\n\"=1+1\",+6,-1.5,\" @x\",\"-2+3\",-inf,\"a,\"\"b\",\"-\",\"＝1\",\n"
    );
}

#[test]
fn no_cell_is_a_formula_where_another_sign_parts_the_cells() {
    let text = "[A \"x;=2+2;\"] [B \"x; \\\"@y\"] [C \"a;b\tc\t-d\"] *";
    let csv = export(&table(Per::Game, "A B C"), text);
    assert_eq!(csv, "A,B,C\n\"x;'=2+2;\",\"x;' \"\"@y\",\"a;b\tc\t'-d\"\n");
}

#[test]
fn the_movers_view() {
    let text = "[WhiteElo \"1500\"] [BlackElo \"900\"] [FEN \"7k/6P1/8/8/8/8/8/K7 b - - 0 1\"] \
        {[%eval 0.1,5]} 1... Kxg7 {[%eval 0.5,20]} 2. Kb1 {[%eval #-2]} 0-1";
    let columns = "mover_rating opponent_rating mover_result piece capture in_check legal \
        mover_cp mover_mate depth cp_before mover_cp_before depth_before";
    assert_eq!(
        export(&table(Per::Move, columns), text).lines().skip(1).collect::<Vec<_>>(),
        [
            r#"900,1500,1.0,"king",true,true,"h8g7 h8h7 h8g8",-50,,20,10,-10,5"#,
            r#"1500,900,0.0,"king",false,false,"a1b1 a1a2 a1b2",,-2,,50,50,20"#,
        ]
    );
    let boards = export(&table(Per::Move, "bitboards_before bitboards").max_plies(1), text);
    let (g7, h8) = (1_u64 << 54, 1_u64 << 63);
    let expected = format!("\"{g7} 0 0 0 0 1 0 0 0 0 0 {h8}\",\"0 0 0 0 0 1 0 0 0 0 0 {g7}\"\n");
    assert!(boards.ends_with(&expected), "{boards}");
}

#[test]
fn the_clocks_are_the_same_with_and_without_the_time_spent() {
    let clocks = "1. e4 {[%clk 0:10:00]} e5 {[%eval 0.1] [%clk 0:09:00]} 2. a3 {[%clk 9:58]} a6 *";
    for (tags, expected) in [
        ("[TimeControl \"600\"]", ["600.0", "540.0", "598.0", ""]),
        ("[TimeControl \"1/86400\"] [Site \"Chess.com\"]", [""; 4]),
    ] {
        for columns in ["ply clock", "ply clock time_spent"] {
            let csv = export(&table(Per::Move, columns), &format!("{tags} {clocks}"));
            let found = csv.lines().skip(1).map(|row| row.split(',').nth(1).unwrap());
            assert_eq!(found.collect::<Vec<_>>(), expected, "{tags} {columns}");
        }
    }
}

#[test]
fn labels_in_epd_are_from_the_side_to_move() {
    let text = "1. e4 {[%eval 0.3,20]} e5 {[%eval #2]} 2. a3 {[%eval #1]} 1/2-1/2";
    let epd = export(&Exporter::new(Form::Epd).labels(true), text);
    let labels: Vec<_> =
        epd.lines().map(|line| line.split_once(" c9 \"1/2-1/2\";").unwrap().1).collect();
    assert_eq!(labels, ["", " ce -30; acd 20;", " ce 32764;", " ce -32765;"]);
    let book = export(&Exporter::new(Form::Epd).last_position(true).max_plies(1), text);
    assert_eq!(book, "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq -\n");
}

/// This is a stored format.
#[test]
fn a_row_per_move() {
    let text = "[White \"Ada\"] [WhiteElo \"?\"] 1. e4!? $14 {[%eval 0.2] [%clk 0:01:00.5]} {\"Best\",\r\nhe said} \
        (1. d4) d5 {[%eval #-3]} 2. -- {[%clk 0:00:59]} *\n[A \"no moves\"] *\n1. d4 {+0.25/11 0.1s} *";
    let others = "file ply key_before fen_before nags comment White WhiteElo Result plies";
    let tables = ["", others, "cp"].map(|columns| export(&table(Per::Move, columns), text));
    insta::assert_snapshot!(tables.join("\n"));
}

#[test]
fn a_long_tag_is_repeated_on_every_row() {
    let (name, moves) = ("x".repeat(20_000), "Nf3 Nf6 Ng1 Ng8 ".repeat(25));
    let csv = export(&table(Per::Move, "ply White"), &format!("[White \"{name}\"] {moves} *"));
    let expected = (1..=100).map(|ply| format!("{ply},\"{name}\""));
    assert!(csv.lines().skip(1).eq(expected));
}

#[test]
fn a_column_that_no_game_had_is_known() {
    let exporter = table(Per::Game, "game white Result WhiteELO Whtie uci Site");
    export(&exporter.clone(), "[White \"a\"] [WhiteElo \"?\"] *\n[Site \"\"] 1. e4 *");
    assert_eq!(exporter.missing_tags().collect::<Vec<_>>(), ["Whtie", "uci"]);
    assert_eq!(table(Per::Game, "").missing_tags().count(), 0);
}

#[cfg(feature = "review")]
#[test]
fn the_columns_of_a_review() {
    let text = "[TimeControl \"60+2\"] 1. e4 {[%eval 0.2] [%clk 0:01:00]} e5 {[%eval 0.2] [%clk 0:01:00]} \
        2. Ba6 {[%eval -5] [%clk 0:00:55]} {Blunder. Nf3 was best.} (2. Nf3) *\n1. d4 {[%emt 0:00:03]} *";
    let csv = export(&table(Per::Move, "san time_spent phase mark best"), text);
    assert_eq!(
        csv.lines().skip(3).collect::<Vec<_>>(),
        [r#""Ba6",7.0,"opening","blunder","Nf3""#, r#""d4",3.0,"opening",,"#]
    );
    let csv = export(&table(Per::Move, "accuracy"), text);
    let accuracies: Vec<f64> = csv.lines().filter_map(|line| line.parse().ok()).collect();
    assert!(matches!(accuracies[..], [100.0, 100.0, 10.0..25.0]), "{accuracies:?}");
}
