//! The flags of `tabiya export`, and what they ask for together.

use std::{
    num::{NonZeroU64, NonZeroUsize},
    path::PathBuf,
};

use tabiya::export::{self, Export, Form, Split};

use crate::{files::ReadArgs, filter::FilterArgs};

const CHANGING: &str = "Changing the games";
const TABLES: &str = "For CSV and Parquet";
const POSITIONS: &str = "For positions, in EPD or with --per move";
const SPLITTING: &str = "Many files, in the folder that -o names";

/// Choose games, and write them as PGN, JSON lines, CSV, Parquet, EPD or a page
///
/// A bad game is reported and left out, and the exit status is then 1.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tabiya export games.pgn --to jsonl
  tabiya export dump.pgn.zst --min-rating 2400 --time-control rapid -o strong.pgn
  tabiya export games.pgn --player 'Ada Smith' --as black --moves e4 c5 -o sicilians.pgn
  tabiya export dump.pgn.zst --per move -o moves.parquet
  tabiya export masters.pgn --material 'KRP*vKRP*' --limit 50 -o endings.html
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
    output: Option<PathBuf>,
    /// Keep the bad games in this file, as they were
    #[arg(long, value_name = "FILE")]
    rejects: Option<PathBuf>,
    /// Work on N threads [default: one per core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,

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
    /// Of a game: file, game, plies, moves, fen, final_fen, hit, any tag, and in Parquet the map
    /// tags.
    ///
    /// Of a move: ply, color, san, uci, piece, capture, clock, time_spent, nags, comment,
    /// mover_rating, opponent_rating, mover_result.
    ///
    /// Of the position after it, or with _before of the one before: fen, key, bitboards, cp, mate,
    /// mover_cp, mover_mate, depth. Of the position before it: in_check, legal.
    ///
    /// Of its review: phase, accuracy, mark, best, refutation, allowed, missed, why, praise.
    ///
    /// All but a game's need --per move, or are lists in Parquet.
    #[arg(long, value_name = "A,B,…", value_delimiter = ',', help_heading = TABLES)]
    columns: Vec<String>,
    /// In CSV, put no apostrophe before a cell that a spreadsheet could run as a formula
    #[arg(long, help_heading = TABLES)]
    no_formula_guard: bool,

    /// Write each position once, where it first stands; a sample and its --rest then share none
    #[arg(long, help_heading = POSITIONS)]
    unique_positions: bool,
    /// In EPD, add the game's result (c9), and the score (ce) and its depth (acd)
    #[arg(long, help_heading = POSITIONS)]
    labels: bool,
    /// In EPD, write only each game's last position; with --max-plies, that makes a book
    #[arg(long, help_heading = POSITIONS)]
    last_position: bool,

    /// One file for each value of this tag
    #[arg(long, value_name = "TAG", help_heading = SPLITTING, requires = "output")]
    split_by: Option<String>,
    /// N games to a file
    #[arg(long, value_name = "N", help_heading = SPLITTING, requires = "output")]
    #[arg(conflicts_with = "split_by")]
    split_every: Option<NonZeroU64>,
    /// Write into a folder that has such files already, and replace those of the same names
    #[arg(long, help_heading = SPLITTING)]
    overwrite: bool,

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
    /// A page to step through the games, which opens each where the filters found it
    Html,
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

impl Args {
    pub(super) fn to_export(&self) -> Export {
        let mut export = Export::default();
        if self.notation == Some(Notation::Uci) {
            export.notation = export::Notation::Uci;
        }
        export.to = self.to.map(|to| match to {
            To::Original => Form::Original,
            To::Pgn => Form::Pgn,
            To::Jsonl => Form::Jsonl,
            To::Csv => Form::Csv,
            To::Parquet => Form::Parquet,
            To::Epd => Form::Epd,
            To::Html => Form::Html,
        });
        export.per = self.per.map(|per| match per {
            Per::Game => export::Per::Game,
            Per::Move => export::Per::Move,
        });
        export.split =
            self.split_by.clone().map(Split::ByTag).or(self.split_every.map(Split::Every));
        export.output.clone_from(&self.output);
        export.rejects.clone_from(&self.rejects);
        export.columns.clone_from(&self.columns);
        export.jobs = self.jobs;
        export.max_plies = self.max_plies;
        export.seven_tag_roster = self.layout.seven_tag_roster;
        export.line_width = self.layout.line_width;
        export.no_comments = self.layout.no_comments;
        export.no_variations = self.layout.no_variations;
        export.no_nags = self.layout.no_nags;
        export.no_formula_guard = self.no_formula_guard;
        export.labels = self.labels;
        export.last_position = self.last_position;
        export.unique_positions = self.unique_positions;
        export.overwrite = self.overwrite;
        export
    }
}
