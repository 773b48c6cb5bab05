//! A table as a Parquet file.
//!
//! The `parquet` crate writes the headers and the footer. The pages are encoded here, since its
//! general encoders cost more than reading and replaying the games: chess tables are mostly texts of
//! a few letters, which are quicker to look up as numbers.
//!
//! The games are cut into row groups by their size alone, so the file is the same for any number of
//! jobs. Each group has a thread, which fills its columns and encodes them.

mod bits;
mod chunk;
mod dictionary;
mod levels;
mod schema;

use std::{
    collections::VecDeque,
    fmt,
    io::{self, Write},
    mem,
    num::NonZeroUsize,
    panic,
    sync::{Arc, mpsc},
    thread::{self, JoinHandle},
};

use arrow_array::RecordBatch;
use parquet::{
    errors::{ParquetError, Result},
    file::{properties::WriterProperties, writer::SerializedFileWriter},
    schema::types::SchemaDescriptor,
};

use self::chunk::{Chunk, ChunkEncoder, Pages};
use crate::{
    arrow::BatchBuilder,
    table::{Layout, RowReader},
};

/// A row group ends with the game that takes its cells past this.
const GROUP_BYTES: usize = 48 << 20;
/// The cells of one page of every column, and of one message to a thread. They stay in its cache.
const PAGE_BYTES: usize = 1 << 20;
/// Each of these may have a whole group waiting for it.
const MOST_THREADS: usize = 8;

pub(crate) struct ParquetWriter<W: Write + Send> {
    file: SerializedFileWriter<W>,
    layout: Arc<Layout>,
    threads: usize,
    open: Option<Group>,
    open_bytes: usize,
    /// The groups that have all their games, the oldest first.
    encoding: VecDeque<JoinHandle<Result<Vec<Chunk>>>>,
}

enum Group {
    Here(Box<GroupEncoder>),
    Thread { games: Games, sender: mpsc::Sender<Games>, thread: JoinHandle<Result<Vec<Chunk>>> },
}

/// The cells of some games, and where those of each end.
#[derive(Default)]
struct Games {
    cells: Vec<u8>,
    ends: Vec<usize>,
}

impl<W: Write + Send> ParquetWriter<W> {
    /// With one job it starts no thread.
    pub(crate) fn new(out: W, layout: Arc<Layout>, jobs: NonZeroUsize) -> io::Result<Self> {
        let columns = BatchBuilder::new(Arc::clone(&layout), PAGE_BYTES).schema();
        let properties = WriterProperties::builder()
            .set_key_value_metadata(Some(vec![schema::for_spark(&columns)]))
            .set_offset_index_disabled(true)
            .build();
        let schema = schema::of(&columns).map_err(to_io)?;
        Ok(ParquetWriter {
            file: SerializedFileWriter::new(out, schema, Arc::new(properties)).map_err(to_io)?,
            layout,
            threads: jobs.get().min(MOST_THREADS),
            open: None,
            open_bytes: 0,
            encoding: VecDeque::new(),
        })
    }

    /// Adds the rows of one game.
    pub(crate) fn write(&mut self, cells: &[u8]) -> io::Result<()> {
        let group = match &mut self.open {
            Some(group) => group,
            None => self.open.insert(self.start_group()?),
        };
        match group {
            Group::Here(encoder) => encoder.add(cells).map_err(to_io)?,
            Group::Thread { games, sender, .. } => {
                games.cells.reserve(PAGE_BYTES.saturating_sub(games.cells.len()));
                games.cells.extend_from_slice(cells);
                games.ends.push(games.cells.len());
                if games.cells.len() + cells.len() >= PAGE_BYTES {
                    // A thread that has failed takes no more, and gives its error at its end.
                    _ = sender.send(mem::take(games));
                }
            }
        }
        self.open_bytes += RowReader::new(&self.layout, cells).bytes_left();
        if self.open_bytes >= GROUP_BYTES {
            self.end_group(self.threads - 1).map_err(to_io)?;
        }
        Ok(())
    }

