//! Opening statistics from a Lichess dump, read on all cores.
//!
//!     cargo run --release -p tabiya --features zstd --example openings -- games.pgn.zst

use std::{
    cmp::Reverse,
    collections::BTreeMap,
    env,
    error::Error,
    io::{self, Write},
    thread,
};

use tabiya::{
    pgn::{self, ErrorKind, Reader, Record},
    shakmaty::{Color, KnownOutcome, Outcome},
};

#[derive(Default)]
struct Tally {
    games: u64,
    white: u64,
    draws: u64,
    black: u64,
    plies: usize,
}

impl Tally {
    fn add(&mut self, result: Outcome, plies: usize) {
        self.games += 1;
        self.plies += plies;
        match result {
            Outcome::Known(KnownOutcome::Decisive { winner: Color::White }) => self.white += 1,
            Outcome::Known(KnownOutcome::Decisive { winner: Color::Black }) => self.black += 1,
            Outcome::Known(KnownOutcome::Draw) => self.draws += 1,
            Outcome::Unknown => {}
        }
    }
}

/// A game's opening, result and length. This is the part that runs on every core.
fn summarize(record: &Record) -> Result<(String, Outcome, usize), pgn::Error> {
    // "Sicilian Defense: Najdorf Variation" counts as "Sicilian Defense".
    let name = record.tags().get("Opening").unwrap_or("?");
    let family = name.split_once([':', ',']).map_or(name, |(family, _)| family);
    Ok((family.to_owned(), record.result(), record.replay()?.moves().len()))
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args_os().nth(1).ok_or("usage: openings FILE")?;

    let mut openings = BTreeMap::<String, Tally>::new();
    Reader::open(path)?.for_each_parallel(
        thread::available_parallelism()?,
        |record| summarize(record?),
        |summary| {
            match summary {
                Ok((name, result, plies)) => openings.entry(name).or_default().add(result, plies),
                // A bad game costs only itself, but a broken download would skew every figure.
                Err(error) if matches!(error.kind(), ErrorKind::Io(_)) => return Err(error),
                Err(error) => eprintln!("skipped {error}"),
            }
            Ok(())
        },
    )?;

    let mut rows = Vec::from_iter(openings);
    rows.sort_by_key(|(_, tally)| Reverse(tally.games));
    let mut out = io::stdout().lock();
    writeln!(out, "    games  white  draws  black  plies  opening")?;
    for (name, Tally { games, white, draws, black, plies }) in rows {
        let [white, draws, black] = [white, draws, black].map(|n| 100.0 * n as f64 / games as f64);
        let plies = plies as f64 / games as f64;
        writeln!(out, "{games:9} {white:5.1}% {draws:5.1}% {black:5.1}% {plies:6.1}  {name}")?;
    }
    Ok(())
}
