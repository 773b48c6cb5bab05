//! The forms that games are written in.

use std::path::Path;

/// What to write.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Form {
    /// The games byte for byte.
    Original,
    /// The games rewritten in standard PGN.
    Pgn,
    /// One JSON object per game, with all its moves and comments.
    Jsonl,
    /// One row per game or per move.
    Csv,
    /// One line per position of the main line.
    Epd,
    /// One typed row per game or per move.
    #[cfg(feature = "parquet")]
    Parquet,
}

impl Form {
    /// The form that a file's name asks for, in any case, and with or without the ending of a
    /// compressed file.
    ///
    /// ```
    /// use tabiya_export::Form;
    ///
    /// assert_eq!(Form::of_path("games.CSV.gz"), Some(Form::Csv));
    /// assert_eq!(Form::of_path("games.txt"), None);
    /// ```
    pub fn of_path(path: impl AsRef<Path>) -> Option<Form> {
        let name = path.as_ref().file_name()?.to_string_lossy().to_ascii_lowercase();
        let unpacked = [".zst", ".gz", ".bz2"].iter().find_map(|ending| name.strip_suffix(ending));
        match unpacked.unwrap_or(&name).rsplit_once('.')?.1 {
            "pgn" => Some(Form::Pgn),
            "jsonl" | "ndjson" => Some(Form::Jsonl),
            "csv" => Some(Form::Csv),
            "epd" => Some(Form::Epd),
            #[cfg(feature = "parquet")]
            "parquet" => Some(Form::Parquet),
            _ => None,
        }
    }

    /// How the name of such a file ends, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Form::Original | Form::Pgn => "pgn",
            Form::Jsonl => "jsonl",
            Form::Csv => "csv",
            Form::Epd => "epd",
            #[cfg(feature = "parquet")]
            Form::Parquet => "parquet",
        }
    }
}

/// How the moves are spelled in PGN, and in a table's column `moves`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// `Nf3`
    #[default]
    San,
    /// `g1f3`. PGN then has the bare main line on one line, as engine tools read it.
    Uci,
}
