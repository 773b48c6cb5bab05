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
fn a_long_table_has_several_row_groups() {
    let text = format!("[White \"{}\"] {} *", "x".repeat(500_000), "Nf3 Nf6 Ng1 Ng8 ".repeat(70));
    let exporter = Exporter::new(Form::Parquet).table(Per::Move, ["ply", "White"]);
    let (groups, batches) = read(&export_bytes(&exporter, &text, 2));
    assert_eq!((groups, batches.iter().map(RecordBatch::num_rows).sum()), (2, 280));
}

#[test]
fn a_failed_write_is_an_error() {
    let full = Output::new(io::Cursor::new([0; 16]));
    let writer = Exporter::new(Form::Parquet).writer(full, NonZeroUsize::MIN).unwrap();
    assert_eq!(writer.finish().unwrap_err().kind(), io::ErrorKind::WriteZero);
}
