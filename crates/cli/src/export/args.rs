//! The flags of `tabiya export`, and what they ask for together.

use std::{
    num::{NonZeroU64, NonZeroUsize},
    path::PathBuf,
};

use anyhow::bail;
use tabiya::{
    export::{self, Exporter, Form, Split},
    pgn::{Format, Inputs},
};

use crate::{
    Usage,
    files::{self, Keeps, ReadArgs},
    filter::FilterArgs,
};

const CHANGING: &str = "Changing the games";
const TABLES: &str = "For CSV and Parquet";
const SPLITTING: &str = "Many files, in the folder that -o names";

/// Choose games, and write them as PGN, JSON lines, CSV, Parquet or EPD
///
/// A bad game is reported and left out, and the exit status is then 1.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tabiya export games.pgn --to jsonl
  tabiya export dump.pgn.zst --min-rating 2400 --time-control rapid -o strong.pgn
  tabiya export games.pgn --player 'Ada Smith' --as black --moves e4 c5 -o sicilians.pgn
  tabiya export dump.pgn.zst --per move -o moves.parquet
  tabiya export games.pgn --add-opening --split-by ECO -o openings/")]
pub(crate) struct Args {
    /// PGN files, plain or compressed, or folders or zip archives of them; - is stdin
    #[arg(required = true, value_name = "FILE")]
    pub(super) files: Vec<PathBuf>,
    /// What to write [default: what the name after -o says]
    #[arg(long, value_name = "FORMAT")]
    to: Option<To>,
    /// Write to this file instead of stdout; a name that ends in .zst, .gz or .bz2 compresses it
    #[arg(short, long, value_name = "OUT")]
    pub(super) output: Option<PathBuf>,
    /// Keep the bad games in this file, as they were
    #[arg(long, value_name = "FILE")]
    pub(super) rejects: Option<PathBuf>,
    /// Work on N threads [default: one per core]
    #[arg(short, long, value_name = "N")]
    pub(super) jobs: Option<NonZeroUsize>,

    /// Fill in missing ECO and Opening tags, before the filters run
    #[arg(long, help_heading = CHANGING)]
    pub(super) add_opening: bool,
    /// End each game after N plies (half-moves)
    #[arg(long, value_name = "N", help_heading = CHANGING)]
    max_plies: Option<usize>,
    /// How to spell the moves in PGN and in the column `moves` [default: san]
    #[arg(long, help_heading = CHANGING)]
    notation: Option<Notation>,

    /// What a row stands for [default: game]
    #[arg(long, value_name = "ROW", help_heading = TABLES)]
    per: Option<Per>,
    /// Any tag names, and such as file, game, plies, moves, fen or clock
    ///
    /// Of a game: file, game, plies, moves, fen, final_fen, any tag, and in Parquet the map tags.
    ///
    /// Of a move: ply, color, san, uci, fen, key, fen_before, key_before, clock, time_spent, cp,
    /// mate, nags, comment, phase, accuracy, mark, best. These need --per move, or are lists in
    /// Parquet.
    #[arg(long, value_name = "A,B,…", value_delimiter = ',', help_heading = TABLES)]
    columns: Vec<String>,
    /// In CSV, put no apostrophe before a cell that a spreadsheet could run as a formula
    #[arg(long, help_heading = TABLES)]
    no_formula_guard: bool,

    /// One file for each value of this tag
    #[arg(long, value_name = "TAG", help_heading = SPLITTING, requires = "output")]
    split_by: Option<String>,
    /// N games to a file
    #[arg(long, value_name = "N", help_heading = SPLITTING, requires = "output")]
    #[arg(conflicts_with = "split_by")]
    split_every: Option<NonZeroU64>,

