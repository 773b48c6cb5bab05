use tabiya_export::{
    Per, Table,
    arrow_array::{Array, RecordBatch, cast::AsArray, types::*},
    arrow_schema::DataType,
};

use crate::records;

pub(crate) const GAMES: &str = r#"[Event "Rated Blitz game"] [White "a"] [Result "1-0"] [UTCDate "2024.02.29"]
[UTCTime "23:59:01"] [WhiteElo "1500"] [BlackElo "1700?"] [WhiteRatingDiff "+6"] [BlackRatingDiff "-6"]
[Date "2024.??.??"] [Round "-"] [Annotator "x"] [Annotator "y"] [White "a"]

1. e4! {[%eval 0.2] [%clk 0:01:00.1]} (1. d4) e5 {[%eval #-3]} 2. Nf3 1-0

[Result "1/2"] [UTCDate "1969.12.31"] [UTCTime "24:00:00"] [WhiteElo "40000"] [BlackElo "?"]
[WhiteRatingDiff "1.5"] 1/2-1/2

[utcdate "2024.02.??"] 1. d4 *
"#;

pub(crate) fn batches(table: &Table, text: &str) -> Vec<RecordBatch> {
    table.batches(records(text).iter().map(|record| table.rows(record).unwrap().0)).collect()
}

fn value(array: &dyn Array, row: usize) -> String {
    let all = |array: &dyn Array| (0..array.len()).map(|row| value(array, row)).collect::<Vec<_>>();
    match array.data_type() {
        _ if array.is_null(row) => "null".into(),
        DataType::Boolean => array.as_boolean().value(row).to_string(),
        DataType::Utf8 => format!("{:?}", array.as_string::<i32>().value(row)),
        DataType::UInt8 => array.as_primitive::<UInt8Type>().value(row).to_string(),
        DataType::Int16 => array.as_primitive::<Int16Type>().value(row).to_string(),
        DataType::Int32 => array.as_primitive::<Int32Type>().value(row).to_string(),
        DataType::Int64 => array.as_primitive::<Int64Type>().value(row).to_string(),
        DataType::UInt64 => format!("{:#x}", array.as_primitive::<UInt64Type>().value(row)),
        DataType::Float64 => array.as_primitive::<Float64Type>().value(row).to_string(),
        DataType::Date32 => {
            array.as_primitive::<Date32Type>().value_as_date(row).unwrap().to_string()
        }
        DataType::Time32(_) => {
            array.as_primitive::<Time32MillisecondType>().value_as_time(row).unwrap().to_string()
        }
        DataType::List(_) => format!("[{}]", all(&array.as_list::<i32>().value(row)).join(", ")),
        DataType::Map(..) => format!("{{{}}}", all(&array.as_map().value(row)).join(", ")),
        DataType::Struct(_) => {
            let [key, text] = [0, 1].map(|at| value(array.as_struct().column(at), row));
            format!("{key}: {text}")
        }
        other => panic!("{other}"),
    }
}

/// One line for each column, with its type and its values.
pub(crate) fn show(batch: &RecordBatch) -> String {
    let lines = batch.schema_ref().fields().iter().zip(batch.columns()).map(|(field, array)| {
        let values: Vec<_> = (0..array.len()).map(|row| value(array, row)).collect();
        format!("{}: {} = {}\n", field.name(), field.data_type(), values.join(" | "))
    });
    lines.collect()
}

// The schemas are stored formats.

#[test]
fn a_row_per_game() {
    insta::assert_snapshot!(show(&batches(&Table::new(Per::Game), GAMES)[0]));
}

#[test]
fn a_row_per_move() {
    insta::assert_snapshot!(show(&batches(&Table::new(Per::Move), GAMES)[0]));
}

#[test]
fn chosen_columns() {
    let names =
        "nags fen Annotator key fen_before key_before comment moves final_fen WhiteElo tags nags";
    let tables =
        [Per::Game, Per::Move].map(|per| Table::with_columns(per, names.split(' ')).max_plies(2));
    insta::assert_snapshot!(tables.map(|table| show(&batches(&table, GAMES)[0])).join("\n"));
}

#[cfg(feature = "review")]
#[test]
fn the_types_of_a_review() {
    let schema =
        Table::with_columns(Per::Move, ["time_spent", "accuracy", "phase", "mark", "best"])
            .schema();
    let types: Vec<_> = schema.fields().iter().map(|field| field.data_type().to_string()).collect();
    assert_eq!(types, ["Float64", "Float64", "Utf8", "Utf8", "Utf8"]);
}

#[test]
fn legal_moves_are_a_list() {
    let table = Table::with_columns(Per::Move, ["legal"]);
    let batch = &batches(&table, "[FEN \"7k/8/8/8/8/8/6p1/K7 b - - 0 1\"] 1... Kh7 2. Kb1 *")[0];
    let lists = batch.column(0).as_list::<i32>().iter().flatten().map(|list| {
        let mut moves: Vec<_> = list.as_string::<i32>().iter().flatten().collect();
        moves.sort_unstable();
        moves.join(" ")
    });
    assert_eq!(
        lists.collect::<Vec<_>>(),
        ["g2g1b g2g1n g2g1q g2g1r h8g7 h8g8 h8h7", "a1a2 a1b1 a1b2"]
    );
}

#[test]
fn every_day_is_its_own() {
    let days = ["0001.01.01", "1600.02.29", "1900.03.01", "1970.01.01", "2000.12.31", "9999.12.31"];
    let text = days.map(|day| format!("[UTCDate \"{day}\"] *\n")).concat();
    let shown = show(&batches(&Table::with_columns(Per::Game, ["UTCDate"]), &text)[0]);
    assert_eq!(shown, format!("UTCDate: Date32 = {}\n", days.join(" | ").replace('.', "-")));
}

#[test]
fn a_time_after_the_date_is_kept_in_the_map() {
    let table = Table::with_columns(Per::Game, ["UTCDate", "tags"]);
    let shown = show(&batches(&table, "[UTCDate \"2024-03-23T18:00:00Z\"] *")[0]);
    assert!(shown.contains("= 2024-03-23\n") && shown.contains("T18:00:00Z"), "{shown}");
}

#[test]
fn a_score_before_the_first_move_counts_beside_a_clock() {
    let table = Table::with_columns(Per::Move, ["clock", "cp"]);
    let shown = show(&batches(&table, "{[%evp 0,2,15,25,20]} 1. e4 {[%clk 0:01:00]} e5 *")[0]);
    assert_eq!(shown, "clock: Float64 = 60 | null\ncp: Int32 = 25 | 20\n");
}

#[test]
fn batches_are_bounded_and_pulled() {
    let text = format!("[White \"{}\"] {} *", "x".repeat(100_000), "Nf3 Nf6 Ng1 Ng8 ".repeat(25));
    let table = Table::with_columns(Per::Move, ["White", "ply"]);
    let (rows, _) = table.rows(&records(&text)[0]).unwrap();

    let mut plies = Vec::new();
    for batch in table.batches(std::iter::repeat(rows)).take(6) {
        assert!(batch.num_rows() < 50 && batch.schema() == table.schema());
        plies.extend(batch.column(1).as_primitive::<Int32Type>().values().iter().copied());
    }
    assert!(plies.len() > 200 && (1..=100).cycle().zip(plies).all(|(ply, found)| ply == found));
}

#[test]
fn no_rows_give_no_batch() {
    assert!(batches(&Table::new(Per::Move), "[A \"b\"] *").is_empty());
}
