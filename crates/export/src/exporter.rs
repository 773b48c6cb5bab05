//! What to write, and the work for one game.

use std::{io, num::NonZeroUsize, path::Path, sync::Arc};

use tabiya_pgn::{Error, Format, Game, Inputs, Original, Output, Record, Warning};

use crate::{
    Form, Notation, Per, Split, SplitWriter, Writer,
    scope::{Positions, Scope},
    table::{Layout, RowReader, Target, retain_moves},
    text::{self, csv::Csv, epd::Epd},
};

/// Every row of a table per move repeats the game's own cells. If that makes more than this, the
/// rows are spelled out only as they are written.
const MOST_CSV_AT_ONCE: usize = 1 << 20;

/// Turns games into one [`Form`].
///
/// [`render`](Exporter::render) does the work for one game, on any thread, and a [`Writer`] puts
/// the results in order into a file. A setting that the form has no use for is ignored.
#[derive(Clone, Debug)]
#[must_use]
pub struct Exporter {
    pub(crate) form: Form,
    pub(crate) layout: Arc<Layout>,
    pub(crate) split: Option<Split>,
    pub(crate) overwrites: bool,
    pub(crate) scope: Scope,
    pub(crate) guards_formulas: bool,
    /// Some rows may yet be [dropped](Exporter::retain_rows), so they are spelled only when written.
    pub(crate) drops_rows: bool,
    format: Format,
    epd: Epd,
}

/// One game, ready for the writer of the [`Exporter`] that made it.
#[derive(Clone, Debug)]
pub struct Rendered {
    pub(crate) body: Body,
    /// The value of the tag that the games are split by.
    pub(crate) part: Option<Box<str>>,
}

#[derive(Clone, Debug)]
pub(crate) enum Body {
    Original(Original),
    Text(Vec<u8>),
    Cells(Vec<u8>),
    #[cfg(feature = "page")]
    Page {
        game: Box<Game>,
        number: u64,
        hit: usize,
    },
}

impl Exporter {
    /// An exporter that keeps all of each game that its form can hold. A table has a row per game,
    /// and its default columns.
    pub fn new(form: Form) -> Exporter {
        Exporter {
            form,
            layout: layout(form, Per::Game, &[]),
            split: None,
            format: Format::new().standard_tags(),
            overwrites: false,
            scope: Scope::default(),
            drops_rows: false,
            epd: Epd { positions: Positions::All, has_labels: false },
            guards_formulas: true,
        }
    }

    /// How to write [`Form::Pgn`]. The default has [standard tags](Format::standard_tags).
    pub fn format(self, format: Format) -> Exporter {
        Exporter { format, ..self }
    }

    /// The rows and columns of CSV or Parquet. With no names, the table has its default columns.
    /// Any name that is not on the [crate's page](crate) is a tag's.
    pub fn table(self, per: Per, columns: impl IntoIterator<Item: Into<String>>) -> Exporter {
        let names: Vec<_> = columns.into_iter().map(Into::into).collect();
        Exporter { layout: layout(self.form, per, &names), ..self }
    }

    /// Ends every line of a game after so many plies from its start, in any form but
    /// [`Form::Original`]. The result stays, and the whole game is still checked.
    pub fn max_plies(self, max_plies: usize) -> Exporter {
        Exporter { scope: Scope { max_plies, ..self.scope }, ..self }
    }

    /// How to spell the moves in PGN, and in the column `moves`.
    pub fn notation(self, notation: Notation) -> Exporter {
        Exporter { scope: Scope { notation, ..self.scope }, ..self }
    }

    /// In CSV, leaves out the apostrophe before a cell that a spreadsheet could run as a formula.
    pub fn without_formula_guard(self) -> Exporter {
        Exporter { guards_formulas: false, ..self }
    }

    /// In EPD, adds the game's result as `c9`, and where there is a score, that as `ce` from the side
    /// to move and its depth as `acd`.
    pub fn labels(self, has_labels: bool) -> Exporter {
        Exporter { epd: Epd { has_labels, ..self.epd }, ..self }
    }

    /// In EPD, writes only the last position of each game.
    pub fn last_position(self, only_last: bool) -> Exporter {
        let positions = if only_last { Positions::Last } else { Positions::All };
        Exporter { epd: Epd { positions, ..self.epd }, ..self }
    }

    /// Lets a [`split_writer`](Exporter::split_writer) write into a folder that has files of this
    /// form already, and replace those of the same names.
    pub fn overwrite(self, overwrites: bool) -> Exporter {
        Exporter { overwrites, ..self }
    }

    /// How a [`split_writer`](Exporter::split_writer) deals the games into files.
    pub fn split(self, split: Split) -> Exporter {
        Exporter { split: Some(split), ..self }
    }

