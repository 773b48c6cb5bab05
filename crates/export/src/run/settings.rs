//! What an export is asked for, and whether that makes sense.

use std::{
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use tabiya_pgn::{Format, Inputs, files::is_dash};

use crate::{ExportError, Exporter, Form, Notation, Per, Split};

/// A whole export, as `tabiya export` does it. Each field is the program's flag of that name.
///
/// It never loses a user's games. An input is replaced only by all of its games as PGN, a run that
/// chooses nothing leaves the old file, and no two outputs are one file.
///
/// ```no_run
/// use tabiya_export::{Export, Step, pgn::Inputs, select::Filter};
///
/// let mut export = Export::default();
/// export.output = Some("strong.parquet".into());
/// let (inputs, filter) = (Inputs::find(["games.pgn"])?, Filter::new().min_rating(2400));
/// let mut run = export.start(&inputs, &filter, std::io::stdout())?;
/// while let Some(step) = run.step()? {
///     if let Step::BadGame(error) = step {
///         eprintln!("{error}");
///     }
/// }
/// run.finish()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Export {
    /// The form. The default is what the output's name says.
    pub to: Option<Form>,
    /// The file, or the folder of a split. `None` and `-` are stdout.
    pub output: Option<PathBuf>,
    /// A file for the bad games, as they were.
    pub rejects: Option<PathBuf>,
    /// The threads. The default is one for each core.
    pub jobs: Option<NonZeroUsize>,
    /// As [`Exporter::max_plies`].
    pub max_plies: Option<usize>,
    /// As [`Exporter::notation`].
    pub notation: Notation,
    /// As [`Format::seven_tag_roster`]. PGN always gets its [standard tags](Format::standard_tags).
    pub seven_tag_roster: bool,
    /// As [`Format::line_width`].
    pub line_width: Option<usize>,
    /// As [`Format::without_comments`].
    pub no_comments: bool,
    /// As [`Format::without_variations`].
    pub no_variations: bool,
    /// As [`Format::without_nags`].
    pub no_nags: bool,
    /// What a table's row stands for. The default is a game.
    pub per: Option<Per>,
    /// A table's columns, or none for its default ones.
    pub columns: Vec<String>,
    /// As [`Exporter::without_formula_guard`].
    pub no_formula_guard: bool,
    /// As [`Exporter::labels`].
    pub labels: bool,
    /// As [`Exporter::last_position`].
    pub last_position: bool,
    /// In EPD and in a table per move, leaves out a position that an earlier game or ply had.
    pub unique_positions: bool,
    /// Deals the games into many files.
    pub split: Option<Split>,
    /// As [`Exporter::overwrite`].
    pub overwrite: bool,
}

impl Export {
    /// The form that is written.
    ///
    /// # Errors
    /// If nothing says which, or a setting would do nothing in it: its user expects something of it.
    pub fn form(&self) -> Result<Form, ExportError> {
        let named = self.output.as_deref().and_then(Form::of_path);
        let form =
            self.to.or(named).or(self.split.as_ref().map(|_| Form::Pgn)).ok_or_else(|| {
                ExportError::usage(
                    "say what to write, with --to or with an -o that ends in \
                .pgn, .jsonl, .csv, .parquet, .epd or .html",
                )
            })?;
        self.misfit(form).map_or(Ok(form), |why| Err(ExportError::usage(why)))
    }

    fn misfit(&self, form: Form) -> Option<&'static str> {
        let is_uci = self.notation == Notation::Uci;
        let has_moves = self.columns.iter().any(|name| name.trim() == "moves");
        let has_positions = form == Form::Epd || self.per == Some(Per::Move);
        Some(if form != Form::Pgn && self.format() != Format::new() {
            "the flags that shape PGN need --to pgn"
        } else if !form.is_table() && (self.per.is_some() || !self.columns.is_empty()) {
            "--columns and --per need --to csv or --to parquet"
        } else if form != Form::Csv && self.no_formula_guard {
            "--no-formula-guard needs --to csv"
        } else if form != Form::Epd && (self.labels || self.last_position) {
            "--labels and --last-position need --to epd"
        } else if self.unique_positions && !has_positions {
            "--unique-positions needs --to epd or --per move"
        } else if form == Form::Original && self.max_plies.is_some() {
            "--to original changes nothing; --max-plies needs another form, such as --to pgn"
        } else if is_uci && form != Form::Pgn && !has_moves {
            "--notation uci needs --to pgn, or the column `moves`"
        } else if is_uci && self.line_width.is_some_and(|width| width > 0) {
            "--notation uci writes the moves on one line, so it takes no --line-width"
        } else if self.split.is_some() && is_dash(self.path()) {
            "a split needs a folder after -o"
        } else if matches!(self.split, Some(Split::ByTag(_))) && form.extension() == "html" {
            "--split-by cannot write pages; --split-every can"
        } else if self.split.is_none() && self.overwrite {
            "--overwrite needs --split-by or --split-every; one file is replaced without it"
        } else {
            return None;
        })
    }

    fn format(&self) -> Format {
        let mut format = self.line_width.into_iter().fold(Format::new(), Format::line_width);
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

    pub(super) fn path(&self) -> &Path {
        self.output.as_deref().unwrap_or(Path::new("-"))
    }

    /// Whether the output could stand in for the input.
    pub(super) fn keeps_games(&self, form: Form) -> bool {
        let is_whole = self.max_plies.is_none() && self.notation == Notation::San;
        is_whole && matches!(form, Form::Original | Form::Pgn)
    }

    pub(super) fn exporter(&self, form: Form, inputs: &Inputs) -> Exporter {
        let per = self.per.unwrap_or_default();
        let mut columns: Vec<_> = self.columns.iter().map(String::as_str).collect();
        if columns.is_empty() && per == Per::Move {
            columns = Per::move_columns(inputs.paths().len() > 1);
        }
        let mut exporter = Exporter::new(form)
            .format(self.format().standard_tags())
            .table(per, columns)
            .max_plies(self.max_plies.unwrap_or(usize::MAX))
            .notation(self.notation)
            .labels(self.labels)
            .last_position(self.last_position)
            .overwrite(self.overwrite);
        exporter.guards_formulas = !self.no_formula_guard;
        exporter.drops_rows = self.unique_positions;
        exporter.split.clone_from(&self.split);
        exporter
    }
}
