//! One thread's part of parallel reading.
//!
//! Each worker takes a chunk, guesses where its first game starts and parses from there. Then it
//! waits for the baton: the unread end of the chunk before, and the location. If reading on from
//! the baton arrives exactly at the guess, the guessed records stand; if not, they are thrown away
//! and the chunk is read again from the baton. Only that short step is serial.

use std::{
    io,
    path::Path,
    sync::{
        Arc,
        mpsc::{Receiver, SyncSender},
    },
};

use crate::{
    Error, Record,
    read::{
        frame::{CHUNK, Frame, Framer, Settings},
        sequence::Sequence,
    },
};

pub(super) struct Baton {
    pub(super) framer: Framer,
    pub(super) sequence: Sequence,
}

pub(super) struct Turn<T> {
    pub(super) from: Receiver<Baton>,
    pub(super) to: SyncSender<Baton>,
    pub(super) results: SyncSender<Vec<T>>,
    /// The file's path, if the chunk is its first.
    pub(super) new_file: Option<Arc<Path>>,
    pub(super) failure: Option<io::Error>,
    pub(super) encoding: Option<&'static encoding_rs::Encoding>,
}

/// Records that are filled again for each chunk.
#[derive(Default)]
struct Batch {
    records: Vec<Record>,
    frames: Vec<Frame>,
}

impl Batch {
    fn clear(&mut self) {
        self.frames.clear();
        // Or every slot would in time keep the memory of the longest game.
        self.records.retain(|record| record.text.capacity() < CHUNK / 4);
    }

    /// Reads until the framer has no more than `left` bytes, or needs more.
    fn read(&mut self, framer: &mut Framer, left: usize) {
        while framer.pending().len() > left {
            if self.records.len() == self.frames.len() {
                self.records.push(Record::new());
            }
            let Some(frame) = framer.next(&mut self.records[self.frames.len()]) else { break };
            self.frames.push(frame);
        }
    }

    fn iter(&mut self) -> impl DoubleEndedIterator<Item = (&mut Record, Frame)> {
        self.records.iter_mut().zip(self.frames.iter().copied())
    }
}

/// Where a game probably starts: at a bracket that opens a line, after a line that is no tag.
fn guess(bytes: &[u8]) -> usize {
    let opens_game = |&at: &usize| !bytes[..at].ends_with(b"]") && !bytes[..at].ends_with(b"]\r");
    memchr::memmem::find_iter(bytes, b"\n[").find(opens_game).map_or(bytes.len(), |at| at + 1)
}

pub(super) struct Worker {
    pub(super) chunk: Framer,
    exact: Batch,
    guessed: Batch,
}

impl Worker {
    pub(super) fn new(settings: Settings) -> Worker {
        Worker { chunk: Framer::new(settings), exact: Batch::default(), guessed: Batch::default() }
    }

    /// Reads and maps the chunk that it holds. `None` if the reading has been given up.
    pub(super) fn work<T>(
        &mut self,
        turn: Turn<T>,
        map: &impl Fn(Result<&Record, Error>) -> T,
    ) -> Option<()> {
        /// Enough to see that a game has ended.
        const MARGIN: usize = 256;
        let Worker { chunk, exact, guessed } = self;
        let (len, start) = (chunk.pending().len(), guess(chunk.pending()));
        let margin = MARGIN.min(len - start);
        exact.clear();
        guessed.clear();
        chunk.skip(start);
        guessed.read(chunk, 0);

        let Baton { mut framer, mut sequence } = turn.from.recv().ok()?;
        if let Some(path) = turn.new_file {
            framer.reset();
            sequence.start_file(path);
        }
        framer.extend(&chunk.filled()[..start + margin]);
        framer.is_last = chunk.is_last;
        exact.read(&mut framer, margin);
        if margin > 0 && framer.pending().len() == margin && !framer.overflowed {
            framer.reset();
            framer.extend(chunk.pending());
            framer.overflowed = chunk.overflowed;
        } else {
            guessed.clear();
            framer.extend(&chunk.filled()[start + margin..]);
            exact.read(&mut framer, 0);
        }
        sequence.failure = turn.failure;
        sequence.encoding = turn.encoding;
        exact
            .iter()
            .chain(guessed.iter())
            .for_each(|(record, frame)| sequence.place(record, frame));
        if let Some((last, Frame::Game)) = exact.iter().next_back() {
            sequence.fail_if_cut(last);
        }
        let end = sequence.finish();
        _ = turn.to.send(Baton { framer, sequence });

        let mut results = Vec::with_capacity(exact.frames.len() + guessed.frames.len());
        for (record, frame) in exact.iter().chain(guessed.iter()) {
            if frame != Frame::Blank {
                results.push(map(record.own_verdict().map(|()| &*record)));
            }
        }
        results.extend(end.err().map(|error| map(Err(error))));
        turn.results.send(results).ok()
    }
}
