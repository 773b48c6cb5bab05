//! Record batches as a Parquet file.

use std::{
    fmt,
    io::{self, Write},
    num::NonZeroUsize,
};

use arrow_array::RecordBatch;
use arrow_schema::SchemaRef;
use parquet::{
    arrow::{ArrowWriter, arrow_writer::ArrowRowGroupWriterFactory},
    basic::{Compression, ZstdLevel},
    errors::ParquetError,
    file::{
        properties::{EnabledStatistics, WriterProperties},
        writer::SerializedFileWriter,
    },
};

use super::encoder::GroupEncoder;

/// A row group ends when its batches have had so many bytes in Arrow's form. It waits in memory,
/// encoded, at a fifth of that or less for real games. The cut does not go by the encoded size,
/// which the threads know at different times: the file must be the same for any number of them.
const GROUP_BYTES: usize = 128 << 20;

/// Writes the batches of a [`Table`](crate::Table) as Parquet, compressed with zstd.
///
/// The file is the same for any number of jobs.
pub(crate) struct ParquetWriter<W: Write + Send> {
    file: SerializedFileWriter<W>,
    factory: ArrowRowGroupWriterFactory,
    jobs: NonZeroUsize,
    group: Option<GroupEncoder>,
    group_bytes: usize,
}

impl<W: Write + Send> ParquetWriter<W> {
    /// A writer that encodes on `jobs` threads. With one job it starts none.
    pub(crate) fn new(
        out: W,
        schema: SchemaRef,
        jobs: NonZeroUsize,
    ) -> io::Result<ParquetWriter<W>> {
        // An index of the pages would stay in memory to the end, and so grow with the input.
        let properties = WriterProperties::builder()
            .set_compression(Compression::ZSTD(ZstdLevel::default()))
            .set_statistics_enabled(EnabledStatistics::Chunk)
            .set_offset_index_disabled(true)
            .build();
        let writer = ArrowWriter::try_new(out, schema, Some(properties));
        let (file, factory) =
            writer.and_then(ArrowWriter::into_serialized_writer).map_err(to_io)?;
        Ok(ParquetWriter { file, factory, jobs, group: None, group_bytes: 0 })
    }

    /// Adds the rows of a batch.
    pub(crate) fn write(&mut self, batch: &RecordBatch) -> io::Result<()> {
        let mut group = match self.group.take() {
            Some(group) => group,
            None => self.start_group(batch).map_err(to_io)?,
        };
        group.write(batch).map_err(to_io)?;
        self.group = Some(group);
        let sizes = batch.columns().iter().flat_map(|it| it.to_data().get_slice_memory_size());
        self.group_bytes += sizes.sum::<usize>();
        if self.group_bytes >= GROUP_BYTES {
            self.end_group().map_err(to_io)?;
        }
        Ok(())
    }

    /// Writes the end of the file, without which it cannot be read.
    pub(crate) fn finish(mut self) -> io::Result<W> {
        self.end_group().and_then(|()| self.file.into_inner()).map_err(to_io)
    }

    fn start_group(&self, first: &RecordBatch) -> Result<GroupEncoder, ParquetError> {
        let writers = self.factory.create_column_writers(self.file.flushed_row_groups().len())?;
        let mut columns: Vec<_> = (0..first.num_columns()).map(|at| (at, Vec::new())).collect();
        for (leaf, writer) in writers.into_iter().enumerate() {
            columns[self.file.schema_descr().get_column_root_idx(leaf)].1.push(writer);
        }
        GroupEncoder::new(columns, first, self.jobs)
    }

    fn end_group(&mut self) -> Result<(), ParquetError> {
        let Some(group) = self.group.take() else { return Ok(()) };
        self.group_bytes = 0;
        let chunks = group.close()?;
        let mut group = self.file.next_row_group()?;
        chunks.into_iter().try_for_each(|chunk| chunk.append_to_row_group(&mut group))?;
        group.close().map(drop)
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
        f.debug_struct("ParquetWriter").field("jobs", &self.jobs).finish_non_exhaustive()
    }
}
