//! Tables as Arrow record batches.

mod batch;
mod column;

use std::{num::NonZeroUsize, sync::Arc};

use arrow_array::RecordBatch;
use arrow_schema::SchemaRef;
use tabiya_pgn::{Error, Inputs, Record, Warning};
use tabiya_select::{Entry, Filter, FilterError, Selection};

pub(crate) use self::batch::BatchBuilder;
use crate::{
    Per,
    scope::{Positions, Scope},
    table::{Bookmark, Layout, RowReader, Target, retain_moves},
};

/// Large enough that a batch's own cost is lost, and small enough to stay near the processor.
const BATCH_BYTES: usize = 4 << 20;

/// A typed table of games or moves, given as Arrow record batches. The [crate's page](crate) lists
/// the columns.
///
/// [`rows`](Table::rows) does the work for one game, on any thread. [`batches`](Table::batches)
/// gathers those rows as they are asked for. A clone is the same table.
///
/// ```
/// use tabiya_export::{Per, Table, pgn::{Reader, Record}};
///
/// let mut record = Record::new();
/// Reader::new("1. e4 {[%clk 0:03:00]} e5 *".as_bytes()).read_record(&mut record)?;
///
/// let table = Table::with_columns(Per::Move, ["ply", "uci", "clock"]);
/// let (rows, _warnings) = table.rows(&record)?;
/// let batch = table.batches([rows]).next().unwrap();
/// assert_eq!((batch.num_rows(), batch.column(2).null_count()), (2, 1));
/// # Ok::<(), tabiya_export::pgn::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Table {
    layout: Arc<Layout>,
    scope: Scope,
    /// The positions that get a row only once, if any do.
    unique: Option<Positions>,
}

/// The rows of one game, from [`Table::rows`].
#[derive(Clone, Debug)]
pub struct Rows {
    packed: Vec<u8>,
}

impl Table {
    /// A table with its default columns.
    pub fn new(per: Per) -> Table {
        Table::with_columns(per, [""; 0])
    }

    /// A table with these columns, or the default ones if there are none. Any name that is not one
    /// of ours is a tag's. A name that stands twice gives one column.
    pub fn with_columns(per: Per, names: impl IntoIterator<Item: Into<String>>) -> Table {
        let names: Vec<_> = names.into_iter().map(Into::into).collect();
        let layout = Arc::new(Layout::new(per, Target::Typed, &names));
        Table { layout, scope: Scope::default(), unique: None }
    }

    /// Takes only so many plies of each game.
    #[must_use]
    pub fn max_plies(self, max_plies: usize) -> Table {
        Table { scope: Scope { max_plies, ..self.scope }, ..self }
    }

    /// In a table per move, has [`chosen`](Table::chosen) leave out the rows of positions that an
    /// earlier game or ply had.
    #[must_use]
    pub fn unique_positions(self, is_on: bool) -> Table {
        let unique = (is_on && self.layout.per == Per::Move).then(|| self.layout.positions());
        Table { unique, ..self }
    }

    /// The same rows, for a query that uses only these of the columns. It has at least one column,
    /// and with `tags` it has all, since that holds what the others do not.
    #[must_use]
    pub fn project(&self, names: &[String]) -> Table {
        Table { layout: Arc::new(self.layout.project(names)), ..self.clone() }
    }

    /// The rows of the games that a filter chooses, made on `jobs` threads. Only these know their
    /// `hit`. Take each entry's with [`chosen`](Table::chosen).
    ///
    /// # Errors
    /// As [`Filter::validate`].
    pub fn select(
        &self,
        inputs: &Inputs,
        filter: &Filter,
        jobs: NonZeroUsize,
    ) -> Result<Selection<Rows>, FilterError> {
        let (mut table, mut filter) = (self.clone(), filter.clone());
        table.scope.filter = Some(Arc::new(filter.clone()));
        if let Some(positions) = self.unique {
            filter = self.scope.finding_new(positions, filter);
        }
        filter.select_and_replay(inputs, jobs, move |record| table.rows(record))
    }

    /// The rows of an entry from [`select`](Table::select), if its game is chosen.
    pub fn chosen(&self, entry: Entry<Rows>) -> Option<Rows> {
        let rows = entry.value?;
        if !entry.is_new.contains(&false) {
            return Some(rows);
        }
        Some(Rows { packed: retain_moves(&self.layout, &rows.packed, &entry.is_new) })
    }

    /// The schema of every batch.
    pub fn schema(&self) -> SchemaRef {
        BatchBuilder::new(Arc::clone(&self.layout), BATCH_BYTES).schema()
    }

    /// Checks a game, and gives its rows and its warnings.
    ///
    /// # Errors
    /// As [`Record::replay`].
    pub fn rows(&self, record: &Record) -> Result<(Rows, Vec<Warning>), Error> {
        let mut packed = Vec::new();
        let warnings = self.layout.fill(&mut packed, record, &self.scope)?;
        Ok((Rows { packed }, warnings))
    }

    /// Gathers rows into batches of a few megabytes, and takes no more of them than the next batch
    /// needs. They must be rows of this table; those of another give meaningless cells.
    pub fn batches<I: IntoIterator<Item = Rows>>(&self, rows: I) -> Batches<I::IntoIter> {
        let builder = BatchBuilder::new(Arc::clone(&self.layout), BATCH_BYTES);
        Batches { games: rows.into_iter().fuse(), builder, unfinished: None }
    }

    /// The chosen columns that are taken for tags, and that no game has had so far. After the last
    /// game, these are likely to be misspelled.
    pub fn missing_tags(&self) -> impl Iterator<Item = &str> {
        self.layout.missing_tags()
    }
}

/// The record batches of a [`Table`]. None is empty, and the rows of a game may lie in two.
#[derive(Debug)]
#[must_use]
pub struct Batches<I> {
    games: std::iter::Fuse<I>,
    builder: BatchBuilder,
    /// The game that filled the last batch.
    unfinished: Option<(Rows, Bookmark)>,
}

impl<I: Iterator<Item = Rows>> Iterator for Batches<I> {
    type Item = RecordBatch;

    fn next(&mut self) -> Option<RecordBatch> {
        loop {
            let (rows, bookmark) = match self.unfinished.take() {
                Some((rows, bookmark)) => (rows, Some(bookmark)),
                None => match self.games.next() {
                    Some(rows) => (rows, None),
                    None => return self.builder.finish(),
                },
            };
            let mut reader = RowReader::new(self.builder.layout(), &rows.packed);
            if let Some(bookmark) = bookmark {
                reader.skip_to(bookmark);
            }
            if let Some(batch) = self.builder.fill(&mut reader) {
                let bookmark = reader.bookmark();
                self.unfinished = Some((rows, bookmark));
                return Some(batch);
            }
        }
    }
}