    /// Checks a game, and gives it in this form, with its warnings.
    ///
    /// # Errors
    /// As [`Record::replay`].
    pub fn render(&self, record: &Record) -> Result<(Rendered, Vec<Warning>), Error> {
        let (mut out, scope) = (Vec::new(), &self.scope);
        let (warnings, body) = match self.form {
            Form::Original => (record.for_each_ply(|_| {})?, Body::Original(record.into())),
            Form::Pgn => {
                let (game, warnings) = self.cut_game(record)?;
                match scope.notation {
                    Notation::San => text::pgn::write(&mut out, &game, self.format),
                    Notation::Uci => text::pgn::write_uci(&mut out, game, self.format),
                }
                (warnings, Body::Text(out))
            }
            Form::Jsonl => {
                (text::jsonl::write(&mut out, record, scope.max_plies)?, Body::Text(out))
            }
            Form::Epd => (self.epd.write(&mut out, record, scope)?, Body::Text(out)),
            Form::Csv => (self.layout.fill(&mut out, record, scope)?, self.spell_csv(out)),
            #[cfg(feature = "parquet")]
            Form::Parquet => (self.layout.fill(&mut out, record, scope)?, Body::Cells(out)),
            #[cfg(feature = "page")]
            Form::Html => {
                let (game, warnings) = self.cut_game(record)?;
                let hit = scope.hit(record).unwrap_or(0).min(scope.max_plies);
                (warnings, Body::Page { game: Box::new(game), number: record.location().game, hit })
            }
        };
        let part = match &self.split {
            Some(Split::ByTag(name)) => record.tags().get(name).map(Into::into),
            _ => None,
        };
        Ok((Rendered { body, part }, warnings))
    }

    /// A writer of one file. Parquet is encoded on `jobs` threads.
    ///
    /// # Errors
    /// If the start of the file cannot be written.
    pub fn writer(&self, output: Output, jobs: NonZeroUsize) -> io::Result<Writer> {
        Writer::new(self.clone(), output, jobs)
    }

    /// A writer of many files in a folder, which is made if it is missing. It never replaces one
    /// of `inputs`.
    ///
    /// # Errors
    /// If no [`split`](Exporter::split) is set, or the folder cannot be made, or it has files of
    /// this form and [`overwrite`](Exporter::overwrite) is off.
    pub fn split_writer(
        &self,
        folder: impl AsRef<Path>,
        inputs: &Inputs,
        jobs: NonZeroUsize,
    ) -> io::Result<SplitWriter> {
        SplitWriter::new(self.clone(), folder.as_ref(), inputs.clone(), jobs)
    }

    /// The chosen columns that are taken for tags, and that no game has had so far, here or in a
    /// clone. After the last game, these are likely to be misspelled.
    pub fn missing_tags(&self) -> impl Iterator<Item = &str> {
        self.layout.missing_tags()
    }

    /// The positions that the rows or lines of a game stand for.
    pub(crate) fn positions(&self) -> Positions {
        if self.form == Form::Epd { self.epd.positions } else { self.layout.positions() }
    }

    /// Drops the rows or lines of the [positions](Exporter::positions) that are not kept.
    pub(crate) fn retain_rows(&self, game: &mut Rendered, is_kept: &[bool]) {
        match &mut game.body {
            _ if !is_kept.contains(&false) => {}
            Body::Cells(cells) => *cells = retain_moves(&self.layout, cells, is_kept),
            Body::Text(lines) => *lines = text::epd::retain_lines(lines, is_kept),
            _ => {}
        }
    }

    pub(crate) fn csv(&self) -> Csv<'_> {
        Csv { layout: &self.layout, guards_formulas: self.guards_formulas }
    }

    fn cut_game(&self, record: &Record) -> Result<(Game, Vec<Warning>), Error> {
        let mut game = record.to_game()?;
        let warnings = game.warnings().to_vec();
        text::pgn::cut(&mut game, self.scope.max_plies);
        Ok((game, warnings))
    }

    fn spell_csv(&self, cells: Vec<u8>) -> Body {
        let mut rows = RowReader::new(&self.layout, &cells);
        if self.drops_rows || rows.bytes_left() > MOST_CSV_AT_ONCE {
            return Body::Cells(cells);
        }
        let mut text = Vec::with_capacity(rows.bytes_left());
        while self.csv().row(&mut text, &mut rows) {}
        Body::Text(text)
    }
}

fn layout(form: Form, per: Per, names: &[String]) -> Arc<Layout> {
    let target = if form == Form::Csv { Target::Csv } else { Target::Typed };
    Arc::new(Layout::new(per, target, names))
}
