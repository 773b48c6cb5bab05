use std::{
    io::{self, Write},
    num::NonZeroUsize,
};

use parquet::arrow::arrow_reader::ParquetRecordBatchReaderBuilder;
use tabiya_export::{Exporter, Form, Per, Table, arrow_array::RecordBatch, pgn::Output};

use crate::{
    arrow::{GAMES, batches, show},
    export_bytes,
};

fn read(bytes: &[u8]) -> (usize, Vec<RecordBatch>) {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(bytes).unwrap();
    let reader = ParquetRecordBatchReaderBuilder::try_new(file).unwrap();
    (reader.metadata().num_row_groups(), reader.build().unwrap().map(Result::unwrap).collect())
}

#[test]
fn the_file_holds_the_batches_for_any_jobs() {
    for per in [Per::Game, Per::Move] {
        let exporter = Exporter::new(Form::Parquet).table(per, [""; 0]);
        let file = export_bytes(&exporter, GAMES, 1);
        assert_eq!(show(&read(&file).1[0]), show(&batches(&Table::new(per), GAMES)[0]));
        assert!(
            file == export_bytes(&exporter, GAMES, 2) && file == export_bytes(&exporter, GAMES, 99)
        );
        assert_eq!(read(&export_bytes(&exporter, "", 2)), (0, Vec::new()));
    }
}

#[test]
fn every_kind_of_column_reads_back_over_many_pages() {
    let names = "game Site WhiteElo UTCDate UTCTime tags ply san key_before capture legal \
        bitboards nags clock cp comment";
    let moves = ["1. e4! {[%clk 0:01:00]} d5 2. exd5 {[%eval 0.3]} *", "*", "1. Nf3 *"];
    // `Site` repeats at first, and then outgrows any dictionary.
    let site = |game: usize| format!("{:0>1000}", if game < 2100 { game % 3 } else { game });
    let text = (0..3500).map(|game| {
        format!("[Site \"{}\"] [X{} \"{game}\"] {}\n", site(game), game % 2, moves[game % 3])
    });
    let text = text.collect::<String>() + GAMES;
    for per in [Per::Game, Per::Move] {
        let exporter = Exporter::new(Form::Parquet).table(per, names.split_whitespace());
        let expected = batches(&Table::with_columns(per, names.split_whitespace()), &text);
        let rows = |batches: Vec<RecordBatch>| {
            batches.into_iter().flat_map(|it| (0..it.num_rows()).map(move |row| it.slice(row, 1)))
        };
        let found = read(&export_bytes(&exporter, &text, 2)).1;
        assert!(rows(found).map(|row| show(&row)).eq(rows(expected).map(|row| show(&row))));
    }
}

#[test]
fn a_long_table_has_several_row_groups() {
    let game = format!("[White \"{}\"] {} *\n", "x".repeat(100_000), "Nf3 Nf6 Ng1 Ng8 ".repeat(70));
    let exporter = Exporter::new(Form::Parquet).table(Per::Move, ["ply", "White"]);
    let (groups, batches) = read(&export_bytes(&exporter, &game.repeat(3), 2));
    assert_eq!((groups, batches.iter().map(RecordBatch::num_rows).sum()), (2, 840));
}

#[test]
fn a_failed_write_is_an_error() {
    let full = Output::new(io::Cursor::new([0; 16]));
    let writer = Exporter::new(Form::Parquet).writer(full, NonZeroUsize::MIN).unwrap();
    assert_eq!(writer.finish().unwrap_err().kind(), io::ErrorKind::WriteZero);
}
