//! A game as one row of CSV.

use std::path::Path;

use tabiya::{pgn::Game, shakmaty::Color};

use super::jsonl::fen;

const DEFAULT: &str = "game,Event,Site,Date,Round,White,Black,Result,WhiteElo,BlackElo,ECO,Opening,TimeControl,Termination,plies";

pub(super) struct Columns(Vec<String>);

impl Columns {
    pub(super) fn new(chosen: &[String]) -> Columns {
        Columns(match chosen {
            [] => DEFAULT.split(',').map(Into::into).collect(),
            _ => chosen.iter().map(|name| name.trim().into()).collect(),
        })
    }

    pub(super) fn header(&self) -> Vec<u8> {
        row(self.0.iter().cloned(), csv::QuoteStyle::Necessary)
    }

    pub(super) fn row(&self, game: &Game, file: &Path, number: u64) -> Vec<u8> {
        // An unknown rating is empty rather than `?`, so that the column stays numeric.
        let rating =
            |side| game.tags().rating(side).map(|rating| rating.to_string()).unwrap_or_default();
        let cell = |name: &String| match (name.as_str(), name.to_ascii_lowercase().as_str()) {
            ("file", _) => file.display().to_string(),
            ("game", _) => number.to_string(),
            ("plies", _) => game.main_line().count().to_string(),
            ("moves", _) => {
                game.main_line().map(|node| node.san().to_string()).collect::<Vec<_>>().join(" ")
            }
            ("fen", _) => fen(game.start()),
            ("final_fen", _) => {
                game.positions().last().map(|(_, end)| fen(&end)).unwrap_or_default()
            }
            (_, "result") => game.result().to_string(),
            (_, "whiteelo") => rating(Color::White),
            (_, "blackelo") => rating(Color::Black),
            _ => game.tags().get(name).unwrap_or_default().to_owned(),
        };
        // Text is always quoted, or a reader that samples the first rows may miss the quoting.
        row(self.0.iter().map(cell), csv::QuoteStyle::NonNumeric)
    }
}

fn row(cells: impl Iterator<Item = String>, style: csv::QuoteStyle) -> Vec<u8> {
    let mut writer =
        csv::WriterBuilder::new().quote_style(style).buffer_capacity(512).from_writer(Vec::new());
    // Writing to memory cannot fail.
    _ = writer.write_record(cells.map(defuse));
    writer.into_inner().unwrap_or_default()
}

/// Puts an apostrophe before what a spreadsheet would run as a formula.
fn defuse(cell: String) -> String {
    let digits = cell.strip_prefix(['+', '-']).unwrap_or("x");
    let is_number = digits.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
        && digits.parse::<f64>().is_ok();
    let risky = cell.starts_with(['\t', '\r'])
        || cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if risky && !is_number { format!("'{cell}") } else { cell }
}