    /// Writes the end of the file, without which it cannot be read.
    pub(crate) fn finish(mut self) -> io::Result<W> {
        self.end_group(0).and_then(|()| self.file.into_inner()).map_err(to_io)
    }

    fn start_group(&self) -> io::Result<Group> {
        let mut encoder = GroupEncoder::new(&self.layout, self.file.schema_descr())?;
        if self.threads == 1 {
            return Ok(Group::Here(Box::new(encoder)));
        }
        let (sender, receiver) = mpsc::channel::<Games>();
        let thread = thread::Builder::new().spawn(move || {
            for Games { cells, ends } in receiver {
                let starts = [0].iter().chain(&ends);
                starts.zip(&ends).try_for_each(|(&start, &end)| encoder.add(&cells[start..end]))?;
            }
            encoder.finish()
        })?;
        Ok(Group::Thread { games: Games::default(), sender, thread })
    }

    /// Ends the open group, and writes the oldest until only so many are still being encoded.
    fn end_group(&mut self, unfinished: usize) -> Result<()> {
        self.open_bytes = 0;
        match self.open.take() {
            Some(Group::Here(encoder)) => self.write_group(encoder.finish()?)?,
            Some(Group::Thread { games, sender, thread }) => {
                _ = sender.send(games);
                self.encoding.push_back(thread);
            }
            None => {}
        }
        while self.encoding.len() > unfinished {
            let Some(oldest) = self.encoding.pop_front() else { break };
            self.write_group(oldest.join().unwrap_or_else(|panic| panic::resume_unwind(panic))?)?;
        }
        Ok(())
    }

    fn write_group(&mut self, chunks: Vec<Chunk>) -> Result<()> {
        if chunks.iter().all(|chunk| chunk.summary.rows_written == 0) {
            return Ok(());
        }
        let mut group = self.file.next_row_group()?;
        chunks
            .into_iter()
            .try_for_each(|chunk| group.append_column(&chunk.bytes, chunk.summary))?;
        group.close().map(drop)
    }
}

struct GroupEncoder {
    layout: Arc<Layout>,
    builder: BatchBuilder,
    /// One for each leaf of the schema. A map has two, for its keys and its values.
    chunks: Vec<ChunkEncoder>,
    pages: Pages,
}

impl GroupEncoder {
    fn new(layout: &Arc<Layout>, schema: &SchemaDescriptor) -> io::Result<GroupEncoder> {
        Ok(GroupEncoder {
            layout: Arc::clone(layout),
            builder: BatchBuilder::new(Arc::clone(layout), PAGE_BYTES),
            chunks: schema.columns().iter().cloned().map(ChunkEncoder::new).collect(),
            pages: Pages::new()?,
        })
    }

    fn add(&mut self, cells: &[u8]) -> Result<()> {
        let mut rows = RowReader::new(&self.layout, cells);
        while let Some(batch) = self.builder.fill(&mut rows) {
            self.encode(&batch)?;
        }
        Ok(())
    }

    fn encode(&mut self, batch: &RecordBatch) -> Result<()> {
        let leaves = batch.columns().iter().flat_map(|column| levels::leaves(column));
        let mut pairs = self.chunks.iter_mut().zip(leaves);
        pairs.try_for_each(|(chunk, leaf)| chunk.add_page(&leaf, batch.num_rows(), &mut self.pages))
    }

    fn finish(mut self) -> Result<Vec<Chunk>> {
        if let Some(batch) = self.builder.finish() {
            self.encode(&batch)?;
        }
        self.chunks.into_iter().map(|chunk| chunk.finish(&mut self.pages)).collect()
    }
}

/// Gives a failed write back as it was, so that a full disk or a closed pipe is known as such.
fn to_io(error: ParquetError) -> io::Error {
    match error {
        ParquetError::External(inner) => match inner.downcast::<io::Error>() {
            Ok(error) => *error,
            Err(other) => io::Error::other(other.to_string()),
        },
        other => io::Error::other(other.to_string()),
    }
}

impl<W: Write + Send> fmt::Debug for ParquetWriter<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ParquetWriter").field("threads", &self.threads).finish_non_exhaustive()
    }
}
