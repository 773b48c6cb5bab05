//! For this workspace's tests and benchmarks, which compare the parsers. Not part of the API.

use fearless_simd::Level;

use super::reader::Reader;
use crate::Record;

/// Sends every game to the grammar.
pub fn grammar_only<R>(mut reader: Reader<R>) -> Reader<R> {
    reader.framer.settings.level = None;
    reader
}

/// Scans with only the instructions that every processor of this target has.
pub fn portable<R>(mut reader: Reader<R>) -> Reader<R> {
    reader.framer.settings.level = Some(Level::baseline());
    reader
}

/// How many sets of vector instructions this processor has.
pub fn level_count() -> usize {
    levels().len()
}

/// Scans with one of those sets, from 0 for the narrowest.
pub fn at_level<R>(mut reader: Reader<R>, index: usize) -> Reader<R> {
    reader.framer.settings.level = Some(levels()[index]);
    reader
}

fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let levels = [
        best.as_sse2().map(Level::Sse2),
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_avx2().map(Level::Avx2),
        best.as_avx512().map(Level::Avx512),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let levels = [Some(Level::baseline()), Some(best)];
    levels.into_iter().flatten().collect()
}

/// Whether the scanner took this game.
pub fn was_scanned(record: &Record) -> bool {
    record.scanned
}
