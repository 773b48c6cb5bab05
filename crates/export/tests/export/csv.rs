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
        "A,B,C,D,E,F,G,H,I,'=J\n\"'=1+1\",+6,-1.5,\"' @x\",\"'-2+3\",\"'-inf\",\"a,\"\"b\",\"-\",\"'＝1\",\"\"\n"
    );
    assert_eq!(
        export(&guarded.without_formula_guard(), text),
        "A,B,C,D,E,F,G,H,I,=J\n\"=1+1\",+6,-1.5,\" @x\",\"-2+3\",-inf,\"a,\"\"b\",\"-\",\"＝1\",\"\"\n"
    );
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
