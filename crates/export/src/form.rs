//! The forms that games are written in.

use std::{path::Path, str::FromStr};

use tabiya_pgn::files::form_ending;

use crate::ExportError;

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
    /// A page to step through the games, which opens each where the filter found it.
    #[cfg(feature = "page")]
    Html,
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
        Form::of_ending(&form_ending(path.as_ref()))
    }

    fn of_ending(ending: &str) -> Option<Form> {
        match ending {
            "pgn" => Some(Form::Pgn),
            "json" | "jsonl" | "ndjson" => Some(Form::Jsonl),
            "csv" => Some(Form::Csv),
            "epd" => Some(Form::Epd),
            #[cfg(feature = "parquet")]
            "parquet" => Some(Form::Parquet),
            #[cfg(feature = "page")]
            "html" | "htm" => Some(Form::Html),
            _ => None,
        }
    }

    /// For a run that writes JSON if its output's name asks for [that](Form::Jsonl), and else PGN or
    /// text: a warning if the name promises a page or a table.
    pub fn misnamed(path: &Path) -> Option<String> {
        let advice = match &*form_ending(path) {
            "html" | "htm" => "a page is written with --html",
            "csv" | "parquet" | "epd" => "that form is written by `tabiya export`",
            _ => return None,
        };
        Some(format!("{} will not be what its name says; {advice}", path.display()))
    }

    pub(crate) fn is_table(self) -> bool {
        matches!(self.extension(), "csv" | "parquet")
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
            #[cfg(feature = "page")]
            Form::Html => "html",
        }
    }
}

impl FromStr for Form {
    type Err = ExportError;

    /// The words of the program's `--to`.
    fn from_str(name: &str) -> Result<Form, ExportError> {
        let form = if name == "original" { Some(Form::Original) } else { Form::of_ending(name) };
        let advice = "write original, pgn, jsonl, csv, parquet, epd or html";
        form.ok_or_else(|| ExportError::Usage(advice.into()))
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