    #[command(flatten)]
    layout: Layout,
    #[command(flatten)]
    pub(super) filter: FilterArgs,
    #[command(flatten)]
    pub(super) read: ReadArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum To {
    /// The games byte for byte
    Original,
    /// The games rewritten in standard PGN
    Pgn,
    /// One JSON object per game, with all its moves and comments
    Jsonl,
    /// One row per game, or per move
    Csv,
    /// One typed row per game, or per move
    Parquet,
    /// One line per position of the main line
    Epd,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Per {
    Game,
    Move,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Notation {
    San,
    Uci,
}

#[derive(clap::Args)]
#[command(next_help_heading = "For --to pgn")]
struct Layout {
    /// Start each game with the seven standard tags
    #[arg(long)]
    seven_tag_roster: bool,
    /// The longest line of moves, or 0 for one line [default: 79]
    #[arg(long, value_name = "N")]
    line_width: Option<usize>,
    /// Leave out comments, with their clocks and evaluations
    #[arg(long)]
    no_comments: bool,
    /// Leave out variations
    #[arg(long)]
    no_variations: bool,
    /// Leave out NAGs
    #[arg(long)]
    no_nags: bool,
}

impl Layout {
    fn format(&self) -> Format {
        let mut format = Format::new();
        if let Some(width) = self.line_width {
            format = format.line_width(width);
        }
        if self.seven_tag_roster {
            format = format.seven_tag_roster();
        }
        if self.no_comments {
            format = format.without_comments();
        }
        if self.no_variations {
            format = format.without_variations();
        }
        if self.no_nags {
            format = format.without_nags();
        }
        format
    }
}

impl Args {
    pub(super) fn split(&self) -> Option<Split> {
        self.split_by.clone().map(Split::ByTag).or(self.split_every.map(Split::Every))
    }

    /// The form, if the other flags fit it.
    pub(super) fn form(&self) -> anyhow::Result<Form> {
        let named = self.output.as_deref().and_then(Form::of_path);
        let form = match self.to {
            Some(To::Original) => Form::Original,
            Some(To::Pgn) => Form::Pgn,
            Some(To::Jsonl) => Form::Jsonl,
            Some(To::Csv) => Form::Csv,
            Some(To::Parquet) => Form::Parquet,
            Some(To::Epd) => Form::Epd,
            None => named.or(self.split().map(|_| Form::Pgn)).ok_or_else(|| {
                let endings = ".pgn, .jsonl, .csv, .parquet or .epd";
                Usage(format!("say what to write, with --to or with an -o that ends in {endings}"))
            })?,
        };
        match self.misfit(form) {
            Some(why) => bail!(Usage(why.into())),
            None => Ok(form),
        }
    }

    /// A flag that would do nothing is refused, since its user expects something of it.
    fn misfit(&self, form: Form) -> Option<&'static str> {
        let is_table = matches!(form, Form::Csv | Form::Parquet);
        let is_uci = self.notation == Some(Notation::Uci);
        let has_moves = self.columns.iter().any(|name| name.trim() == "moves");
        let output = self.output.as_deref();
        Some(if form != Form::Pgn && self.layout.format() != Format::new() {
            "the flags that shape PGN need --to pgn"
        } else if !is_table && (self.per.is_some() || !self.columns.is_empty()) {
            "--columns and --per need --to csv or --to parquet"
        } else if form != Form::Csv && self.no_formula_guard {
            "--no-formula-guard needs --to csv"
        } else if form == Form::Original && (self.add_opening || self.max_plies.is_some()) {
            "--to original changes nothing; --add-opening and --max-plies need another form, such as --to pgn"
        } else if is_uci && form != Form::Pgn && !has_moves {
            "--notation uci needs --to pgn, or the column `moves`"
        } else if is_uci && self.layout.line_width.is_some_and(|width| width > 0) {
            "--notation uci writes the moves on one line, so it takes no --line-width"
        } else if form == Form::Parquet && files::is_terminal(output) {
            "Parquet is not text; name a file with -o"
        } else if self.split().is_some() && output.is_some_and(files::is_dash) {
            "a split needs a folder after -o"
        } else {
            return None;
        })
    }

    /// Whether the output could stand in for the input.
    pub(super) fn keeps(&self, form: Form) -> Keeps {
        let is_whole = self.max_plies.is_none() && self.notation != Some(Notation::Uci);
        if is_whole && matches!(form, Form::Original | Form::Pgn) {
            Keeps::Pgn
        } else {
            Keeps::Less
        }
    }

    pub(super) fn exporter(&self, form: Form, inputs: &Inputs) -> Exporter {
        let per = if self.per == Some(Per::Move) { export::Per::Move } else { export::Per::Game };
        let mut columns: Vec<_> = self.columns.iter().map(String::as_str).collect();
        if columns.is_empty() && per == export::Per::Move {
            columns = export::Per::move_columns(inputs.paths().len() > 1);
        }
        let format = self.layout.format().standard_tags();
        let mut exporter = Exporter::new(form).format(format).table(per, columns);
        if let Some(plies) = self.max_plies {
            exporter = exporter.max_plies(plies);
        }
        if self.notation == Some(Notation::Uci) {
            exporter = exporter.notation(export::Notation::Uci);
        }
        if self.no_formula_guard {
            exporter = exporter.without_formula_guard();
        }
        if let Some(split) = self.split() {
            exporter = exporter.split(split);
        }
        exporter
    }
}
