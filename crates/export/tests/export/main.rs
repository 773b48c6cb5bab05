//! The forms, through the library's own calls.

#[cfg(feature = "arrow")]
mod arrow;
mod csv;
#[cfg(feature = "parquet")]
mod parquet;
mod pgn;
mod split;

use std::{fs, num::NonZeroUsize};

use tabiya_export::{
    Exporter,
    pgn::{Output, Reader, Record},
};

fn records(text: &str) -> Vec<Record> {
    let mut reader = Reader::new(text.as_bytes()).named("in.pgn");
    let (mut record, mut records) = (Record::new(), Vec::new());
    while reader.read_record(&mut record).unwrap() {
        records.push(record.clone());
    }
    records
}

fn export_bytes(exporter: &Exporter, text: &str, jobs: usize) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out");
    let jobs = NonZeroUsize::new(jobs).unwrap();
    let mut writer = exporter.writer(Output::create(&path).unwrap(), jobs).unwrap();
    for record in records(text) {
        writer.write(&exporter.render(&record).unwrap().0).unwrap();
    }
    writer.finish().unwrap();
    fs::read(path).unwrap()
}

fn export(exporter: &Exporter, text: &str) -> String {
    String::from_utf8(export_bytes(exporter, text, 1)).unwrap()
}
