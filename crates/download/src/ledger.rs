//! What earlier runs have fetched, kept in `NAME.tabiya-download` beside the games.
//!
//! The games alone cannot tell: a gap between two of them may be a holiday, a filter or a broken
//! stream. The ledger only saves requests. Whenever it is missing, unreadable or about other games
//! than the file now has, everything is asked for again, and the file still gets only what it lacks.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{self, BufReader, Read, Write},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};
use tabiya_pgn::files::Writer;

use crate::{
    game::{Id, hash},
    spans::Spans,
};

const VERSION: u32 = 1;
/// Those of the oldest runs give way.
const MOST_ENTRIES: usize = 50;
/// Far more than those entries take. A longer file is unreadable.
const MOST_BYTES: u64 = 16 << 20;

/// What has been fetched of one account on one server, under one filter.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Fetched {
    /// The file has every game of these times that passes.
    pub(crate) spans: Spans,
    /// The `ETag` of each month that may still grow, by its name.
    pub(crate) etags: BTreeMap<String, String>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    /// A hash of the account, the server and the filter.
    request: u64,
    /// It holds while the file begins with so many games, and they have this [`checksum`].
    games: usize,
    checksum: u64,
    fetched: Fetched,
}

#[derive(Serialize, Deserialize)]
struct Stored<T> {
    version: u32,
    entries: T,
}

pub(crate) struct Ledger {
    path: PathBuf,
    request: u64,
    entries: Vec<Entry>,
}

impl Ledger {
    /// The ledger of the file that has `games`, and what it says of `request`.
    pub(crate) fn open(file: &Path, games: &[Id], request: &str) -> (Ledger, Fetched) {
        let (path, request) = (file.with_added_extension("tabiya-download"), hash(request.bytes()));
        let json = File::open(&path).map(|file| BufReader::new(file.take(MOST_BYTES)));
        let stored = json.ok().and_then(|json| serde_json::from_reader(json).ok());
        let stored = stored.filter(|stored: &Stored<Vec<Entry>>| stored.version == VERSION);
        let mut entries = stored.map(|stored| stored.entries).unwrap_or_default();
        entries.retain(|entry| games.get(..entry.games).map(checksum) == Some(entry.checksum));
        let ours = entries.iter().find(|entry| entry.request == request);
        let fetched = ours.map(|entry| entry.fetched.clone()).unwrap_or_default();
        (Ledger { path, request, entries }, fetched)
    }

    pub(crate) fn save(&mut self, games: &[Id], fetched: Fetched) -> io::Result<()> {
        let request = self.request;
        self.entries.retain(|entry| entry.request != request);
        self.entries
            .insert(0, Entry { request, games: games.len(), checksum: checksum(games), fetched });
        self.entries.truncate(MOST_ENTRIES);
        let mut writer = Writer::create(&self.path)?;
        serde_json::to_writer(&mut writer, &Stored { version: VERSION, entries: &self.entries })?;
        writer.write_all(b"\n")?;
        writer.finish()
    }
}

/// The same in any order, so that a file may be sorted.
fn checksum(games: &[Id]) -> u64 {
    games.iter().fold(0, |sum, id| sum.wrapping_add(*id))
}
