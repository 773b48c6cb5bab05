//! Downloads from stand-ins that follow the sites' published descriptions.

mod chess_com;
mod lichess;
mod refusals;
mod stand_in;

use std::{fs, ops::ControlFlow, path::PathBuf};

use tabiya_download::{Download, Error, Summary};

use crate::stand_in::StandIn;

fn download(account: &str, server: &StandIn) -> Download {
    Download::new(account.parse().unwrap()).server(&server.url).token("")
}

/// A user's file, which is not there yet.
struct Games {
    path: PathBuf,
    dir: tempfile::TempDir,
}

impl Games {
    fn new() -> Games {
        let dir = tempfile::tempdir().unwrap();
        Games { path: dir.path().join("games.pgn"), dir }
    }

    fn add(&self, download: &Download) -> Result<Summary, Error> {
        download.to_file(&self.path, |_| ControlFlow::Continue(()))
    }

    fn text(&self) -> String {
        fs::read_to_string(&self.path).unwrap()
    }

    /// The number that each game has as its `Round`, sorted.
    fn numbers(&self) -> Vec<i64> {
        let games = tabiya_pgn::Reader::open(&self.path).unwrap().games();
        let mut numbers: Vec<i64> =
            games.map(|game| game.unwrap().tags().get("Round").unwrap().parse().unwrap()).collect();
        numbers.sort();
        numbers
    }

    fn is_untouched(&self) -> bool {
        fs::read_dir(self.dir.path()).unwrap().count() == 0
    }
}
