//! Skimmed records give all that whole ones do.

use std::{fs, num::NonZeroUsize, ops::ControlFlow};

use tabiya_pgn::{Error, Inputs, Record};

use crate::Scratch;

/// The whole record, and the keys of the first positions.
fn describe(record: Result<&Record, Error>) -> Result<(Record, Vec<u64>), String> {
    let record = record.map_err(|error| error.to_string())?;
    let whole = record.with_moves().map_err(|error| error.to_string())?.into_owned();
    let mut keys = Vec::new();
    let walked = record.try_for_each_ply(|ply| {
        keys.push(ply.key());
        if ply.index() == 9 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    walked.map(|()| (whole, keys)).map_err(|error| error.to_string())
}

#[test]
fn every_fixture_reads_the_same_skimmed() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures");
    let dir = Scratch::new();
    let long = fs::read_to_string(format!("{folder}/immortal-game.pgn")).unwrap() + "\n";
    let paths =
        ["pgn/valid", "pgn/invalid", "pgn/comments"].map(|it| format!("{folder}/{it}").into());
    let inputs = Inputs::find(paths.into_iter().chain([dir.write("long.pgn", long.repeat(600))]));
    let (inputs, one) = (inputs.unwrap(), NonZeroUsize::MIN);
    let skimming = inputs.clone().skim_unless(|_| false);
    let is_skimmed = |record: Result<&Record, Error>| record.is_ok_and(Record::is_skimmed);
    assert!(skimming.map_parallel(one, is_skimmed).filter(|&it| it).count() > 600);
    let expected: Vec<_> = inputs.map_parallel(one, describe).collect();
    for jobs in [one, one.saturating_add(2)] {
        for (skimmed, whole) in skimming.map_parallel(jobs, describe).zip(&expected) {
            assert_eq!(&skimmed, whole);
        }
    }
}
