//! Encodes the columns of one row group, side by side.
//!
//! Encoding costs more than reading, so on one thread it would set the pace for any number of jobs.
//! Each thread here has some of the columns, and gets its part of every batch.

use std::{
    cmp::Reverse,
    num::NonZeroUsize,
    panic,
    sync::mpsc::{self, SyncSender},
    thread::{self, JoinHandle},
};

use arrow_array::RecordBatch;
use parquet::{
    arrow::arrow_writer::{ArrowColumnChunk, ArrowColumnWriter, compute_leaves},
    errors::Result,
};

/// How many batches may wait for a thread.
const QUEUE: usize = 2;

/// A column's place in the table, and its writers. A map has two, for its keys and its values.
type Column = (usize, Vec<ArrowColumnWriter>);
type Chunks = Vec<(usize, ArrowColumnChunk)>;

/// Some of the columns.
struct Share {
    columns: Vec<Column>,
}

impl Share {
    fn write(&mut self, batch: &RecordBatch) -> Result<()> {
        for (place, writers) in &mut self.columns {
            let leaves = compute_leaves(batch.schema_ref().field(*place), batch.column(*place))?;
            for (writer, leaf) in writers.iter_mut().zip(&leaves) {
                writer.write(leaf)?;
            }
        }
        Ok(())
    }

    fn close(self) -> Result<Chunks> {
        let mut chunks = Vec::new();
        for (place, writers) in self.columns {
            for writer in writers {
                chunks.push((place, writer.close()?));
            }
        }
        Ok(chunks)
    }
}

enum Worker {
    Here(Share),
    Thread(SyncSender<RecordBatch>, JoinHandle<Result<Chunks>>),
}

pub(super) struct GroupEncoder {
    workers: Vec<Worker>,
}

impl GroupEncoder {
    /// Deals the columns out by their size in `first`, the largest first, each to the thread that
    /// has least so far.
    pub(super) fn new(
        mut columns: Vec<Column>,
        first: &RecordBatch,
        jobs: NonZeroUsize,
    ) -> Result<GroupEncoder> {
        let size = |column: &Column| {
            first.column(column.0).to_data().get_slice_memory_size().unwrap_or_default()
        };
        columns.sort_by_cached_key(|column| Reverse(size(column)));
        let mut shares: Vec<(usize, Vec<Column>)> = Vec::new();
        shares.resize_with(jobs.get().min(columns.len()), Default::default);
        for column in columns {
            if let Some((load, share)) = shares.iter_mut().min_by_key(|(load, _)| *load) {
                *load += size(&column);
                share.push(column);
            }
        }

        let mut workers = Vec::new();
        for (_, columns) in shares {
            let mut share = Share { columns };
            if jobs == NonZeroUsize::MIN {
                workers.push(Worker::Here(share));
                continue;
            }
            let (sender, batches) = mpsc::sync_channel::<RecordBatch>(QUEUE);
            let thread = thread::Builder::new().spawn(move || {
                batches.iter().try_for_each(|batch| share.write(&batch))?;
                share.close()
            })?;
            workers.push(Worker::Thread(sender, thread));
        }
        Ok(GroupEncoder { workers })
    }

    pub(super) fn write(&mut self, batch: &RecordBatch) -> Result<()> {
        for worker in &mut self.workers {
            match worker {
                Worker::Here(share) => share.write(batch)?,
                // A thread that has failed takes no more, and gives its error at the close.
                Worker::Thread(sender, _) => _ = sender.send(batch.clone()),
            }
        }
        Ok(())
    }

    /// The encoded columns, in the order of the table.
    pub(super) fn close(self) -> Result<Vec<ArrowColumnChunk>> {
        let (mut chunks, mut threads) = (Vec::new(), Vec::new());
        for worker in self.workers {
            match worker {
                Worker::Here(share) => chunks.extend(share.close()?),
                // The sender ends here, which tells the thread that no more will come.
                Worker::Thread(_, thread) => threads.push(thread),
            }
        }
        for thread in threads {
            chunks.extend(thread.join().unwrap_or_else(|panic| panic::resume_unwind(panic))?);
        }
        chunks.sort_by_key(|&(place, _)| place);
        Ok(chunks.into_iter().map(|(_, chunk)| chunk).collect())
    }
}
